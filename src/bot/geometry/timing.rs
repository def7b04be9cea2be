//! When a pac reaches each step of a route.

use super::maze_tables::MAX_DEPTH;
use crate::game::pac::{Pac, BOOST_TURNS, COOLDOWN_TURNS};

/// A moment counted in steps from now. Every turn has two, of which a slow pac uses the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Tick(pub usize);

impl Tick {
    /// The turns that have begun by this moment.
    pub fn turns(self) -> usize {
        self.0.div_ceil(2)
    }
}

/// The timetable of a pac that keeps walking, and uses SPEED whenever it can.
#[derive(Clone, Copy, Debug)]
pub struct Timetable([u8; MAX_DEPTH + 1]);

impl Timetable {
    pub fn of(pac: &Pac) -> Self {
        let (mut pac, mut ticks, mut step, mut now) = (*pac, [0; MAX_DEPTH + 1], 1, 0);
        while step <= MAX_DEPTH {
            if pac.ability_ready() {
                (pac.boost, pac.cooldown) = (BOOST_TURNS + 1, COOLDOWN_TURNS);
            } else {
                for (tick, half) in ticks[step..].iter_mut().take(pac.stride()).zip(1..) {
                    *tick = now + half;
                }
                step += pac.stride();
            }
            pac.tick();
            now += 2;
        }
        Self(ticks)
    }

    /// When the pac has walked `distance` cells.
    pub fn arrival(&self, distance: usize) -> Tick {
        let beyond = distance.saturating_sub(MAX_DEPTH);
        Tick(usize::from(self.0[distance - beyond]) + beyond * 3 / 2)
    }
}
