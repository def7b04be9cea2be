//! Cells that a route may not enter on certain steps, and why.

use super::atlas::MAX_DEPTH;
use super::memory::Memory;
use super::params::Params;
use super::plan::Decision;
use crate::game::cell::Cell;
use crate::game::pac::{Pac, PacId};

/// One cell, closed from `first_step` to `last_step`. Steps count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Barrier {
    pub cell: Cell,
    pub first_step: usize,
    pub last_step: usize,
    pub reason: Reason,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    ReservedBy(PacId),
    /// The pac has given up a duel over this cell.
    LeftDuel,
}

impl Barrier {
    /// The closed steps as a mask, with bit i for step i.
    pub fn steps(&self) -> u32 {
        (u32::MAX << self.first_step) & (u32::MAX >> (31 - self.last_step))
    }
}

/// The barriers that `pac` faces, given what the `earlier` pacs have decided this turn.
pub fn barriers(memory: &Memory, pac: &Pac, earlier: &[Decision], params: &Params) -> Vec<Barrier> {
    let last_step = params.reserve_steps;
    let mut barriers = Vec::new();
    for mate in earlier {
        let reason = Reason::ReservedBy(mate.pac.id);
        let walk = std::iter::once(&mate.pac.cell).chain(mate.intended_walk()).take(last_step + 1);
        barriers.extend(walk.enumerate().map(|(first_step, &cell)| Barrier {
            cell,
            first_step,
            last_step,
            reason,
        }));
    }
    if let Some(cell) = memory.duels[pac.id].and_then(|duel| duel.keep_off()) {
        barriers.push(Barrier { cell, first_step: 1, last_step: MAX_DEPTH, reason: Reason::LeftDuel });
    }
    barriers
}
