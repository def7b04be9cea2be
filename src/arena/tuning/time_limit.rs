//! Keeps the linked engine within the site's time limit, which no arena game holds it to.

use std::time::{Duration, Instant};

use super::candidates::Recording;
use crate::bot::plan::team::plan;
use crate::bot::weights::Weights;
use crate::bot::Bot;
use crate::game::TURN_MS;

/// Half of the site's limit, since its machines are slower than most.
const LIMIT: Duration = Duration::from_millis(TURN_MS / 2);
/// A turn that seems slow is timed this often, since the machine may only have been busy.
const ATTEMPTS: usize = 5;

/// Whether `edited` answers every turn of `recordings` in time, or no later than `unedited` does.
pub fn is_quick_enough(unedited: &Weights, edited: &Weights, recordings: &[Recording]) -> bool {
    let slowest = slowest_turn(edited, recordings);
    slowest <= LIMIT || slowest <= slowest_turn(unedited, recordings)
}

fn slowest_turn(weights: &Weights, recordings: &[Recording]) -> Duration {
    let mut slowest = Duration::ZERO;
    for Recording { inputs, .. } in recordings {
        let mut bot = Bot::new(inputs.tables.clone(), weights.clone());
        for input in &inputs.turns {
            let before = bot.clone();
            let mut quickest = Duration::MAX;
            for _ in 0..ATTEMPTS {
                bot = before.clone();
                let started = Instant::now();
                bot.observe(&input.observation);
                plan(&bot.memory, weights);
                quickest = quickest.min(started.elapsed());
                if quickest <= LIMIT {
                    break;
                }
            }
            bot.sent = input.sent.unwrap_or_default();
            slowest = slowest.max(quickest);
        }
    }
    slowest
}
