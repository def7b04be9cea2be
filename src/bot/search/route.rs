//! A route, the two searches that find one, and the order among routes.

use std::cmp::Ordering;

use crate::bot::geometry::maze_tables::MAX_DEPTH;
use crate::game::cell::Cell;
use crate::game::maze::Maze;

/// The weight of each step, by its number; steps count from 1.
pub type StepWeights = [f64; MAX_DEPTH + 1];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum SearchKind {
    /// May revisit cells, so it can come back out of a dead end.
    #[default]
    Shallow,
    /// Never revisits a cell, which lets it look further.
    Deep,
}

/// The settings of one search.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SearchPass {
    pub search: SearchKind,
    pub depth: usize,
    /// Scores are multiplied by this, so that the deep search does not win by length alone.
    pub factor: f64,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Route {
    /// The cells after the pac's own.
    pub cells: Vec<Cell>,
    pub score: f64,
    /// The search that found it.
    pub search: SearchKind,
}

/// Which routes a search considers. The default is all of them.
#[derive(Clone, Copy, Debug, Default)]
pub struct Query<'a> {
    pub starting_with: &'a [Cell],
    pub through: Option<Cell>,
    pub only: Option<SearchKind>,
}

impl Route {
    /// Whether a route over `cells` from `start` with `score` is better than this one.
    ///
    /// Ties go to the shorter route, then to direction order.
    pub fn loses_to(&self, maze: &Maze, start: Cell, cells: &[Cell], score: f64) -> bool {
        let order = score.partial_cmp(&self.score).unwrap_or(Ordering::Less);
        let order = order.then(self.cells.len().cmp(&cells.len()));
        let by_direction = || {
            let shared = self.cells.iter().zip(cells).take_while(|(ours, theirs)| ours == theirs).count();
            let fork = cells[..shared].last().copied().unwrap_or(start);
            let exit = |cells: &[Cell]| {
                maze.neighbours(fork).iter().position(|next| cells.get(shared) == Some(next))
            };
            exit(&self.cells).cmp(&exit(cells))
        };
        order.then_with(by_direction) == Ordering::Greater
    }
}
