//! The two depth-first searches for a pac's best route over its value map.
//!
//! A route's score is the sum of each cell's value times the weight of its step. A cell counts once, and
//! the pac's own cell not at all. Every prefix is a route, and standing still scores 0.

use std::cmp::Ordering;

use super::atlas::{Atlas, MAX_DEPTH};
use super::barrier::Barrier;
use super::bound::Bound;
use super::pace::StepWeights;
use super::params::Params;
use super::value::ValueMap;
use crate::game::cell::{Cell, CellMap};
use crate::game::maze::Maze;

/// Everything that a search depends on. A decision keeps it, so that it can be searched again.
#[derive(Clone, Debug, PartialEq)]
pub struct Context {
    pub start: Cell,
    pub values: ValueMap,
    pub barriers: Vec<Barrier>,
    /// The weight of each step, by its number; steps count from 1.
    pub step_weights: StepWeights,
    sweeps: [Sweep; 2],
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Search {
    /// May revisit cells, so it can come back out of a dead end.
    #[default]
    Shallow,
    /// Never revisits a cell, which lets it look further.
    Deep,
}

/// The settings of one search.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sweep {
    pub search: Search,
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
    pub search: Search,
}

/// Which routes a search considers. The default is all of them.
#[derive(Clone, Copy, Debug, Default)]
pub struct Query<'a> {
    pub starting_with: &'a [Cell],
    pub through: Option<Cell>,
    pub only: Option<Search>,
}

impl Context {
    /// The context of a pac that takes one step a turn.
    #[cfg(not(submission))]
    pub fn new(
        atlas: &Atlas,
        start: Cell,
        values: ValueMap,
        barriers: Vec<Barrier>,
        params: &Params,
    ) -> Self {
        Self::weighted(atlas, start, values, barriers, super::pace::step_weights(None, params), params)
    }

    pub fn weighted(
        atlas: &Atlas,
        start: Cell,
        values: ValueMap,
        barriers: Vec<Barrier>,
        step_weights: StepWeights,
        params: &Params,
    ) -> Self {
        // Work is bounded before the search starts, so that better pruning can never change a result.
        let affordable = |depth: usize, may_revisit| {
            let fits = |&depth: &usize| {
                atlas.walk_count(start, depth, may_revisit) <= 1e3 * params.walk_budget as f64
            };
            (0..=depth).rev().find(fits).unwrap_or(0)
        };
        let (shallow, deep) = (affordable(params.shallow_depth, true), affordable(params.deep_depth, false));
        let total_weight = |depth| step_weights[..=depth].iter().sum::<f64>();
        let factor = if shallow > 0 && total_weight(deep) > 0.0 {
            total_weight(shallow) / total_weight(deep)
        } else {
            1.0
        };
        let sweeps = [
            Sweep { search: Search::Shallow, depth: shallow, factor: 1.0 },
            Sweep { search: Search::Deep, depth: deep, factor },
        ];
        Self { start, values, barriers, step_weights, sweeps }
    }

    pub fn sweep(&self, search: Search) -> Sweep {
        self.sweeps[search as usize]
    }

    /// The best route of all, which is empty if none scores more than 0.
    pub fn best_route(&self, atlas: &Atlas) -> Route {
        self.search(atlas, Query::default()).unwrap_or_default()
    }

    /// The best of the routes that `query` asks for, whatever it scores.
    pub fn search(&self, atlas: &Atlas, query: Query<'_>) -> Option<Route> {
        let may_stand = query.starting_with.is_empty() && query.through.is_none();
        let mut best = may_stand.then(Route::default);
        let mut squares: CellMap<Square> =
            self.values.total().iter().map(|&value| Square { value, closed: 0 }).collect();
        squares[self.start].value = 0.0;
        for barrier in &self.barriers {
            squares[barrier.cell].closed |= barrier.steps();
        }
        // The deep search is the cheaper one, and its result prunes the other.
        for search in [Search::Deep, Search::Shallow] {
            let sweep = self.sweep(search);
            if query.only.is_none_or(|only| only == search) {
                let bound = Bound::if_worthwhile(atlas, self, sweep);
                let route = [self.start; MAX_DEPTH + 1];
                let mut walk = Walk {
                    atlas,
                    context: self,
                    sweep,
                    query,
                    bound,
                    squares: &mut squares,
                    route,
                    best: &mut best,
                };
                walk.begin();
            }
        }
        best
    }
}

