//! A match frozen at the start of one turn, from which branches and rollouts start without
//! replaying it.

use super::study::Study;
use crate::bot::weights::Weights;
use crate::bot::Bot;
use crate::game::pac::{PerPlayer, Player};
use crate::game::referee::Game;
use crate::game::turn::Turn;

/// The true game, and the engine as each player. It is cheap to copy.
#[derive(Clone)]
pub struct Snapshot {
    pub game: Game,
    /// Each has yet to be given this turn's input.
    pub bots: PerPlayer<Bot>,
}

impl Snapshot {
    /// `None` if the match has no truth, or no such turn.
    pub fn new(
        studies: PerPlayer<&Study>,
        turn: Turn,
        weights: PerPlayer<&Weights>,
    ) -> Option<Self> {
        let game = studies[Player::Red].replay.true_turn(turn)?.game.clone();
        Some(Self {
            game,
            bots: PerPlayer::from_fn(|player| studies[player].bot_before(turn, weights[player])),
        })
    }
}
