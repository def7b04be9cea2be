//! Follows each stand-off with an enemy from turn to turn.

use super::blocks::{Block, Duel, Phase};
use super::memory::Memory;
use crate::bot::weights::Weights;
use crate::game::cell::{Cell, MAX_CELLS};
use crate::game::command::{Command, Orders};
use crate::game::pac::{Pac, PerPac};

/// Each pac's duel after a turn with these `blocks`.
pub fn follow_duels(
    memory: &Memory,
    blocks: &[Block],
    sent: &Orders,
    weights: &Weights,
) -> PerPac<Option<Duel>> {
    let mut duels = PerPac::default();
    if !weights.duel {
        return duels;
    }
    for pac in &memory.pacs {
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
    let face = |contested, turns| Some(facing(memory, pac, contested, turns, weights));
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

/// The duel of a pac that has been blocked for so many turns, and may have had enough.
fn facing(
    memory: &Memory,
    pac: &Pac,
    contested: Cell,
    blocked_turns: usize,
    weights: &Weights,
) -> Duel {
    let phase = if blocked_turns < patience(memory, pac, blocked_turns, weights) {
        Phase::Facing { blocked_turns }
    } else {
        Phase::Leaving { turns_left: weights.duel_keep_off }
    };
    Duel { contested, phase }
}

/// The length at which `pac` leaves its duel. The jitter is a hash of its cell and of the turn of
/// the start.
fn patience(memory: &Memory, pac: &Pac, blocked_turns: usize, weights: &Weights) -> usize {
    let began = memory.next_turn().number().saturating_sub(blocked_turns);
    let place_and_time = (pac.cell.index() + MAX_CELLS * began) as u64;
    let hash = place_and_time.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 40;
    weights.duel_patience + hash as usize % (weights.duel_jitter + 1)
}
