//! A one-turn look-ahead with the real rules: each action of a pac against each reply of the
//! enemies near it.
//!
//! A turn that nobody dies in may still leave one side trapped, which is judged by a race for a
//! refuge.

use super::chase::{can_escape, Runner};
use crate::bot::belief::enemy_model::PacAction;
use crate::bot::belief::forecast::{EnemyState, Forecast};
use crate::bot::belief::memory::Memory;
use crate::bot::geometry::maze_tables::MazeTables;
use crate::bot::weights::Weights;
use crate::game::command::Command;
use crate::game::pac::{Pac, PacId, PacType, Player};
use crate::game::path::Stride;
use crate::game::step::{begin_second_step, resolve_step};

/// Enemies further away than this can neither strike nor spring a trap, unless the pac is in a dead
/// end.
const RANGE: usize = 7;
/// Of the states that hidden enemies may be in, only so many of the likeliest are played out.
const MAX_ENEMY_STATES: usize = 12;
const LEAST_CHANCE: f64 = 0.005;

/// One thing that a pac can do this turn, and what the enemies may make of it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Candidate {
    pub command: Command,
    pub action: PacAction,
    pub odds: Odds,
    /// Whether an enemy in sight has a reply that kills the pac this turn.
    pub is_deadly: bool,
}

/// The chances of what can come of a turn. A trap counts as a part of a death or a kill.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Odds {
    pub death: f64,
    pub kill: f64,
    pub blocked: f64,
}

/// The odds of each command that one pac can give this turn.
#[derive(Clone, Debug, Default)]
pub struct Fight {
    pub enemies: Vec<PacId>,
    /// Empty if no enemy is near.
    pub candidates: Vec<Candidate>,
}

/// How a turn between two pacs ends for ours.
pub enum Outcome {
    Died,
    Killed,
    Survived { is_trapped: bool, traps: bool, was_blocked: bool },
}

impl Fight {
    pub fn predict(memory: &Memory, forecast: &Forecast, pac: &Pac, weights: &Weights) -> Self {
        let tables = &*memory.tables;
        let near = near_states(tables, forecast, pac);
        if near.is_empty() {
            return Self::default();
        }
        let mut candidates = candidates(tables, pac, weights);
        for enemy_state in &near {
            let replies = forecast.replies(memory, enemy_state);
            for candidate in &mut candidates {
                candidate.meet(tables, pac, enemy_state, &replies, weights);
            }
        }
        let enemies = PacId::ALL
            .into_iter()
            .filter(|&id| near.iter().any(|enemy_state| enemy_state.pac.id == id));
        Self { enemies: enemies.collect(), candidates }
    }

    /// The chance of death if the pac's command were picked blindly.
    pub fn threat(&self) -> f64 {
        let total =
            self.candidates.iter().fold(0.0, |total, candidate| total + candidate.odds.death);
        total / self.candidates.len().max(1) as f64
    }
}

impl Candidate {
    fn new(command: Command, action: PacAction) -> Self {
        Self { command, action, odds: Odds::default(), is_deadly: false }
    }

    /// Adds what comes of this candidate against each of the `replies` of `enemy_state`.
    fn meet(
        &mut self,
        tables: &MazeTables,
        pac: &Pac,
        enemy_state: &EnemyState,
        replies: &[(PacAction, f64)],
        weights: &Weights,
    ) {
        // An enemy that cannot see the pac is less likely to pick its best reply, or to close a
        // trap.
        let (caution, trap_risk) = if enemy_state.in_sight {
            (weights.caution, weights.trap_risk)
        } else {
            (weights.blind_caution, weights.blind_trap_risk)
        };
        let mut worst_death: f64 = 0.0;
        for &(reply, chance) in replies {
            let outcome = play_out(tables, (*pac, self.action), (enemy_state.pac, reply));
            self.is_deadly |= enemy_state.in_sight && matches!(outcome, Outcome::Died);
            let odds = outcome.odds(trap_risk, weights.trap_gain);
            let chance = enemy_state.chance * chance;
            worst_death = worst_death.max(odds.death);
            self.odds.death += chance * odds.death * (1.0 - caution);
            self.odds.kill += chance * odds.kill;
            self.odds.blocked += chance * odds.blocked;
        }
        self.odds.death += enemy_state.chance * caution * worst_death;
    }
}

