//! The depth-first search, which drops every route whose upper bound cannot reach the best so far.

use super::bound::Bound;
use super::route::{Query, Route, SearchKind, SearchPass, StepWeights};
use crate::bot::geometry::maze_tables::{MazeTables, MAX_DEPTH};
use crate::game::cell::{Cell, CellMap};

/// One cell during a search.
#[derive(Clone, Copy)]
pub struct SearchCell {
    /// 0 while the cell is on the route.
    pub value: f64,
    /// Bit i is set if the cell may not be entered on step i.
    pub closed: u32,
}

pub struct Dfs<'a, F> {
    tables: &'a MazeTables,
    search_cells: &'a mut CellMap<SearchCell>,
    step_weights: &'a StepWeights,
    pass: SearchPass,
    bound: Bound,
    /// The cell of each step so far, beginning with the start.
    route: [Cell; MAX_DEPTH + 1],
    best: &'a mut Option<Route>,
    /// The score of `best`, where the inner loops can reach it quickly.
    to_beat: f64,
    /// Called for each walk that is tried.
    on_walk: F,
}

impl<'a, F: FnMut()> Dfs<'a, F> {
    /// The depth of `pass` is at least 1.
    pub fn new(
        tables: &'a MazeTables,
        start: Cell,
        search_cells: &'a mut CellMap<SearchCell>,
        step_weights: &'a StepWeights,
        pass: SearchPass,
        best: &'a mut Option<Route>,
        on_walk: F,
    ) -> Self {
        let bound = Bound::new(tables, start, |cell| search_cells[cell].value, step_weights, pass);
        let to_beat = best.as_ref().map_or(f64::NEG_INFINITY, |best| best.score);
        Self {
            tables,
            search_cells,
            step_weights,
            pass,
            bound,
            route: [start; MAX_DEPTH + 1],
            best,
            to_beat,
            on_walk,
        }
    }

    /// Replaces `best` with any better route that `query` allows, and leaves the cells as they were.
    pub fn run(mut self, query: Query<'_>) {
        self.extend_constrained(0, 0.0, query.starting_with, query.through);
    }

    /// Goes on from the route of `length` steps, which has yet to walk `prefix` and to pass `due`.
    fn extend_constrained(&mut self, length: usize, sum: f64, prefix: &[Cell], due: Option<Cell>) {
        let step = length + 1;
        self.leave(length, |dfs, cell| {
            let (rest, due) = (prefix.get(1..).unwrap_or_default(), due.filter(|&due| due != cell));
            if prefix.first().is_some_and(|&required| required != cell) {
                return;
            }
            if rest.is_empty() && due.is_none() {
                return dfs.follow(step, cell, sum);
            }
            let Some(sum) = dfs.enter(step, cell, sum) else { return };
            let last_step = step + due.map_or(1, |due| dfs.tables.distance(due, cell));
            if last_step <= dfs.pass.depth && dfs.may_reach_best(sum, dfs.gain(step)) {
                dfs.extend_constrained(step, sum, rest, due);
            }
        });
    }

    /// Tries every way on from the route of `length` steps, once the query is met.
    fn extend_freely(&mut self, length: usize, sum: f64) {
        let behind = (self.pass.search == SearchKind::Deep).then_some(self.route[length - 1]);
        self.leave(length, |dfs, next| {
            if Some(next) != behind {
                dfs.follow(length + 1, next, sum);
            }
        });
    }

    /// Enters `cell` on `step`, offers that route, and goes on if a longer one may be better.
    #[inline(always)]
    fn follow(&mut self, mut step: usize, mut cell: Cell, mut sum: f64) {
        while let Some(longer) = self.enter(step, cell, sum) {
            sum = longer;
            if sum * self.pass.factor >= self.to_beat {
                self.offer(step, sum * self.pass.factor);
            }
            // A longer route that gains nothing loses the tie.
            let gain = self.gain(step);
            if gain == 0.0 || !self.may_reach_best(sum, gain) {
                return;
            }
            // A corridor needs no marks in the deep search: the cells at its ends get them, and shut it.
            let (SearchKind::Deep, &[a, b]) = (self.pass.search, self.tables.maze.neighbours(cell)) else {
                return self.extend_freely(step, sum);
            };
            (step, cell) = (step + 1, if a == self.route[step - 1] { b } else { a });
        }
    }

    /// Makes `cell` the route's `step` and gives the new sum, unless it is closed then.
    fn enter(&mut self, step: usize, cell: Cell, sum: f64) -> Option<f64> {
        let SearchCell { value, closed } = self.search_cells[cell];
        self.route[step] = cell;
        (closed >> step & 1 == 0).then(|| {
            (self.on_walk)();
            sum + value * self.step_weights[step]
        })
    }

    /// Gives `each` every neighbour of the route's `step`, while that cell is marked as used.
    fn leave(&mut self, step: usize, mut each: impl FnMut(&mut Self, Cell)) {
        let here = self.route[step];
        let search_cell = self.search_cells[here];
        let closed = if self.pass.search == SearchKind::Deep { u32::MAX } else { search_cell.closed };
        self.search_cells[here] = SearchCell { value: 0.0, closed };
        for &next in self.tables.maze.neighbours(here) {
            each(self, next);
        }
        self.search_cells[here] = search_cell;
    }

    fn offer(&mut self, length: usize, score: f64) {
        let (start, cells) = (self.route[0], &self.route[1..=length]);
        if self.best.as_ref().is_none_or(|best| best.loses_to(&self.tables.maze, start, cells, score)) {
            let best = self.best.get_or_insert_default();
            cells.clone_into(&mut best.cells);
            (best.score, best.search, self.to_beat) = (score, self.pass.search, score);
        }
    }

    /// At least what the route can gain after `step`. At the full depth it is 0.
    #[inline(always)]
    fn gain(&self, step: usize) -> f64 {
        self.bound.gain(step, self.route[step], self.route[step - 1])
    }

    fn may_reach_best(&self, sum: f64, gain: f64) -> bool {
        // The bound adds its terms in another order, so it may round the other way.
        let rounding = (sum.abs() + gain) * 1e-12;
        (sum + gain + rounding) * self.pass.factor >= self.to_beat
    }
}
