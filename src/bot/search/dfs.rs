//! The depth-first search, which drops every route whose upper bound cannot reach the best so far.

use super::bound::Bound;
use super::route::{break_tie, Query, Route, SearchKind, SearchPass, StepWeights};
use crate::bot::branchless::{larger, select};
use crate::bot::evaluation::lateness::Lateness;
use crate::bot::geometry::maze_tables::{MazeTables, MAX_DEPTH};
use crate::game::cell::{Cell, CellMap};

/// Bit i stands for the exit at place i among those of a cell.
type ExitSet = u32;
const ALL_EXITS: ExitSet = ExitSet::MAX;

/// One cell during a search.
#[derive(Clone, Copy)]
pub struct SearchCell {
    /// 0 while the cell is on the route.
    pub value: f64,
    /// Bit i is set if the cell may not be entered on step i.
    pub closed: u32,
    pub is_on_route: bool,
}

/// One move, with its place among the exits of the cell that it leaves, and that of the move back.
#[derive(Clone, Copy)]
struct Way {
    to: Cell,
    exit: usize,
    back: usize,
}

pub struct Dfs<'a, F> {
    pub tables: &'a MazeTables,
    pub search_cells: &'a mut CellMap<SearchCell>,
    pub lateness: Option<&'a Lateness>,
    pub step_weights: &'a StepWeights,
    /// Its depth is at least 1.
    pub pass: SearchPass,
    pub bound: Bound<'a>,
    /// After this step, a route that turns back on a cell that it has used loses to one without
    /// that detour.
    pub waits_until: usize,
    /// The cell of each step so far, beginning with the start.
    pub route: [Cell; MAX_DEPTH + 1],
    pub best: &'a mut Option<Route>,
    /// A route whose sum stays below this cannot reach `best`.
    pub least_sum: f64,
    /// Is given each walk that is tried. The engine passes a closure that does nothing.
    pub on_walk: F,
}

