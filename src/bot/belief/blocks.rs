//! Notices which of our pacs were blocked by an enemy.

use crate::game::cell::Cell;
use crate::game::command::Orders;
use crate::game::maze::Maze;
use crate::game::pac::Pac;
use crate::game::path::Stride;

/// A stand-off with an enemy that blocked a pac.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Duel {
    /// The cell that the pac could not enter.
    pub contested: Cell,
    pub phase: Phase,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// Neither side has given way.
    Facing { blocked_turns: usize },
    /// The pac has just got onto the contested cell, so the enemy spent that turn on something
    /// else.
    Advanced,
    /// The pac has given up, and keeps off the contested cell.
    Leaving { turns_left: usize },
}

/// A move of ours that failed, and not because of a team-mate.
#[derive(Clone, Copy, Debug)]
pub struct Block {
    pub pac: Pac,
    pub at: Cell,
}

/// The blocks of a turn that took the team from `before` to `after`.
pub fn find_blocks(maze: &Maze, before: &[Pac], after: &[Pac], sent: &Orders) -> Vec<Block> {
    let strides: Vec<Stride> =
        before.iter().map(|pac| Stride::of(maze, pac, sent[pac.id])).collect();
    let mut blocks = Vec::new();
    for (old, stride) in before.iter().zip(&strides) {
        let Some(&pac) = after.iter().find(|pac| pac.id == old.id) else { continue };
        let Some(at) = stride.next_after(old.cell, pac.cell) else { continue };
        let mut mates = before.iter().zip(&strides).filter(|(mate, _)| mate.id != pac.id);
        if !mates.any(|(mate, stride)| mate.cell == at || stride.cells().contains(&at)) {
            blocks.push(Block { pac, at });
        }
    }
    blocks
}
