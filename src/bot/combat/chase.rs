//! Whether one pac is likely to catch another, and the evidence for it.
//!
//! Only the nearest junctions are raced for, and other pacs are ignored, so some prey does get
//! away.

use crate::bot::geometry::maze_tables::MazeTables;
use crate::bot::geometry::timing::Tick;
use crate::bot::weights::Weights;
use crate::game::cell::{Cell, CellSet};
use crate::game::maze::UNREACHABLE;
use crate::game::pac::{Pac, BOOST_TURNS, COOLDOWN_TURNS};

/// A pac in a race.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Runner {
    pub cell: Cell,
    /// The turns that it stands still before it starts.
    pub delay: usize,
    /// The turns for which it is then fast.
    pub boost: usize,
}

impl Runner {
    pub fn now(pac: &Pac) -> Self {
        Self { cell: pac.cell, delay: 0, boost: usize::from(pac.boost) }
    }

    /// The pac if it spends this turn on SPEED.
    pub fn after_speed(pac: &Pac) -> Self {
        Self { cell: pac.cell, delay: 1, boost: usize::from(BOOST_TURNS) }
    }

    /// The pac if it spends this turn on SWITCH.
    pub fn after_switch(pac: &Pac) -> Self {
        Self { cell: pac.cell, delay: 1, boost: usize::from(pac.boost.saturating_sub(1)) }
    }

    /// When it has walked `distance` cells.
    pub fn arrival(&self, distance: usize) -> Tick {
        let fast_cells = distance.min(2 * self.boost);
        let slow_steps = (2 * (distance - fast_cells)).saturating_sub(1);
        Tick(if distance == 0 { 0 } else { 2 * self.delay + fast_cells + slow_steps })
    }
}

/// A chase that the prey is not expected to escape by running.
#[derive(Clone, Debug, PartialEq)]
pub struct Chase {
    pub manner: Manner,
    /// The turns within which the catch is expected.
    pub turns: usize,
    pub prey_cooldown: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Manner {
    /// The hunter wins the race to every junction; there are none if it already blocks the only way
    /// out.
    Cornered(Vec<Race>),
    /// The hunter is fast, and gains a cell a turn.
    RunDown,
}

/// When each side can reach one junction.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Race {
    pub junction: Cell,
    pub hunter: Tick,
    pub prey: Tick,
}

/// The chase in which `hunter` catches `prey` before that can SWITCH, if there is one.
pub fn likely_kill(
    tables: &MazeTables,
    hunter: Runner,
    prey: &Pac,
    weights: &Weights,
) -> Option<Chase> {
    let in_time = |chase: &Chase| chase.turns <= chase.prey_cooldown;
    if weights.kill_cornered {
        if let Some(chase) = corner(tables, hunter, prey).filter(in_time) {
            return Some(chase);
        }
    }
    if !weights.kill_run_down {
        return None;
    }
    run_down(tables, hunter, prey).filter(in_time)
}

/// The chase in which `hunter` is first to every junction that `prey` could flee through.
pub fn corner(tables: &MazeTables, hunter: Runner, prey: &Pac) -> Option<Chase> {
    if !(1..UNREACHABLE).contains(&tables.distance(hunter.cell, prey.cell)) {
        return None;
    }
    let pocket =
        tables.flood(prey.cell, |cell, _| cell != hunter.cell && !tables.is_junction(cell));
    let hunter_at = |cell| hunter.arrival(tables.distance(hunter.cell, cell));
    let mut races = Vec::new();
    for &(cell, distance) in &pocket {
        if cell == hunter.cell || !tables.is_junction(cell) {
            continue;
        }
        let race = Race {
            junction: cell,
            hunter: hunter_at(cell),
            prey: Runner::now(prey).arrival(distance),
        };
        // A tie goes to the hunter, since prey that meets it dies.
        if race.prey < race.hunter {
            return None;
        }
        races.push(race);
    }
    let turns = pocket.iter().map(|&(cell, _)| hunter_at(cell).turns()).max()?;
    Some(Chase {
        manner: Manner::Cornered(races),
        turns,
        prey_cooldown: usize::from(prey.cooldown),
    })
}

fn run_down(tables: &MazeTables, hunter: Runner, prey: &Pac) -> Option<Chase> {
    let gap = tables.distance(hunter.cell, prey.cell) + hunter.delay;
    if prey.is_fast() || !(1..=hunter.boost).contains(&gap) {
        return None;
    }
    Some(Chase {
        manner: Manner::RunDown,
        turns: hunter.delay + gap,
        prey_cooldown: usize::from(prey.cooldown),
    })
}

/// Whether `prey` can stay ahead of `hunter` until it can SWITCH, by running to some refuge.
pub fn can_escape(tables: &MazeTables, hunter: Runner, prey: &Pac) -> bool {
    let safe_at = Tick(2 * usize::from(prey.cooldown.min(COOLDOWN_TURNS)));
    Flight { tables, hunter, prey: Runner::now(prey), safe_at, tried: CellSet::default() }
        .goes_on_from(prey.cell, 0)
}

struct Flight<'a> {
    tables: &'a MazeTables,
    hunter: Runner,
    prey: Runner,
    safe_at: Tick,
    tried: CellSet,
}

impl Flight<'_> {
    /// Only shortest paths are tried: a cell that is unsafe by the shortest is unsafe by any.
    fn goes_on_from(&mut self, cell: Cell, walked: usize) -> bool {
        let caught_at = self.hunter.arrival(self.tables.distance(self.hunter.cell, cell));
        if caught_at > self.safe_at {
            return true;
        }
        if self.prey.arrival(walked) >= caught_at || !self.tried.insert(cell) {
            return false;
        }
        // On a loop, prey that is ahead stays ahead of a hunter that is no faster.
        let keeps_up =
            self.hunter.boost == 0 || self.hunter.delay + self.hunter.boost <= self.prey.boost;
        if keeps_up && self.tables.dead_end_depth(cell) == 0 {
            return true;
        }
        if self.prey.arrival(walked + 1) > caught_at {
            return false;
        }
        let tables = self.tables;
        tables.maze.neighbours(cell).iter().any(|&next| {
            tables.distance(self.prey.cell, next) > walked && self.goes_on_from(next, walked + 1)
        })
    }
}
