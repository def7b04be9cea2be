//! The search at its plainest, with no pruning.
//!
//! The engine never uses it. Tests hold the real search to its results, and the benchmark to its speed.

use super::atlas::Atlas;
use super::route::{Route, Search, Sweep};
use super::search::Context;
use crate::game::cell::{Cell, CellMap};
use crate::game::maze::Maze;

/// What [`Context::best_route`] must return.
pub fn best_route(atlas: &Atlas, context: &Context) -> Route {
    let maze = &*atlas.maze;
    let mut closed = maze.filled(0);
    for barrier in &context.barriers {
        closed[barrier.cell] |= barrier.steps();
    }
    let mut visited = maze.filled(false);
    visited[context.start] = true;
    let mut walk = Walk { maze, context, closed, visited, cells: Vec::new(), best: Route::default() };
    for search in [Search::Deep, Search::Shallow] {
        walk.visit(context.sweep(search), context.start, 0.0);
    }
    walk.best
}

struct Walk<'a> {
    maze: &'a Maze,
    context: &'a Context,
    closed: CellMap<u32>,
    visited: CellMap<bool>,
    cells: Vec<Cell>,
    best: Route,
}

impl Walk<'_> {
    fn visit(&mut self, sweep: Sweep, here: Cell, sum: f64) {
        let score = sum * sweep.factor;
        if score >= self.best.score && self.best.loses_to(self.maze, self.context.start, &self.cells, score) {
            self.best = Route { cells: self.cells.clone(), score, search: sweep.search };
        }
        let step = self.cells.len() + 1;
        if step > sweep.depth {
            return;
        }
        for &next in self.maze.neighbours(here) {
            let is_revisit = self.visited[next];
            if self.closed[next] >> step & 1 == 1 || is_revisit && sweep.search == Search::Deep {
                continue;
            }
            let value = if is_revisit { 0.0 } else { self.context.values.total()[next] };
            self.visited[next] = true;
            self.cells.push(next);
            self.visit(sweep, next, sum + value * self.context.step_weights[step]);
            self.cells.pop();
            self.visited[next] = is_revisit;
        }
    }
}
