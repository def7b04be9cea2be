//! When a pac reaches each step of a route, and what that makes the step worth.

use super::atlas::MAX_DEPTH;
use super::chase::Tick;
use super::params::Params;
use crate::game::pac::{Pac, BOOST_TURNS, COOLDOWN_TURNS};

/// Linear weights are 0 after this many steps.
const LINEAR_STEPS: usize = 20;

/// The weight of each step, by its number; steps count from 1.
pub type StepWeights = [f64; MAX_DEPTH + 1];

/// The timetable of a pac that keeps walking, and uses SPEED whenever it can.
#[derive(Clone, Copy, Debug)]
pub struct Pace([u8; MAX_DEPTH + 1]);

impl Pace {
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

/// The weights of a pac with this `pace`; without one, every step takes a turn.
pub fn step_weights(pace: Option<&Pace>, params: &Params) -> StepWeights {
    if params.discount == 0.0 {
        return std::array::from_fn(|step| match step {
            0 => 0.0,
            _ if params.linear_weights => {
                (LINEAR_STEPS + 1).saturating_sub(step) as f64 / LINEAR_STEPS as f64
            }
            _ => 1.0 / step as f64,
        });
    }
    // Unlike `powf`, a square root is the same on every machine.
    let per_tick = params.discount.sqrt();
    let (mut weights, mut weight, mut now) = ([0.0; MAX_DEPTH + 1], 1.0, 1);
    for (step, slot) in weights.iter_mut().enumerate().skip(1) {
        let Tick(then) = pace.map_or(Tick(2 * step - 1), |pace| pace.arrival(step));
        weight = (now..then).fold(weight, |weight, _| weight * per_tick);
        (*slot, now) = (weight, then);
    }
    weights
}
