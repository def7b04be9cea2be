//! Shares the super pellets out among the team.

use super::memory::Memory;
use crate::game::cell::Cell;
use crate::game::pac::PacId;

/// A super pellet and the pac that is to take it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Errand {
    pub cell: Cell,
    pub pac: PacId,
}

/// Gives each super pellet in turn to the pac that would have walked least on reaching it.
pub fn assign(memory: &Memory) -> Vec<Errand> {
    let mut tours: Vec<(PacId, Cell, usize)> = memory.pacs.iter().map(|pac| (pac.id, pac.cell, 0)).collect();
    let assign_one = |&cell: &Cell| {
        let length =
            |&(_, cursor, walked): &(PacId, Cell, usize)| walked + memory.atlas.distance(cursor, cell);
        let tour = tours.iter_mut().min_by_key(|tour| length(tour))?;
        *tour = (tour.0, cell, length(tour));
        Some(Errand { cell, pac: tour.0 })
    };
    memory.supers.iter().filter_map(assign_one).collect()
}
