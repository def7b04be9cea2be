//! Groups the console's blocks into turns, and says whose each is.
//!
//! A turn is player 0's stderr and stdout, the frame counter, player 1's stderr and stdout, and the
//! summaries. Any block may be missing, so only the counter tells a crashed bot's turn from its
//! opponent's.

use super::blocks::{Block, Counter, Stream};
use crate::game::pac::{PerPlayer, Player};

#[derive(Default)]
pub struct ConsoleTurn<'a> {
    /// The offset of its first block.
    pub offset: usize,
    /// The counter after player 0's blocks.
    pub frame: Option<usize>,
    pub stderr: PerPlayer<Option<Block<'a>>>,
    pub stdout: PerPlayer<Option<&'a str>>,
    /// The text of the first and second step, and of the closing frame.
    pub summaries: Vec<&'a str>,
}

/// The most summaries that one turn has.
const MAX_SUMMARIES: usize = 8;

pub fn turns<'a>(blocks: impl Iterator<Item = Block<'a>>) -> impl Iterator<Item = ConsoleTurn<'a>> {
    let mut blocks = blocks.peekable();
    // A counter after a summary is that of the next turn, in which player 0 wrote nothing at all.
    let mut next_frame = None;
    let mut frame_total = None;
    std::iter::from_fn(move || {
        let mut turn = ConsoleTurn {
            offset: blocks.peek()?.offset,
            frame: next_frame.take(),
            ..Default::default()
        };
        while let Some(block) =
            blocks.next_if(|block| next_frame.is_none() && turn.has_room_for(block))
        {
            let is_red_s_answer_next = blocks.peek().is_some_and(|next| {
                next.stream == Stream::Stdout && next.split_counter().is_some()
            });
            let player = turn.next_player(block.stream);
            let may_end_frame = match block.stream {
                Stream::Stdout => player == Player::Red,
                Stream::Stderr => player == Player::Red && !is_red_s_answer_next,
                Stream::Summary => true,
            };
            // A bot's own prints may end with two numbers as well.
            let is_plausible = |&(Counter { frame, total }, _): &(Counter, Block)| {
                block.stream == Stream::Stdout || frame == 1 || Some(total) == frame_total
            };
            let (counter, rest) =
                block.split_counter().filter(is_plausible).filter(|_| may_end_frame).unzip();
            let (frame, block) = (counter.map(|counter| counter.frame), rest.unwrap_or(block));
            frame_total = counter.map(|counter| counter.total).or(frame_total);
            match block.stream {
                Stream::Stderr => turn.stderr[player] = Some(block),
                Stream::Stdout => {
                    turn.stdout[player] =
                        Some(block.body.text.trim_start().lines().next().unwrap_or(""))
                }
                Stream::Summary => turn.summaries.push(block.body.text),
            }
            match block.stream {
                Stream::Summary => next_frame = frame,
                _ => turn.frame = turn.frame.or(frame),
            }
        }
        Some(turn)
    })
}

impl ConsoleTurn<'_> {
    fn has_room_for(&self, block: &Block) -> bool {
        let player = self.next_player(block.stream);
        let is_open = self.summaries.is_empty() && self.stdout[player].is_none();
        match block.stream {
            Stream::Stderr => is_open && self.stderr[player].is_none(),
            Stream::Stdout => is_open && (player == Player::Red || block.split_counter().is_none()),
            Stream::Summary => self.summaries.len() < MAX_SUMMARIES,
        }
    }

    fn next_player(&self, stream: Stream) -> Player {
        let is_red_done = self.frame.is_some()
            || self.stdout[Player::Red].is_some()
            || stream == Stream::Stderr && self.stderr[Player::Red].is_some();
        if is_red_done || self.stderr[Player::Blue].is_some() {
            Player::Blue
        } else {
            Player::Red
        }
    }

    pub fn is_empty(&self) -> bool {
        let has_block = |player| self.stderr[player].is_some() || self.stdout[player].is_some();
        self.frame.is_none() && !Player::BOTH.into_iter().any(has_block)
    }

    /// Whether it has one player's blocks and no counter, so that they may be either player's.
    pub fn is_ambiguous(&self) -> bool {
        self.frame.is_none() && self.stdout[Player::Blue].is_none() && !self.summaries.is_empty()
    }
}
