//! When a pac reaches each step of a route.

use std::sync::OnceLock;

use super::maze_tables::MAX_DEPTH;
use crate::game::pac::{Pac, BOOST_TURNS, COOLDOWN_TURNS};

/// The referee's timers count down to 0 from no more than the cooldown.
const TIMER_VALUES: usize = COOLDOWN_TURNS as usize + 1;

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
        // It depends on the timers alone, and a forecast asks for hundreds.
        static KNOWN: [[OnceLock<Timetable>; TIMER_VALUES]; TIMER_VALUES] =
            [const { [const { OnceLock::new() }; TIMER_VALUES] }; TIMER_VALUES];
        let by_cooldown = KNOWN.get(usize::from(pac.boost));
        match by_cooldown.and_then(|known| known.get(usize::from(pac.cooldown))) {
            Some(known) => *known.get_or_init(|| Self::walk(*pac)),
            None => Self::walk(*pac),
        }
    }

    fn walk(mut pac: Pac) -> Self {
        let mut ticks = [0; MAX_DEPTH + 1];
        let mut step = 1;
        let mut now = 0;
        while step <= MAX_DEPTH {
            if pac.ability_ready() {
                pac.boost = BOOST_TURNS + 1;
                pac.cooldown = COOLDOWN_TURNS;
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
