//! Where the enemies may be now, and where they are likely to walk next.

use super::atlas::{Atlas, UNREACHABLE};
use super::chase::Tick;
use super::habits::{faced_by, Habits};
use super::memory::Memory;
use super::pace::Pace;
use super::track::Guess;
use crate::game::cell::{Cell, CellMap, CellSet};
use crate::game::pac::{Pac, PacType};

/// How many cells ahead an enemy's walk is followed, unless it becomes less likely than `LEAST_CHANCE`.
const HORIZON: usize = 12;
const LEAST_CHANCE: f64 = 0.004;

/// One state that an enemy may be in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Suspect {
    pub pac: Pac,
    pub chance: f64,
    pub in_sight: bool,
    /// The cell that it last left.
    pub from: Cell,
    goal: Option<Cell>,
}

/// The chance that an enemy enters a cell at one moment.
#[derive(Clone, Copy, Debug)]
pub struct Visit {
    pub cell: Cell,
    pub tick: Tick,
    pub kind: PacType,
    pub chance: f64,
}

#[derive(Default)]
pub struct Forecast {
    /// Grouped by enemy.
    pub suspects: Vec<Suspect>,
    pub visits: Vec<Visit>,
    /// For each cell, the least of the enemies' expected distances to it.
    pub enemy_distance: CellMap<f64>,
    /// The chance of a pellet on each cell.
    food: CellMap<f64>,
    nothing_eaten: CellSet,
}

impl Forecast {
    pub fn new(memory: &Memory) -> Self {
        let mut forecast =
            Self { suspects: suspects(memory), food: memory.pellet_chances(), ..Self::default() };
        let mut visits = Vec::with_capacity(2048);
        for suspect in &forecast.suspects {
            let habits = forecast.habits(memory, suspect);
            let mut stroll =
                Stroll { habits, pac: suspect.pac, pace: Pace::of(&suspect.pac), visits: &mut visits };
            stroll.visit(suspect.pac.cell, suspect.from, 0, suspect.chance);
        }
        forecast.visits = visits;
        forecast.enemy_distance = enemy_distance(&memory.atlas, &forecast.suspects);
        forecast
    }

    pub fn habits<'a>(&'a self, memory: &'a Memory, suspect: &Suspect) -> Habits<'a> {
        let facing = faced_by(&memory.atlas, &suspect.pac, &memory.pacs).filter(|_| suspect.in_sight);
        Habits {
            atlas: &memory.atlas,
            food: &self.food,
            eaten: &self.nothing_eaten,
            goal: suspect.goal,
            facing,
        }
    }
}

/// The enemies in sight, then the guesses at the others with equal states merged.
///
/// Those in sight come from `memory.enemies` and not from their tracks, so that a position edit counts.
pub fn suspects(memory: &Memory) -> Vec<Suspect> {
    let tracks = memory.tracker.iter().flat_map(|tracker| &tracker.tracks);
    let goals = |track| memory.tracker.as_ref().map_or(Vec::new(), |tracker| tracker.goals(memory, track));
    let sighted = |pac: Pac| {
        let track = tracks.clone().find(|track| track.last_seen == pac);
        let from = track.map_or(pac.cell, |track| track.likeliest().from);
        let goal = track.and_then(|track| memory.atlas.nearest(pac.cell, &goals(track)));
        Suspect { pac, chance: 1.0, in_sight: true, from, goal }
    };
    let mut suspects: Vec<Suspect> = memory.enemies_in_sight().map(sighted).collect();
    let is_placed = |id| memory.enemies_in_sight().any(|enemy| enemy.id == id);
    for track in tracks.clone().filter(|track| track.turns_unseen > 0 && !is_placed(track.last_seen.id)) {
        let (first, goals) = (suspects.len(), goals(track));
        for &Guess { pac, from, weight, .. } in &track.guesses {
            match suspects[first..].iter_mut().find(|known| known.pac == pac && known.from == from) {
                Some(known) => known.chance += weight,
                None => {
                    let goal = memory.atlas.nearest(pac.cell, &goals);
                    suspects.push(Suspect { pac, chance: weight, in_sight: false, from, goal });
                }
            }
        }
    }
    suspects
}

/// What the bot believes about each cell, as named maps of chances. The first is that of the pellets.
#[cfg(not(submission))]
pub fn belief_maps(memory: &Memory) -> Vec<(&'static str, CellMap<f64>)> {
    let mut maps = vec![("pellet chance", memory.pellet_chances())];
    if memory.tracker.is_some() {
        let mut enemies = memory.atlas.maze.filled(0.0);
        for suspect in suspects(memory) {
            enemies[suspect.pac.cell] = f64::min(enemies[suspect.pac.cell] + suspect.chance, 1.0);
        }
        maps.push(("enemy chance", enemies));
    }
    maps
}

fn enemy_distance(atlas: &Atlas, suspects: &[Suspect]) -> CellMap<f64> {
    let mut least = atlas.maze.filled(UNREACHABLE as f64);
    for states in suspects.chunk_by(|a, b| a.pac.id == b.pac.id) {
        let mut expected = atlas.maze.filled(0.0);
        for state in states {
            let distances = atlas.distances(state.pac.cell).iter();
            expected
                .iter_mut()
                .zip(distances)
                .for_each(|(sum, &distance)| *sum += state.chance * f64::from(distance));
        }
        least.iter_mut().zip(expected.iter()).for_each(|(least, &expected)| *least = expected.min(*least));
    }
    least
}

/// Follows one suspect down every likely way.
struct Stroll<'a> {
    habits: Habits<'a>,
    pac: Pac,
    pace: Pace,
    visits: &'a mut Vec<Visit>,
}

impl Stroll<'_> {
    fn visit(&mut self, cell: Cell, from: Cell, walked: usize, chance: f64) {
        self.visits.push(Visit { cell, tick: self.pace.arrival(walked), kind: self.pac.kind, chance });
        if walked == HORIZON {
            return;
        }
        let habits = self.habits;
        match *habits.atlas.maze.neighbours(cell) {
            // Turning back in a corridor is too rare to follow, once the enemy is under way.
            [a, b] if walked > 0 => self.visit(if a == from { b } else { a }, cell, walked + 1, chance),
            _ => {
                for (next, share) in habits.steps(&self.pac, cell, from) {
                    if chance * share >= LEAST_CHANCE {
                        self.visit(next, cell, walked + 1, chance * share);
                    }
                }
            }
        }
    }
}
