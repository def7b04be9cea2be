//! Turns the viewer's frames into the players' turns.
//!
//! A turn is a frame of player 0 and then one of player 1. The start, second steps and the closing
//! frame belong to no turn, but they may carry the rest of a long stderr.

use crate::game::pac::{PerPlayer, Player};
use crate::replay::match_file::Reply;

#[derive(Default)]
pub struct Frame {
    pub player: Option<Player>,
    /// Empty after a timeout, and in a frame that asked for nothing.
    pub stdout: String,
    pub stderr: PerPlayer<String>,
}

pub fn into_turns(frames: Vec<Frame>) -> Vec<PerPlayer<Reply>> {
    let mut turns: Vec<PerPlayer<Reply>> = Vec::new();
    let mut stderr: PerPlayer<String> = PerPlayer::default();
    for (index, frame) in frames.iter().enumerate() {
        let next = frames.get(index + 1).filter(|next| next.player == Some(Player::Blue));
        if let (Some(Player::Red), Some(next)) = (frame.player, next) {
            turns.push(PerPlayer([reply(&frame.stdout), reply(&next.stdout)]));
        }
        for player in Player::BOTH {
            stderr[player] += &frame.stderr[player];
            if let Some(replies) = turns.last_mut() {
                replies[player].stderr += &std::mem::take(&mut stderr[player]);
            }
        }
    }
    turns
}

fn reply(stdout: &str) -> Reply {
    stdout.lines().next().map_or_else(Reply::default, Reply::saying)
}
