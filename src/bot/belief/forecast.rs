//! Where the enemies may be now, and where they are likely to walk next.

use super::enemy_model::{faced_by, EnemyModel, PacAction};
use super::memory::Memory;
use super::track::{Particle, Track, Tracker};
use crate::bot::geometry::maze_tables::MazeTables;
use crate::bot::geometry::timing::{Tick, Timetable};
use crate::bot::weights::Weights;
use crate::game::cell::{Cell, CellMap, CellSet};
use crate::game::maze::UNREACHABLE;
use crate::game::pac::{Pac, PacId, PacType};

/// An enemy's walk is not followed once it is less likely than this.
const LEAST_CHANCE: f64 = 0.004;

/// The names of the two [`belief_maps`].
pub const PELLET_CHANCE: &str = "pellet chance";
pub const ENEMY_CHANCE: &str = "enemy chance";

/// One state that an enemy may be in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct EnemyState {
    pub pac: Pac,
    pub chance: f64,
    pub in_sight: bool,
    /// The cell that it last left.
    pub from: Cell,
    goal: Option<Cell>,
    /// Whether it reacts to a pac of ours nearby.
    reacts: bool,
}

/// The chance that an enemy enters a cell at one moment.
#[derive(Clone, Copy, Debug)]
pub struct Visit {
    pub cell: Cell,
    pub tick: Tick,
    pub enemy: PacId,
    pub kind: PacType,
    pub chance: f64,
}

#[derive(Default)]
pub struct Forecast {
    /// Grouped by enemy.
    pub enemy_states: Vec<EnemyState>,
    pub visits: Vec<Visit>,
    /// For each cell, the least of the enemies' expected distances to it.
    pub enemy_distance: CellMap<f64>,
    /// The chance of a pellet on each cell.
    food: CellMap<f64>,
    nothing_eaten: CellSet,
}

impl Forecast {
    /// The forecast, or an empty one if these `weights` never read it.
    pub fn if_needed(memory: &Memory, weights: &Weights) -> Self {
        if weights.needs_forecast() {
            Self::new(memory, weights.forecast_steps)
        } else {
            Self::default()
        }
    }

    fn new(memory: &Memory, steps: usize) -> Self {
        let mut forecast = Self {
            enemy_states: enemy_states(memory),
            food: memory.pellet_chances(),
            ..Self::default()
        };
        let mut visits = Vec::with_capacity(2048);
        let mut food_by_exit = memory.tables.maze.filled(None);
        for enemy_state in &forecast.enemy_states {
            let enemy_model = &forecast.enemy_model(memory, enemy_state);
            let mut walk = WalkForecast {
                enemy_model,
                pac: enemy_state.pac,
                timetable: Timetable::of(&enemy_state.pac),
                steps,
                visits: &mut visits,
                food_by_exit: &mut food_by_exit,
            };
            walk.visit(enemy_state.pac.cell, enemy_state.from, 0, enemy_state.chance);
        }
        forecast.visits = visits;
        forecast.enemy_distance = enemy_distance(&memory.tables, &forecast.enemy_states);
        forecast
    }

    /// Each thing that an enemy in this state can do this turn, with its chance.
    pub fn replies(&self, memory: &Memory, enemy_state: &EnemyState) -> Vec<(PacAction, f64)> {
        let mut replies = Vec::with_capacity(16);
        let enemy_model = self.enemy_model(memory, enemy_state);
        enemy_model.actions(&enemy_state.pac, enemy_state.from, |reply, chance| {
            replies.push((reply, chance))
        });
        replies
    }

    pub fn enemy_model<'a>(
        &'a self,
        memory: &'a Memory,
        enemy_state: &EnemyState,
    ) -> EnemyModel<'a> {
        let reacts_to: &[Pac] = if enemy_state.reacts { &memory.pacs } else { &[] };
        let facing = faced_by(&memory.tables, &enemy_state.pac, reacts_to);
        let mut tracks = memory.tracker.iter().flat_map(|tracker| &tracker.tracks);
        let track = tracks.find(|track| track.last_seen.id == enemy_state.pac.id);
        EnemyModel {
            tables: &memory.tables,
            assumptions: memory.assumptions,
            attraction: track.and_then(|track| track.attraction.as_ref()),
            food: &self.food,
            eaten: &self.nothing_eaten,
            goal: enemy_state.goal,
            facing,
        }
    }
}

