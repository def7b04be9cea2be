//! A one-turn look-ahead with the real rules: each act of a pac against each reply of the enemies near it.
//!
//! A turn that nobody dies in may still leave one side trapped, which is judged by a race for a refuge.

use super::atlas::Atlas;
use super::chase::{can_escape, Runner};
use super::forecast::{Forecast, Suspect};
use super::habits::Act;
use super::memory::Memory;
use super::params::Params;
use crate::game::command::Command;
use crate::game::pac::{Pac, PacId, PacType, Player};
use crate::game::path::Stride;
use crate::game::step::{begin_second_step, resolve_step};

/// Enemies further away than this can neither strike nor spring a trap, unless the pac is in a dead end.
const RANGE: usize = 7;
/// Of the states that hidden enemies may be in, only so many of the likeliest are played out.
const MOST_SUSPECTS: usize = 12;
const LEAST_CHANCE: f64 = 0.005;

/// One thing that a pac can do this turn, and what the enemies may make of it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Opening {
    pub command: Command,
    pub act: Act,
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

/// What one pac has at stake this turn.
#[derive(Clone, Debug, Default)]
pub struct Fight {
    pub enemies: Vec<PacId>,
    /// Empty if no enemy is near.
    pub openings: Vec<Opening>,
}

/// How a turn between two pacs ends for ours.
enum Outcome {
    Died,
    Killed,
    Survived { is_trapped: bool, traps: bool, was_blocked: bool },
}

impl Fight {
    pub fn foresee(memory: &Memory, forecast: &Forecast, pac: &Pac, params: &Params) -> Self {
        let atlas = &*memory.atlas;
        let range = RANGE + atlas.dead_end_depth(pac.cell);
        let is_near = |suspect: &&Suspect| {
            suspect.chance >= LEAST_CHANCE
                && (1..=range).contains(&atlas.distance(pac.cell, suspect.pac.cell))
        };
        let mut near: Vec<&Suspect> = forecast.suspects.iter().filter(is_near).collect();
        if near.is_empty() {
            return Self::default();
        }
        near.sort_by(|a, b| b.chance.total_cmp(&a.chance));
        near.truncate(MOST_SUSPECTS);

        let mut openings = openings(atlas, pac, params);
        for suspect in &near {
            let mut replies = Vec::with_capacity(16);
            let habits = forecast.habits(memory, suspect);
            habits.acts(&suspect.pac, suspect.from, |reply, chance| replies.push((reply, chance)));
            openings.iter_mut().for_each(|opening| opening.meet(atlas, pac, suspect, &replies, params));
        }
        let enemies = PacId::ALL.into_iter().filter(|&id| near.iter().any(|suspect| suspect.pac.id == id));
        Self { enemies: enemies.collect(), openings }
    }

    /// The chance of death if the pac's command were picked blindly.
    pub fn threat(&self) -> f64 {
        let total = self.openings.iter().fold(0.0, |total, opening| total + opening.odds.death);
        total / self.openings.len().max(1) as f64
    }
}

impl Opening {
    /// Adds what comes of this opening against each of the `replies` of `suspect`.
    fn meet(&mut self, atlas: &Atlas, pac: &Pac, suspect: &Suspect, replies: &[(Act, f64)], params: &Params) {
        // An enemy that cannot see the pac is less likely to pick its best reply, or to close a trap.
        let (caution, trap_risk) = if suspect.in_sight {
            (params.caution, params.trap_risk)
        } else {
            (params.blind_caution, params.blind_trap_risk)
        };
        let mut worst_death: f64 = 0.0;
        for &(reply, chance) in replies {
            let outcome = play_out(atlas, (*pac, self.act), (suspect.pac, reply));
            self.is_deadly |= suspect.in_sight && matches!(outcome, Outcome::Died);
            let (odds, chance) = (outcome.odds(trap_risk, params.trap_gain), suspect.chance * chance);
            worst_death = worst_death.max(odds.death);
            self.odds.death += chance * odds.death * (1.0 - caution);
            self.odds.kill += chance * odds.kill;
            self.odds.blocked += chance * odds.blocked;
        }
        self.odds.death += suspect.chance * caution * worst_death;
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

/// Every command that makes a difference, with what the referee will make of it.
fn openings(atlas: &Atlas, pac: &Pac, params: &Params) -> Vec<Opening> {
    let opening = |command, act| Opening { command, act, odds: Odds::default(), is_deadly: false };
    let moves =
        atlas.within(pac.cell, pac.stride())[1..].iter().map(|&cell| Command::Move(atlas.maze.pos(cell)));
    let walk = |command| opening(command, Act::Walk(Stride::of(&atlas.maze, pac, command)));
    let mut openings: Vec<Opening> = moves.chain([Command::Wait]).map(walk).collect();
    if pac.ability_ready() {
        openings.extend(params.use_speed.then(|| opening(Command::Speed, Act::Speed)));
        let others = PacType::HANDS.into_iter().filter(|&kind| kind != pac.kind);
        openings.extend(others.map(|kind| opening(Command::Switch(kind), Act::Switch(kind))));
    }
    openings
}

/// Plays one turn between two pacs alone.
fn play_out(atlas: &Atlas, (pac, act): (Pac, Act), (enemy, reply): (Pac, Act)) -> Outcome {
    let mut walkers = [act.begin(Player::Red, pac), reply.begin(Player::Blue, enemy)];
    let strides = [act.stride(), reply.stride()];
    if atlas.distance(pac.cell, enemy.cell) <= strides[0].cells().len() + strides[1].cells().len() {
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
        is_trapped: is_trapped(atlas, &pac, &enemy),
        traps: is_trapped(atlas, &enemy, &pac),
        was_blocked: walkers[0].advanced < strides[0].cells().len(),
    }
}

/// Whether `hunter`, as it is or after a SWITCH, can catch `prey` before that can SWITCH in turn.
fn is_trapped(atlas: &Atlas, prey: &Pac, hunter: &Pac) -> bool {
    let catches = |runner| !can_escape(atlas, runner, prey);
    if hunter.kind.beats(prey.kind) {
        catches(Runner::now(hunter)) || hunter.ability_ready() && catches(Runner::after_speed(hunter))
    } else {
        hunter.ability_ready() && catches(Runner::after_switch(hunter))
    }
}
