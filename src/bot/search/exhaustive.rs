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
    try_every_walk(tables, problem).best
}

/// How many walks the two searches have to choose from.
pub fn walk_count(tables: &MazeTables, problem: &SearchProblem) -> usize {
    try_every_walk(tables, problem).count
}

fn try_every_walk<'a>(tables: &'a MazeTables, problem: &'a SearchProblem) -> Walk<'a> {
    let maze = &*tables.maze;
    let mut closed = maze.filled(0);
    for barrier in &problem.barriers {
        closed[barrier.cell] |= barrier.steps();
    }
    let mut visited = maze.filled(false);
    visited[problem.start] = true;
    let mut walk = Walk {
        maze,
        problem,
        closed,
        visited,
        cells: Vec::new(),
        best: Route::default(),
        count: 0,
    };
    for search in [SearchKind::Deep, SearchKind::Shallow] {
        walk.visit(problem.pass(search), problem.start, 0.0);
    }
    walk
}

struct Walk<'a> {
    maze: &'a Maze,
    problem: &'a SearchProblem,
    closed: CellMap<u32>,
    visited: CellMap<bool>,
    cells: Vec<Cell>,
    best: Route,
    count: usize,
}

impl Walk<'_> {
    fn visit(&mut self, pass: SearchPass, here: Cell, sum: f64) {
        let score = sum * pass.factor;
        let wins_tie =
            || break_tie(self.maze, self.problem.start, &self.cells, &self.best.cells).is_lt();
        if score > self.best.score || score == self.best.score && wins_tie() {
            self.best = Route { cells: self.cells.clone(), score, search: pass.search };
        }
        let step = self.cells.len() + 1;
        if step > pass.depth {
            return;
        }
        for &next in self.maze.neighbours(here) {
            let is_revisit = self.visited[next];
            if self.closed[next] >> step & 1 == 1 || is_revisit && pass.search == SearchKind::Deep {
                continue;
            }
            let value = if is_revisit {
                0.0
            } else {
                self.problem.values.total()[next] + self.problem.late_amount(next, step)
            };
            self.visited[next] = true;
            self.count += 1;
            self.cells.push(next);
            self.visit(pass, next, sum + value * self.problem.step_weights[step]);
            self.cells.pop();
            self.visited[next] = is_revisit;
        }
    }
}