impl Outcome {
    fn odds(self, trap_risk: f64, trap_gain: f64) -> Odds {
        match self {
            Self::Died => Odds { death: 1.0, ..Odds::default() },
            Self::Killed => Odds { kill: 1.0, ..Odds::default() },
            Self::Survived { is_trapped, traps, was_blocked } => Odds {
                death: trap_risk * f64::from(is_trapped),
                kill: trap_gain * f64::from(traps),
                blocked: f64::from(was_blocked),
            },
        }
    }
}

/// The states of the enemies that are played against, likeliest first.
pub fn near_states<'a>(
    tables: &MazeTables,
    forecast: &'a Forecast,
    pac: &Pac,
) -> Vec<&'a EnemyState> {
    let range = RANGE + tables.dead_end_depth(pac.cell);
    let likely = forecast.enemy_states.iter().filter(|state| state.chance >= LEAST_CHANCE);
    let mut near: Vec<&EnemyState> = likely
        .filter(|state| (1..=range).contains(&tables.distance(pac.cell, state.pac.cell)))
        .collect();
    near.sort_by(|a, b| b.chance.total_cmp(&a.chance));
    near.truncate(MAX_ENEMY_STATES);
    near
}

/// Every command that makes a difference, with what the referee will make of it.
fn candidates(tables: &MazeTables, pac: &Pac, weights: &Weights) -> Vec<Candidate> {
    let mut candidates = Vec::with_capacity(12);
    for &cell in &tables.within(pac.cell, pac.stride())[1..] {
        let command = Command::Move(tables.maze.pos(cell));
        let stride = Stride::of(&tables.maze, pac, command);
        candidates.push(Candidate::new(command, PacAction::Walk(stride)));
    }
    candidates.push(Candidate::new(Command::Wait, PacAction::Walk(Stride::default())));
    if pac.ability_ready() {
        if weights.use_speed {
            candidates.push(Candidate::new(Command::Speed, PacAction::Speed));
        }
        for kind in PacType::HANDS.into_iter().filter(|&kind| kind != pac.kind) {
            candidates.push(Candidate::new(Command::Switch(kind), PacAction::Switch(kind)));
        }
    }
    candidates
}

/// Plays one turn between two pacs alone.
pub fn play_out(
    tables: &MazeTables,
    (pac, action): (Pac, PacAction),
    (enemy, reply): (Pac, PacAction),
) -> Outcome {
    let mut walkers = [action.begin(Player::Red, pac), reply.begin(Player::Blue, enemy)];
    let strides = [action.stride(), reply.stride()];
    let reach = strides[0].cells().len() + strides[1].cells().len();
    if tables.distance(pac.cell, enemy.cell) <= reach {
        resolve_step(&mut walkers, &mut |_| {});
        if begin_second_step(&mut walkers) {
            resolve_step(&mut walkers, &mut |_| {});
        }
    } else {
        // They cannot touch, and this is most of the cases.
        for (walker, stride) in walkers.iter_mut().zip(strides) {
            walker.pac.cell = stride.cells().last().copied().unwrap_or(walker.pac.cell);
            walker.advanced = stride.cells().len();
        }
    }
    let [mut pac, mut enemy] = walkers.map(|walker| walker.pac);
    if !pac.is_alive() {
        return Outcome::Died;
    }
    if !enemy.is_alive() {
        return Outcome::Killed;
    }
    pac.tick();
    enemy.tick();
    Outcome::Survived {
        is_trapped: is_trapped(tables, &pac, &enemy),
        traps: is_trapped(tables, &enemy, &pac),
        was_blocked: walkers[0].advanced < strides[0].cells().len(),
    }
}

/// Whether `hunter`, as it is or after a SWITCH, can catch `prey` before that can SWITCH in turn.
fn is_trapped(tables: &MazeTables, prey: &Pac, hunter: &Pac) -> bool {
    let catches = |runner| !can_escape(tables, runner, prey);
    if hunter.kind.beats(prey.kind) {
        catches(Runner::now(hunter))
            || hunter.ability_ready() && catches(Runner::after_speed(hunter))
    } else {
        hunter.ability_ready() && catches(Runner::after_switch(hunter))
    }
}
