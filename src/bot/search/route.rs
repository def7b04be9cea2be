//! A route, the two searches that find one, and the order among routes.

use std::cmp::Ordering;

use crate::bot::geometry::maze_tables::MAX_DEPTH;
use crate::game::cell::Cell;
use crate::game::command::Command;
use crate::game::maze::Maze;
use crate::game::pac::Pac;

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

impl SearchPass {
    /// A little less than the sum of a route with this `score`, since a bound may round the other
    /// way.
    pub fn least_sum(self, score: f64) -> f64 {
        (score - score.abs() * 1e-12) / self.factor
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Route {
    /// The cells after the pac's own.
    pub cells: Vec<Cell>,
    pub score: f64,
    /// The search that found it.
    pub search: SearchKind,
}

impl Route {
    /// The command that starts `pac` on this route. With no route, it waits.
    pub fn command(&self, maze: &Maze, pac: &Pac) -> Command {
        let target = match self.cells[..] {
            [] => return Command::Wait,
            // A MOVE to the pac's own cell would not move it at all.
            [_, second, ..] if pac.is_fast() && second != pac.cell => second,
            [first, ..] => first,
        };
        Command::Move(maze.pos(target))
    }
}

/// Which routes a search considers. The default is all of them.
#[derive(Clone, Copy, Debug, Default)]
pub struct Query<'a> {
    pub starting_with: &'a [Cell],
    pub through: Option<Cell>,
    pub only: Option<SearchKind>,
}

/// The order of two routes from `start` with the same score, the better first: the shorter, then by
/// direction.
pub fn break_tie(maze: &Maze, start: Cell, one: &[Cell], other: &[Cell]) -> Ordering {
    one.len().cmp(&other.len()).then_with(|| {
        let shared = one.iter().zip(other).take_while(|(a, b)| a == b).count();
        let fork = one[..shared].last().copied().unwrap_or(start);
        let exits = maze.neighbours(fork);
        let exit = |cells: &[Cell]| exits.iter().position(|next| cells.get(shared) == Some(next));
        exit(one).cmp(&exit(other))
    })
}
