//! Cells that a route may not enter on certain steps, and why.

use crate::game::cell::Cell;
use crate::game::pac::PacId;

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
    #[cfg(not(submission))]
    pub fn closes(&self, cell: Cell, step: usize) -> bool {
        self.cell == cell && (self.first_step..=self.last_step).contains(&step)
    }

    /// The closed steps as a mask, with bit i for step i.
    pub fn steps(&self) -> u32 {
        (u32::MAX << self.first_step) & (u32::MAX >> (31 - self.last_step))
    }
}