impl Route {
    /// Whether a route over `cells` from `start` with `score` is better than this one.
    ///
    /// Ties go to the shorter route, then to direction order.
    pub fn loses_to(&self, maze: &Maze, start: Cell, cells: &[Cell], score: f64) -> bool {
        let order = score.partial_cmp(&self.score).unwrap_or(Ordering::Less);
        let order = order.then(self.cells.len().cmp(&cells.len()));
        let by_direction = || maze.directions(start, &self.cells).cmp(maze.directions(start, cells));
        order.then_with(by_direction) == Ordering::Greater
    }
}

/// One cell during a search.
#[derive(Clone, Copy)]
struct Square {
    /// 0 while the cell is on the route.
    value: f64,
    /// Bit i is set if the cell may not be entered on step i.
    closed: u32,
}

/// One search in progress.
struct Walk<'a> {
    atlas: &'a Atlas,
    context: &'a Context,
    sweep: Sweep,
    query: Query<'a>,
    bound: Option<Bound>,
    squares: &'a mut CellMap<Square>,
    /// The cell of each step so far, beginning with the start.
    route: [Cell; MAX_DEPTH + 1],
    best: &'a mut Option<Route>,
}

impl Walk<'_> {
    fn begin(&mut self) {
        let start = self.context.start;
        let square = self.squares[start];
        self.occupy(start);
        if self.sweep.depth > 0 {
            self.branch(0, 0.0, self.query.through);
        }
        self.squares[start] = square;
    }

    fn occupy(&mut self, cell: Cell) {
        let square = &mut self.squares[cell];
        square.value = 0.0;
        if self.sweep.search == Search::Deep {
            square.closed = u32::MAX;
        }
    }

    /// Tries every way on from the route of `length` steps, which sums to `sum` and has yet to pass `due`.
    fn branch(&mut self, length: usize, sum: f64, due: Option<Cell>) {
        let step = length + 1;
        let required = self.query.starting_with.get(length).copied();
        for &cell in self.atlas.maze.neighbours(self.route[length]) {
            let square = self.squares[cell];
            if square.closed >> step & 1 == 1 || required.is_some_and(|required| required != cell) {
                continue;
            }
            self.route[step] = cell;
            let sum = sum + square.value * self.context.step_weights[step];
            let due = due.filter(|&due| due != cell);
            let is_complete = due.is_none() && step >= self.query.starting_with.len();
            if is_complete {
                self.offer(step, sum * self.sweep.factor);
            }
            let can_comply = due.is_none_or(|due| step + self.atlas.distance(due, cell) <= self.sweep.depth);
            if step < self.sweep.depth && can_comply && self.may_improve(step, sum, is_complete) {
                self.occupy(cell);
                self.branch(step, sum, due);
                self.squares[cell] = square;
            }
        }
    }

    fn offer(&mut self, length: usize, score: f64) {
        if self.best.as_ref().is_some_and(|best| score < best.score) {
            return;
        }
        let cells = &self.route[1..=length];
        if self
            .best
            .as_ref()
            .is_none_or(|best| best.loses_to(&self.atlas.maze, self.context.start, cells, score))
        {
            let best = self.best.get_or_insert_default();
            cells.clone_into(&mut best.cells);
            (best.score, best.search) = (score, self.sweep.search);
        }
    }

    /// Whether a longer route that begins with these `length` steps could still be the best.
    fn may_improve(&self, length: usize, sum: f64, is_complete: bool) -> bool {
        let (Some(bound), Some(best)) = (&self.bound, &*self.best) else { return true };
        let gain = bound.gain(length, self.route[length], self.route[length - 1]);
        if gain == 0.0 && is_complete {
            return false;
        }
        // The bound adds its terms in another order, so it may round the other way.
        let rounding = (sum.abs() + gain) * 1e-12;
        (sum + gain + rounding) * self.sweep.factor >= best.score
    }
}
