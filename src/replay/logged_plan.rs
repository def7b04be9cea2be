//! What a bot's debug record says about one pac.

use crate::game::cell::{Cell, CellMap};
use crate::game::command::Command;
use crate::game::maze::Maze;
use crate::game::pac::PacId;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct LoggedPlan {
    pub pac: PacId,
    pub command: Option<Command>,
    /// The cells after the pac's own.
    pub route: Option<Vec<Cell>>,
    pub score: Option<f64>,
    /// Named terms, which add up to the value map.
    pub heat: Vec<(String, Heat)>,
    /// The bot's own words on this decision.
    pub note: Option<String>,
    /// What the bot considered and turned down, in its own order.
    pub alternatives: Vec<Alternative>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Alternative {
    pub command: Option<Command>,
    pub route: Option<Vec<Cell>>,
    pub score: Option<f64>,
    pub note: Option<String>,
}

/// One term of a value map. Only the cells where it is not 0 take memory.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Heat {
    cells: Box<[Cell]>,
    values: Box<[f64]>,
}

impl Heat {
    /// Of two values for one cell, the later counts.
    pub fn new(mut entries: Vec<(Cell, f64)>) -> Self {
        entries.reverse();
        entries.sort_by_key(|&(cell, _)| cell);
        entries.dedup_by_key(|&mut (cell, _)| cell);
        entries.retain(|&(_, value)| value != 0.0);
        let (cells, values): (Vec<_>, Vec<_>) = entries.into_iter().unzip();
        Self { cells: cells.into(), values: values.into() }
    }

    /// The cells where it is not 0, in row order.
    pub fn entries(&self) -> impl ExactSizeIterator<Item = (Cell, f64)> + '_ {
        self.cells.iter().copied().zip(self.values.iter().copied())
    }

    pub fn to_map(&self, maze: &Maze) -> CellMap<f64> {
        let mut map = maze.filled(0.0);
        for (cell, value) in self.entries() {
            map[cell] = value;
        }
        map
    }
}
