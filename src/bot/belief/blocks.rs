//! Notices which of our pacs were blocked by an enemy, and follows each stand-off from turn to
//! turn.

use super::memory::Memory;
use crate::bot::weights::Weights;
use crate::game::cell::{Cell, MAX_CELLS};
use crate::game::command::{Command, Orders};
use crate::game::maze::Maze;
use crate::game::pac::{Pac, PerPac};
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
    let block = |(old, stride): (&Pac, &Stride)| {
        let pac = *after.iter().find(|pac| pac.id == old.id)?;
        let at = stride.next_after(old.cell, pac.cell)?;
        let mut mates = before.iter().zip(&strides).filter(|(mate, _)| mate.id != pac.id);
        let mate_explains =
            mates.any(|(mate, stride)| mate.cell == at || stride.cells().contains(&at));
        (!mate_explains).then_some(Block { pac, at })
    };
    before.iter().zip(&strides).filter_map(block).collect()
}

/// Each pac's duel after a turn with these `blocks`.
pub fn follow_duels(
    memory: &Memory,
    blocks: &[Block],
    sent: &Orders,
    weights: &Weights,
) -> PerPac<Option<Duel>> {
    let mut duels = PerPac::default();
    for pac in memory.pacs.iter().filter(|_| weights.duel) {
        let blocked_at = blocks.iter().find(|block| block.pac.id == pac.id).map(|block| block.at);
        duels[pac.id] = next_duel(memory, pac, sent[pac.id], blocked_at, weights);
    }
    duels
}

fn next_duel(
    memory: &Memory,
    pac: &Pac,
    sent: Command,
    blocked_at: Option<Cell>,
    weights: &Weights,
) -> Option<Duel> {
    let face = |contested, blocked_turns| {
        let phase = if blocked_turns < patience(memory, pac, blocked_turns, weights) {
            Phase::Facing { blocked_turns }
        } else {
            Phase::Leaving { turns_left: weights.duel_keep_off }
        };
        Some(Duel { contested, phase })
    };
    let Some(Duel { contested, phase }) = memory.duels[pac.id] else { return face(blocked_at?, 1) };
    let is_occupied = memory.enemies_in_sight().any(|enemy| enemy.cell == contested);
    match (phase, blocked_at) {
        (Phase::Facing { blocked_turns }, Some(cell)) => face(cell, blocked_turns + 1),
        (_, Some(cell)) => face(cell, 1),
        (Phase::Facing { .. }, None) if pac.cell == contested => {
            Some(Duel { contested, phase: Phase::Advanced })
        }
        (Phase::Facing { blocked_turns }, None) if sent == Command::Wait && is_occupied => {
            face(contested, blocked_turns + 1)
        }
        (Phase::Facing { blocked_turns }, None)
            if weights.duel_counts_pauses && !matches!(sent, Command::Move(_)) =>
        {
            face(contested, blocked_turns + 1)
        }
        (Phase::Leaving { turns_left }, None) if turns_left > 1 => {
            Some(Duel { contested, phase: Phase::Leaving { turns_left: turns_left - 1 } })
        }
        _ => None,
    }
}

/// The length at which `pac` leaves its duel. The jitter is a hash of its cell and of the turn of
/// the start.
fn patience(memory: &Memory, pac: &Pac, blocked_turns: usize, weights: &Weights) -> usize {
    let began = memory.next_turn().number().saturating_sub(blocked_turns);
    let hash =
        ((pac.cell.index() + MAX_CELLS * began) as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 40;
    weights.duel_patience + hash as usize % (weights.duel_jitter + 1)
}