/// The enemies in sight, then the particles of the others with equal states merged.
///
/// Those in sight come from `memory.enemies` and not from their tracks, so that a position edit
/// counts.
pub fn enemy_states(memory: &Memory) -> Vec<EnemyState> {
    let mut states: Vec<_> = memory.enemies_in_sight().map(|pac| sighted(memory, pac)).collect();
    let Some(tracker) = &memory.tracker else { return states };
    for track in &tracker.tracks {
        let is_placed = memory.enemies_in_sight().any(|enemy| enemy.id == track.last_seen.id);
        if track.turns_unseen > 0 && !is_placed {
            add_hidden(memory, tracker, track, &mut states);
        }
    }
    states
}

fn sighted(memory: &Memory, pac: Pac) -> EnemyState {
    let mut state =
        EnemyState { pac, chance: 1.0, in_sight: true, from: pac.cell, goal: None, reacts: true };
    let Some(tracker) = &memory.tracker else { return state };
    if let Some(track) = tracker.tracks.iter().find(|track| track.last_seen == pac) {
        state.from = track.likeliest().from;
        state.goal = memory.tables.nearest(pac.cell, &tracker.goals(memory, track));
    }
    state
}

fn add_hidden(memory: &Memory, tracker: &Tracker, track: &Track, states: &mut Vec<EnemyState>) {
    let first = states.len();
    let goals = tracker.goals(memory, track);
    let reacts = tracker.reacts(track);
    for &Particle { pac, from, weight, .. } in &track.particles {
        let known = states[first..].iter_mut().find(|known| known.from == from && known.pac == pac);
        if let Some(known) = known {
            known.chance += weight;
        } else {
            let goal = memory.tables.nearest(pac.cell, &goals);
            states.push(EnemyState { pac, chance: weight, in_sight: false, from, goal, reacts });
        }
    }
}

/// What the bot believes about each cell, as named maps of chances. The first is that of the
/// pellets.
#[cfg(not(submission))]
pub fn belief_maps(memory: &Memory) -> Vec<(&'static str, CellMap<f64>)> {
    let mut maps = vec![(PELLET_CHANCE, memory.pellet_chances())];
    if memory.tracker.is_some() {
        maps.push((ENEMY_CHANCE, enemy_chances(memory)));
    }
    maps
}

/// The chance of an enemy on each cell.
#[cfg(not(submission))]
pub fn enemy_chances(memory: &Memory) -> CellMap<f64> {
    let mut chances = memory.tables.maze.filled(0.0);
    for state in enemy_states(memory) {
        chances[state.pac.cell] = f64::min(chances[state.pac.cell] + state.chance, 1.0);
    }
    chances
}

fn enemy_distance(tables: &MazeTables, enemy_states: &[EnemyState]) -> CellMap<f64> {
    let mut least = tables.maze.filled(UNREACHABLE as f64);
    for states in enemy_states.chunk_by(|a, b| a.pac.id == b.pac.id) {
        let mut expected = tables.maze.filled(0.0);
        for state in states {
            let distances = tables.distances(state.pac.cell).iter();
            for (sum, &distance) in expected.iter_mut().zip(distances) {
                *sum += state.chance * f64::from(distance);
            }
        }
        for (least, &expected) in least.iter_mut().zip(expected.iter()) {
            *least = expected.min(*least);
        }
    }
    least
}

/// Follows one enemy state down every likely way.
struct WalkForecast<'a> {
    enemy_model: &'a EnemyModel<'a>,
    pac: Pac,
    timetable: Timetable,
    steps: usize,
    visits: &'a mut Vec<Visit>,
    /// It is the same for every enemy, so each cell's is worked out once.
    food_by_exit: &'a mut CellMap<Option<[f64; 4]>>,
}

impl WalkForecast<'_> {
    fn visit(&mut self, mut cell: Cell, mut from: Cell, mut walked: usize, chance: f64) {
        let Pac { id: enemy, kind, .. } = self.pac;
        loop {
            self.visits.push(Visit {
                cell,
                tick: self.timetable.arrival(walked),
                enemy,
                kind,
                chance,
            });
            match *self.enemy_model.tables.maze.neighbours(cell) {
                _ if walked == self.steps => return,
                // Turning back in a corridor is too rare to follow, once the enemy is under way.
                [a, b] if walked > 0 => {
                    let next = if a == from { b } else { a };
                    from = cell;
                    cell = next;
                }
                _ => break,
            }
            walked += 1;
        }
        let enemy_model = self.enemy_model;
        let food = *self.food_by_exit[cell].get_or_insert_with(|| enemy_model.food_by_exit(cell));
        for (next, share) in enemy_model.steps_by_food(&self.pac, cell, from, food) {
            if chance * share >= LEAST_CHANCE {
                self.visit(next, cell, walked + 1, chance * share);
            }
        }
    }
}
