//! One playout as a whole match, so that it can be watched.

use anyhow::{Context, Result};

use super::players::Identity;
use super::playout::{Choice, Continuation, Playouts};
use crate::game::answer::parse_answer;
use crate::game::pac::PerPlayer;
use crate::game::turn::Turn;
use crate::replay::match_file::{Forced, Fork, Match, Takeover};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Example {
    pub continuation: Continuation,
    pub seed: u64,
}

impl Example {
    /// Plays it again, as a branch of the reviewed match. That must have its truth.
    pub fn record(self, playouts: &Playouts<'_>) -> Result<Match> {
        let Continuation { turn, choice } = self.continuation;
        let replay = &playouts.study.replay;
        let side = playouts.study.side;
        let (truth, start) = replay.truth.as_ref().zip(replay.true_turn(turn)).context(
            "a playout from belief starts from a guess, so it cannot be a line of this match",
        )?;
        let replies = playouts.replies(self.continuation, self.seed)?;

        let mut forced = None;
        if let (Choice::Instead(pac, _), Some(line)) = (choice, &replies[0][side].answer) {
            let answer = parse_answer(&replay.maze, &start.game.board().teams[side], line);
            forced = Some(Forced { pac, command: answer.orders[pac] });
        }
        let [ours, theirs] = playouts.identities();
        let identities = PerPlayer::by_side(side, ours, theirs);
        let takeovers = PerPlayer::from_fn(|player| {
            Some(takeover(turn, identities[player], &replay.names[player]))
        });
        let mut record = truth.record.up_to(turn);
        record.turns.extend(replies);
        record.fork = Some(Fork {
            turn,
            player: side,
            forced,
            original_scores: replay.scores(),
            unreliable_from: None,
            takeovers,
        });
        Ok(record)
    }
}

fn takeover(turn: Turn, identity: Identity, own_name: &str) -> Takeover {
    let (name, agreement) = match identity {
        Identity::StandIn { preset, agreement } => (preset, Some(agreement)),
        Identity::Itself | Identity::Unknown => (own_name, None),
    };
    Takeover { turn, name: format!("a variation of {name}"), agreement }
}
