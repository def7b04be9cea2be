//! Chooses a preset to play in the place of a bot that cannot be run.

use super::study::Study;
use crate::bot::belief::memory::Memory;
use crate::bot::forced_move::Move;
use crate::bot::plan::team::quick_plan;
use crate::bot::weights::presets::{Preset, PRESETS};
use crate::bot::weights::Weights;

/// A preset, and how like a recorded side it plays.
#[derive(Clone, Copy, Debug)]
pub struct StandIn {
    pub preset: &'static Preset,
    /// The share of the side's recorded moves that the preset makes too, from 0 to 1.
    pub agreement: f64,
}

impl StandIn {
    /// The preset that agrees most with the recorded moves of this side. Of equals, the first.
    ///
    /// It plans the whole match once for each preset, so keep the result.
    pub fn for_side(study: &Study) -> Self {
        let mut best = Self { preset: &PRESETS[0], agreement: 0.0 };
        for preset in PRESETS {
            let agreement = agreement(study, &preset.weights());
            if agreement > best.agreement {
                best = Self { preset, agreement };
            }
        }
        best
    }
}

/// Moves are compared as directions, since bots aim at different cells to take the same step.
fn agreement(study: &Study, weights: &Weights) -> f64 {
    let maze = &study.tables.maze;
    let mut memory = Memory::new(study.tables.clone());
    let mut compared = 0;
    let mut agreed = 0;
    for turn in study.replay.turns() {
        if !study.observe(&mut memory, turn, weights) {
            continue;
        }
        let orders = quick_plan(&memory, weights).orders();
        for pac_turn in study.pac_turns(turn) {
            let Some(recorded) = pac_turn.given_command(maze) else { continue };
            let pac = &pac_turn.pac;
            compared += 1;
            if Move::of(maze, pac, recorded) == Move::of(maze, pac, orders[pac.id]) {
                agreed += 1;
            }
        }
    }
    f64::from(agreed) / f64::from(compared).max(1.0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::tests::study_of;
    use crate::game::pac::Player;

    #[test]
    fn a_preset_is_its_own_stand_in() {
        for (side, name) in [(Player::Red, "greedy"), (Player::Blue, "champion-1")] {
            let stand_in = StandIn::for_side(&study_of(["greedy", "champion-1"], 3, side));
            assert_eq!((stand_in.preset.name, stand_in.agreement), (name, 1.0));
        }
    }
}