impl<F: FnMut(SearchKind, &[Cell])> Dfs<'_, F> {
    /// Replaces `best` with any better route that `query` allows, and leaves the cells as they
    /// were.
    pub fn run(mut self, query: Query<'_>) {
        self.waits_until = self.waits_until.max(query.starting_with.len());
        if self.may_reach_best(0.0, self.bound.whole) {
            self.extend_constrained(0, 0.0, query.starting_with, query.through);
        }
    }

    /// Goes on from the route of `length` steps, which has yet to walk `prefix` and to pass `due`.
    fn extend_constrained(&mut self, length: usize, sum: f64, prefix: &[Cell], due: Option<Cell>) {
        let step = length + 1;
        self.leave(length, ALL_EXITS, |dfs, way| {
            let rest = prefix.get(1..).unwrap_or_default();
            let due = due.filter(|&due| due != way.to);
            if prefix.first().is_some_and(|&required| required != way.to) {
                return;
            }
            if rest.is_empty() && due.is_none() {
                // The detour may be what met the query.
                let waits_until = dfs.waits_until;
                dfs.waits_until = waits_until.max(step);
                match dfs.pass.search {
                    SearchKind::Shallow => dfs.follow_shallow(step, way, sum),
                    SearchKind::Deep => dfs.follow_deep(step, way, sum),
                }
                dfs.waits_until = waits_until;
                return;
            }
            let Some(sum) = dfs.enter(step, way.to, sum) else { return };
            let last_step = step + due.map_or(1, |due| dfs.tables.distance(due, way.to));
            let gain = larger(dfs.onward_gain(step, way), dfs.backward_gain(step, way));
            if last_step <= dfs.pass.depth && dfs.may_reach_best(sum, gain) {
                dfs.extend_constrained(step, sum, rest, due);
            }
        });
    }

    /// Takes `way` on `step`, offers that route, and goes on if a longer one may be better.
    #[inline(always)]
    fn follow_shallow(&mut self, step: usize, way: Way, sum: f64) {
        let Some(sum) = self.enter(step, way.to, sum) else { return };
        self.offer(step, sum);
        let may_turn = (step <= self.waits_until) | !self.search_cells[way.to].is_on_route;
        let back = 1 << way.back;
        let onward = select(self.may_improve(sum, self.onward_gain(step, way)), !back, 0);
        let backward =
            select(may_turn & self.may_improve(sum, self.backward_gain(step, way)), back, 0);
        let mut exits = onward | backward;
        if step < self.waits_until && exits != 0 {
            // A route may step out either way to wait, and then take the other.
            exits = ALL_EXITS;
        }
        if exits != 0 {
            self.extend_shallow(step, sum, exits);
        }
    }

    fn extend_shallow(&mut self, length: usize, sum: f64, exits: ExitSet) {
        self.leave(length, exits, |dfs, way| dfs.follow_shallow(length + 1, way, sum));
    }

    /// The same to the end of a corridor. Its cells need no marks: those at its ends get them, and
    /// shut it.
    #[inline(always)]
    fn follow_deep(&mut self, mut step: usize, mut way: Way, mut sum: f64) {
        while let Some(longer) = self.enter(step, way.to, sum) {
            sum = longer;
            self.offer(step, sum);
            if !self.may_improve(sum, self.onward_gain(step, way)) {
                return;
            }
            if self.tables.maze.neighbours(way.to).len() != 2 {
                return self.extend_deep(step, sum, way.back);
            }
            step += 1;
            way = self.way(way.to, 1 - way.back);
        }
    }

    fn extend_deep(&mut self, length: usize, sum: f64, barred: usize) {
        let here = self.route[length];
        let closed = std::mem::replace(&mut self.search_cells[here].closed, u32::MAX);
        for index in 0..self.tables.maze.neighbours(here).len() - 1 {
            self.follow_deep(length + 1, self.way(here, index + usize::from(index >= barred)), sum);
        }
        self.search_cells[here].closed = closed;
    }

    fn way(&self, from: Cell, exit: usize) -> Way {
        let maze = &self.tables.maze;
        Way {
            to: maze.padded_neighbours(from)[exit],
            exit,
            back: usize::from(maze.ways_back(from)[exit]),
        }
    }

    /// Makes `cell` the route's `step` and gives the new sum, unless it is closed then.
    #[inline(always)]
    fn enter(&mut self, step: usize, cell: Cell, sum: f64) -> Option<f64> {
        let SearchCell { value, closed, .. } = self.search_cells[cell];
        self.route[step] = cell;
        if closed >> step & 1 == 1 {
            return None;
        }
        #[cfg(not(submission))]
        (self.on_walk)(self.pass.search, &self.route[1..=step]);
        let value =
            self.lateness.map_or(value, |lateness| value + lateness.amount(cell, step, value));
        Some(sum + value * self.step_weights[step])
    }

    /// Gives `each` those `exits` from the route's `step` that exist, while that cell is marked as
    /// used.
    ///
    /// The likeliest comes first, since a good route found early prunes the others.
    #[inline(always)]
    fn leave(&mut self, step: usize, exits: ExitSet, mut each: impl FnMut(&mut Self, Way)) {
        let here = self.route[step];
        let search_cell = self.search_cells[here];
        let closed =
            if self.pass.search == SearchKind::Deep { u32::MAX } else { search_cell.closed };
        self.search_cells[here] = SearchCell { value: 0.0, closed, is_on_route: true };
        let mut exits = exits & !(ALL_EXITS << self.tables.maze.neighbours(here).len());
        let mut preferred = exits & 1 << self.bound.likeliest_exit(step, here);
        while exits != 0 {
            let exit = if preferred != 0 { preferred } else { exits }.trailing_zeros() as usize;
            exits &= !(1 << exit);
            preferred = 0;
            each(self, self.way(here, exit));
        }
        self.search_cells[here] = search_cell;
    }

    /// At least what the route can gain after taking `way` on `step`, unless it turns back there.
    #[inline(always)]
    fn onward_gain(&self, step: usize, way: Way) -> f64 {
        self.bound.without_exit(step, way.to, way.back)
    }

    /// The same if it turns back, and then leaves by another exit.
    #[inline(always)]
    fn backward_gain(&self, step: usize, way: Way) -> f64 {
        self.bound.without_exit(step + 1, self.route[step - 1], way.exit)
    }

    /// Makes the route of `length` steps the best, if it is better.
    #[inline(always)]
    fn offer(&mut self, length: usize, sum: f64) {
        if sum >= self.least_sum {
            self.challenge_best(length, sum * self.pass.factor);
        }
    }

    #[inline(never)]
    fn challenge_best(&mut self, length: usize, score: f64) {
        let to_beat = self.best.as_ref().map_or(f64::NEG_INFINITY, |best| best.score);
        if score > to_beat || score == to_beat && self.wins_tie(length) {
            let best = self.best.get_or_insert_with(Route::default);
            best.cells.clear();
            best.cells.reserve(MAX_DEPTH);
            best.cells.extend(&self.route[1..=length]);
            best.score = score;
            best.search = self.pass.search;
            self.least_sum = self.pass.least_sum(score);
        }
    }

    /// A route that both searches find with the same score counts as the deep one's, which comes
    /// last.
    fn wins_tie(&self, length: usize) -> bool {
        let Some(best) = &self.best else { return true };
        let cells = &self.route[1..=length];
        length <= best.cells.len()
            && break_tie(&self.tables.maze, self.route[0], cells, &best.cells).is_le()
    }

    /// A longer route that gains nothing loses the tie. At the full depth the gain is 0.
    fn may_improve(&self, sum: f64, gain: f64) -> bool {
        (gain > 0.0) & self.may_reach_best(sum, gain)
    }

    fn may_reach_best(&self, sum: f64, gain: f64) -> bool {
        sum + gain >= self.least_sum
    }
}
