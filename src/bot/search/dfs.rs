//! The depth-first search, which drops every route whose upper bound cannot reach the best so far.

use super::bound::Bound;
use super::route::{Query, Route, SearchKind, SearchPass, StepWeights};
use crate::bot::evaluation::lateness::Lateness;
use crate::bot::geometry::maze_tables::{MazeTables, MAX_DEPTH};
use crate::game::cell::{Cell, CellMap};

/// One cell during a search.
#[derive(Clone, Copy)]
pub struct SearchCell {
    /// 0 while the cell is on the route.
    pub value: f64,
    /// Bit i is set if the cell may not be entered on step i.
    pub closed: u32,
    pub is_on_route: bool,
}

pub struct Dfs<'a, F> {
    pub tables: &'a MazeTables,
    pub search_cells: &'a mut CellMap<SearchCell>,
    pub lateness: Option<&'a Lateness>,
    pub step_weights: &'a StepWeights,
    /// Its depth is at least 1.
    pub pass: SearchPass,
    pub bound: &'a Bound,
    /// After this step, a route that turns back on a cell that it has used loses to one without that detour.
    pub waits_until: usize,
    /// The cell of each step so far, beginning with the start.
    pub route: [Cell; MAX_DEPTH + 1],
    pub best: &'a mut Option<Route>,
    /// The score of `best`, where the inner loops can reach it quickly.
    pub to_beat: f64,
    /// Called for each walk that is tried.
    pub on_walk: F,
}

impl<F: FnMut()> Dfs<'_, F> {
    /// Replaces `best` with any better route that `query` allows, and leaves the cells as they were.
    pub fn run(mut self, query: Query<'_>) {
        self.waits_until = self.waits_until.max(query.starting_with.len());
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
                // The detour may be what met the query.
                let waits_until = dfs.waits_until;
                dfs.waits_until = waits_until.max(step);
                dfs.follow(step, cell, sum);
                dfs.waits_until = waits_until;
                return;
            }
            let Some(sum) = dfs.enter(step, cell, sum) else { return };
            let last_step = step + due.map_or(1, |due| dfs.tables.distance(due, cell));
            let gain = dfs.bound.any_way(step, cell, dfs.route[length]);
            if last_step <= dfs.pass.depth && dfs.may_reach_best(sum, gain) {
                dfs.extend_constrained(step, sum, rest, due);
            }
        });
    }

    /// Enters `cell` on `step`, offers that route, and goes on if a longer one may be better.
    #[inline(always)]
    fn follow(&mut self, mut step: usize, mut cell: Cell, mut sum: f64) {
        while let Some(longer) = self.enter(step, cell, sum) {
            sum = longer;
            let (previous, is_deep) = (self.route[step - 1], self.pass.search == SearchKind::Deep);
            let may_turn = !is_deep && (step <= self.waits_until || !self.search_cells[cell].is_on_route);
            let gain = match may_turn {
                true => self.bound.any_way(step, cell, previous),
                false => self.bound.onward(step, cell, previous),
            };
            if sum * self.pass.factor >= self.to_beat {
                self.offer(step, sum * self.pass.factor);
            }
            // A longer route that gains nothing loses the tie. At the full depth the gain is 0.
            if gain == 0.0 || !self.may_reach_best(sum, gain) {
                return;
            }
            // A corridor needs no marks in the deep search: the cells at its ends get them, and shut it.
            let (true, &[a, b]) = (is_deep, self.tables.maze.neighbours(cell)) else {
                return self.extend_freely(step, sum, may_turn);
            };
            (step, cell) = (step + 1, if a == previous { b } else { a });
        }
    }

    /// Tries every way on from the route of `length` steps, once the query is met.
    fn extend_freely(&mut self, length: usize, sum: f64, may_turn: bool) {
        let behind = self.route[length - 1];
        self.leave(length, |dfs, next| {
            if may_turn || next != behind {
                dfs.follow(length + 1, next, sum);
            }
        });
    }

    /// Makes `cell` the route's `step` and gives the new sum, unless it is closed then.
    #[inline(always)]
    fn enter(&mut self, step: usize, cell: Cell, sum: f64) -> Option<f64> {
        let SearchCell { value, closed, .. } = self.search_cells[cell];
        self.route[step] = cell;
        (closed >> step & 1 == 0).then(|| {
            (self.on_walk)();
            let value = self.lateness.map_or(value, |lateness| value + lateness.amount(cell, step, value));
            sum + value * self.step_weights[step]
        })
    }

    /// Gives `each` every neighbour of the route's `step`, while that cell is marked as used.
    ///
    /// In the shallow search the likeliest comes first, since a good route found early prunes the others.
    fn leave(&mut self, step: usize, mut each: impl FnMut(&mut Self, Cell)) {
        let here = self.route[step];
        let search_cell = self.search_cells[here];
        let closed = if self.pass.search == SearchKind::Deep { u32::MAX } else { search_cell.closed };
        self.search_cells[here] = SearchCell { value: 0.0, closed, is_on_route: true };
        let (mut exits, count) =
            (self.tables.maze.padded_neighbours(here), self.tables.maze.neighbours(here).len());
        if self.pass.search == SearchKind::Shallow {
            let likeliest = self.bound.likeliest_way(step, here);
            let first = exits[..count].iter().position(|&next| next == likeliest);
            exits.swap(0, first.unwrap_or(0));
        }
        for &next in &exits[..count] {
            each(self, next);
        }
        self.search_cells[here] = search_cell;
    }

    fn offer(&mut self, length: usize, score: f64) {
        let (start, cells) = (self.route[0], &self.route[1..=length]);
        let loses = |best: &Route| best.loses_to(&self.tables.maze, start, cells, score);
        if score > self.to_beat || self.best.as_ref().is_none_or(loses) {
            let best = self.best.get_or_insert_default();
            if best.cells.capacity() == 0 {
                best.cells.reserve(MAX_DEPTH);
            }
            cells.clone_into(&mut best.cells);
            (best.score, best.search, self.to_beat) = (score, self.pass.search, score);
        }
    }

    fn may_reach_best(&self, sum: f64, gain: f64) -> bool {
        // The bound adds its terms in another order, so it may round the other way.
        let rounding = (sum.abs() + gain) * 1e-12;
        (sum + gain + rounding) * self.pass.factor >= self.to_beat
    }
}
