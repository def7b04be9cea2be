//! The search at its plainest, with no pruning.
//!
//! The engine never uses it. Tests hold the real search to its results, and the benchmark to its
//! speed.

use super::problem::SearchProblem;
use super::route::{break_tie, Route, SearchKind, SearchPass};
use crate::bot::geometry::maze_tables::MazeTables;
use crate::game::cell::{Cell, CellMap};
use crate::game::maze::Maze;

/// What [`SearchProblem::best_route`] must return.
pub fn best_route(tables: &MazeTables, problem: &SearchProblem) -> Route {
    let mut best = Route::default();
    for search in [SearchKind::Deep, SearchKind::Shallow] {
        for_each_walk(tables, problem, search, |cells, score| {
            let is_better = score > best.score
                || score == best.score
                    && break_tie(&tables.maze, problem.start, cells, &best.cells).is_lt();
            if is_better {
                best = Route { cells: cells.to_vec(), score, search };
            }
        });
    }
    best
}

/// How many walks `search` has to choose from.
pub fn walk_count(tables: &MazeTables, problem: &SearchProblem, search: SearchKind) -> usize {
    let mut count = 0;
    for_each_walk(tables, problem, search, |_, _| count += 1);
    count
}

/// Gives `each` every walk of one step or more that `search` may take, with its score.
pub fn for_each_walk(
    tables: &MazeTables,
    problem: &SearchProblem,
    search: SearchKind,
    mut each: impl FnMut(&[Cell], f64),
) {
    let maze = &*tables.maze;
    let mut closed = maze.filled(0);
    for barrier in &problem.barriers {
        closed[barrier.cell] |= barrier.steps();
    }
    let mut visited = maze.filled(false);
    visited[problem.start] = true;
    let pass = problem.pass(search);
    let mut walk = Walk { maze, problem, pass, closed, visited, cells: Vec::new() };
    walk.extend(problem.start, 0.0, &mut each);
}

struct Walk<'a> {
    maze: &'a Maze,
    problem: &'a SearchProblem,
    pass: SearchPass,
    closed: CellMap<u32>,
    visited: CellMap<bool>,
    cells: Vec<Cell>,
}

impl Walk<'_> {
    fn extend(&mut self, here: Cell, sum: f64, each: &mut impl FnMut(&[Cell], f64)) {
        let step = self.cells.len() + 1;
        if step > self.pass.depth {
            return;
        }
        for &next in self.maze.neighbours(here) {
            let is_revisit = self.visited[next];
            let is_closed = self.closed[next] >> step & 1 == 1;
            if is_closed || is_revisit && self.pass.search == SearchKind::Deep {
                continue;
            }
            let value = if is_revisit {
                0.0
            } else {
                self.problem.values.total()[next] + self.problem.late_amount(next, step)
            };
            let sum = sum + value * self.problem.step_weights[step];
            self.visited[next] = true;
            self.cells.push(next);
            each(&self.cells, sum * self.pass.factor);
            self.extend(next, sum, each);
            self.cells.pop();
            self.visited[next] = is_revisit;
        }
    }
}
