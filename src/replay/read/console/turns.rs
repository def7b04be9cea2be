//! Groups the console's blocks into turns, and says whose each is.
//!
//! A turn is player 0's stderr and stdout, the frame counter, player 1's stderr and stdout, and the
//! summaries. Any block may be missing, so only the counter tells a crashed bot's turn from its
//! opponent's.

use std::iter::Peekable;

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
    Turns { blocks: blocks.peekable(), next_frame: None, frame_total: None }
}

struct Turns<Blocks: Iterator> {
    blocks: Peekable<Blocks>,
    /// A counter after a summary is that of the next turn, in which player 0 wrote nothing at all.
    next_frame: Option<usize>,
    /// The second number of the latest counter.
    frame_total: Option<usize>,
}

impl<'a, Blocks: Iterator<Item = Block<'a>>> Iterator for Turns<Blocks> {
    type Item = ConsoleTurn<'a>;

    fn next(&mut self) -> Option<ConsoleTurn<'a>> {
        let offset = self.blocks.peek()?.offset;
        let mut turn = ConsoleTurn { offset, frame: self.next_frame.take(), ..Default::default() };
        while self.next_frame.is_none() {
            let Some(mut block) = self.blocks.next_if(|block| turn.has_room_for(block)) else {
                break;
            };
            let player = turn.next_player(block.stream);
            if let Some((counter, rest)) = self.split_counter(block, player) {
                block = rest;
                self.frame_total = Some(counter.total);
                match block.stream {
                    Stream::Summary => self.next_frame = Some(counter.frame),
                    _ => turn.frame = turn.frame.or(Some(counter.frame)),
                }
            }
            turn.add(block, player);
        }
        Some(turn)
    }
}

impl<'a, Blocks: Iterator<Item = Block<'a>>> Turns<Blocks> {
    /// The counter that ends `player`'s block, and the rest of the block.
    fn split_counter(&mut self, block: Block<'a>, player: Player) -> Option<(Counter, Block<'a>)> {
        let (counter, rest) = block.split_counter()?;
        // A bot's own prints may end with two numbers as well.
        let is_plausible = counter.frame == 1 || Some(counter.total) == self.frame_total;
        let is_counter = match block.stream {
            Stream::Stdout => player == Player::Red,
            Stream::Stderr => is_plausible && player == Player::Red && !self.is_red_answer_next(),
            Stream::Summary => is_plausible,
        };
        is_counter.then_some((counter, rest))
    }

    fn is_red_answer_next(&mut self) -> bool {
        let Some(next) = self.blocks.peek() else { return false };
        next.stream == Stream::Stdout && next.split_counter().is_some()
    }
}

impl<'a> ConsoleTurn<'a> {
    fn add(&mut self, block: Block<'a>, player: Player) {
        match block.stream {
            Stream::Stderr => self.stderr[player] = Some(block),
            Stream::Stdout => {
                let line = block.body.text.trim_start().lines().next().unwrap_or("");
                self.stdout[player] = Some(line);
            }
            Stream::Summary => self.summaries.push(block.body.text),
        }
    }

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
            || (stream == Stream::Stderr && self.stderr[Player::Red].is_some());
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
