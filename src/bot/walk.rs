//! One depth-first search in progress.

use super::atlas::{Atlas, MAX_DEPTH};
use super::bound::Bound;
use super::route::{Query, Route, Search, StepWeights, Sweep};
use crate::game::cell::{Cell, CellMap};

/// One cell during a search.
#[derive(Clone, Copy)]
pub struct Square {
    /// 0 while the cell is on the route.
    pub value: f64,
    /// Bit i is set if the cell may not be entered on step i.
    pub closed: u32,
}

pub struct Walk<'a> {
    atlas: &'a Atlas,
    squares: &'a mut CellMap<Square>,
    step_weights: &'a StepWeights,
    sweep: Sweep,
    bound: Bound,
    /// The cell of each step so far, beginning with the start.
    route: [Cell; MAX_DEPTH + 1],
    best: &'a mut Option<Route>,
    /// The score of `best`, where the inner loops can reach it quickly.
    to_beat: f64,
}

impl<'a> Walk<'a> {
    /// The depth of `sweep` is at least 1.
    pub fn new(
        atlas: &'a Atlas,
        start: Cell,
        squares: &'a mut CellMap<Square>,
        step_weights: &'a StepWeights,
        sweep: Sweep,
        best: &'a mut Option<Route>,
    ) -> Self {
        let bound = Bound::new(atlas, start, |cell| squares[cell].value, step_weights, sweep);
        let to_beat = best.as_ref().map_or(f64::NEG_INFINITY, |best| best.score);
        Self { atlas, squares, step_weights, sweep, bound, route: [start; MAX_DEPTH + 1], best, to_beat }
    }

    /// Replaces `best` with any better route that `query` allows, and leaves the squares as they were.
    pub fn run(mut self, query: Query<'_>) {
        self.comply(0, 0.0, query.starting_with, query.through);
    }

    /// Goes on from the route of `length` steps, which has yet to walk `prefix` and to pass `due`.
    fn comply(&mut self, length: usize, sum: f64, prefix: &[Cell], due: Option<Cell>) {
        let step = length + 1;
        self.leave(length, |walk, cell| {
            let (rest, due) = (prefix.get(1..).unwrap_or_default(), due.filter(|&due| due != cell));
            if prefix.first().is_some_and(|&required| required != cell) {
                return;
            }
            if rest.is_empty() && due.is_none() {
                return walk.follow(step, cell, sum);
            }
            let Some(sum) = walk.enter(step, cell, sum) else { return };
            let last_step = step + due.map_or(1, |due| walk.atlas.distance(due, cell));
            if last_step <= walk.sweep.depth && walk.may_reach_best(sum, walk.gain(step)) {
                walk.comply(step, sum, rest, due);
            }
        });
    }

    /// Tries every way on from the route of `length` steps, with nothing left to comply with.
    fn roam(&mut self, length: usize, sum: f64) {
        let behind = (self.sweep.search == Search::Deep).then_some(self.route[length - 1]);
        self.leave(length, |walk, next| {
            if Some(next) != behind {
                walk.follow(length + 1, next, sum);
            }
        });
    }

    /// Enters `cell` on `step`, offers that route, and goes on if a longer one may be better.
    #[inline(always)]
    fn follow(&mut self, mut step: usize, mut cell: Cell, mut sum: f64) {
        while let Some(longer) = self.enter(step, cell, sum) {
            sum = longer;
            if sum * self.sweep.factor >= self.to_beat {
                self.offer(step, sum * self.sweep.factor);
            }
            // A longer route that gains nothing loses the tie.
            let gain = self.gain(step);
            if gain == 0.0 || !self.may_reach_best(sum, gain) {
                return;
            }
            // A corridor needs no marks in the deep search: the cells at its ends get them, and shut it.
            let (Search::Deep, &[a, b]) = (self.sweep.search, self.atlas.maze.neighbours(cell)) else {
                return self.roam(step, sum);
            };
            (step, cell) = (step + 1, if a == self.route[step - 1] { b } else { a });
        }
    }

    /// Makes `cell` the route's `step` and gives the new sum, unless it is closed then.
    fn enter(&mut self, step: usize, cell: Cell, sum: f64) -> Option<f64> {
        let Square { value, closed } = self.squares[cell];
        self.route[step] = cell;
        (closed >> step & 1 == 0).then(|| sum + value * self.step_weights[step])
    }

    /// Gives `each` every neighbour of the route's `step`, while that cell is marked as used.
    fn leave(&mut self, step: usize, mut each: impl FnMut(&mut Self, Cell)) {
        let here = self.route[step];
        let square = self.squares[here];
        let closed = if self.sweep.search == Search::Deep { u32::MAX } else { square.closed };
        self.squares[here] = Square { value: 0.0, closed };
        for &next in self.atlas.maze.neighbours(here) {
            each(self, next);
        }
        self.squares[here] = square;
    }

    fn offer(&mut self, length: usize, score: f64) {
        let (start, cells) = (self.route[0], &self.route[1..=length]);
        if self.best.as_ref().is_none_or(|best| best.loses_to(&self.atlas.maze, start, cells, score)) {
            let best = self.best.get_or_insert_default();
            cells.clone_into(&mut best.cells);
            (best.score, best.search, self.to_beat) = (score, self.sweep.search, score);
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
        (sum + gain + rounding) * self.sweep.factor >= self.to_beat
    }
}
