//! An upper bound on what the rest of a route can add, for pruning the search.

use super::route::{SearchKind, SearchPass, StepWeights};
use crate::bot::geometry::maze_tables::{MazeTables, MAX_DEPTH};
use crate::game::cell::{Cell, CellMap};

/// For each search, the walks below which a fine bound costs more than it saves.
const WORTHWHILE_WALKS: [f64; 2] = [300.0, 4000.0];

/// The best scores of an easier problem, solved backwards from the last step.
///
/// Negative values, lateness and barriers are ignored, and a cell may count more than once.
pub struct Bound {
    /// Each cell's place among the entries of one step. In a rough bound, all cells share one.
    place: CellMap<u16>,
    places: usize,
    /// By step, then by place.
    entries: Vec<Entry>,
}

/// The most that can be gained after standing on one cell at one step.
#[derive(Clone, Copy, Default)]
struct Entry {
    gain: f64,
    /// The neighbour that gives `gain`.
    via: Cell,
    /// The most by any other neighbour.
    gain_otherwise: f64,
}

impl Bound {
    pub fn new(
        tables: &MazeTables,
        start: Cell,
        value: impl Fn(Cell) -> f64,
        step_weights: &StepWeights,
        pass: SearchPass,
    ) -> Self {
        let walks = tables.walk_count(start, pass.depth, pass.search == SearchKind::Shallow);
        if walks > WORTHWHILE_WALKS[pass.search as usize] {
            Self::fine(tables, start, value, step_weights, pass)
        } else {
            Self::rough(tables, start, value, &step_weights[..=pass.depth])
        }
    }

    /// Every step takes the best value that it can reach.
    fn rough(tables: &MazeTables, start: Cell, value: impl Fn(Cell) -> f64, step_weights: &[f64]) -> Self {
        let mut best = [0.0; MAX_DEPTH + 1];
        for step in 1..step_weights.len() {
            best[step] =
                tables.ring(start, step).iter().fold(best[step - 1], |best, &cell| larger(best, value(cell)));
        }
        let mut entries = vec![Entry::default(); step_weights.len() + 1];
        for step in (1..step_weights.len()).rev() {
            let gain = entries[step].gain + best[step] * step_weights[step];
            entries[step - 1] = Entry { gain, via: start, gain_otherwise: gain };
        }
        Self { place: tables.maze.filled(0), places: 1, entries }
    }

    /// A route is a real walk, on which a cell counts whenever it can be new.
    ///
    /// Without negative values and barriers it never pays to wait, so a walk turns back only on a new cell.
    fn fine(
        tables: &MazeTables,
        start: Cell,
        value: impl Fn(Cell) -> f64,
        step_weights: &StepWeights,
        pass: SearchPass,
    ) -> Self {
        let in_range = tables.within(start, pass.depth);
        let mut place = tables.maze.filled(0);
        for (index, &cell) in (0..).zip(in_range) {
            place[cell] = index;
        }
        let entries = vec![Entry::default(); in_range.len() * (pass.depth + 2)];
        let mut this = Self { place, places: in_range.len(), entries };
        let (may_turn, first_steps) = (pass.search == SearchKind::Shallow, tables.first_steps(start));
        for step in (0..pass.depth).rev() {
            for &cell in tables.reached_on(start, step).flatten() {
                let mut best = Entry::default();
                for (&next, first_step) in tables.maze.neighbours(cell).iter().zip(first_steps[cell]) {
                    let onward = this.onward(step + 1, next, cell);
                    let turning = if may_turn { this.onward(step + 2, cell, next) } else { 0.0 };
                    let if_new = larger(value(next), 0.0) * step_weights[step + 1] + larger(onward, turning);
                    best.consider(next, select(usize::from(first_step) <= step + 1, if_new, onward));
                }
                let index = this.index(step, cell);
                this.entries[index] = best;
            }
        }
        this
    }

    fn index(&self, step: usize, cell: Cell) -> usize {
        step * self.places + usize::from(self.place[cell])
    }

    fn entry(&self, step: usize, cell: Cell) -> &Entry {
        &self.entries[self.index(step, cell)]
    }

    /// At least what a route can still gain that enters `cell` from `previous` on `step`, and goes on.
    pub fn onward(&self, step: usize, cell: Cell, previous: Cell) -> f64 {
        self.entry(step, cell).gain_except(previous)
    }

    /// The same for a route that may also turn back.
    pub fn any_way(&self, step: usize, cell: Cell, previous: Cell) -> f64 {
        larger(self.onward(step, cell, previous), self.onward(step + 1, previous, cell))
    }

    /// The neighbour to try first after standing on `cell` at `step`. It may be no neighbour at all.
    pub fn likeliest_way(&self, step: usize, cell: Cell) -> Cell {
        self.entry(step, cell).via
    }
}

impl Entry {
    fn consider(&mut self, next: Cell, gain: f64) {
        let is_best = gain > self.gain;
        self.gain_otherwise = larger(self.gain_otherwise, select(is_best, self.gain, gain));
        self.via = select(is_best, next, self.via);
        self.gain = larger(self.gain, gain);
    }

    fn gain_except(&self, neighbour: Cell) -> f64 {
        select(self.via == neighbour, self.gain_otherwise, self.gain)
    }
}

/// `if` without a branch, which the processor would often guess wrong.
fn select<T: Copy>(condition: bool, then: T, otherwise: T) -> T {
    [otherwise, then][usize::from(condition)]
}

/// `f64::max` without its care for NaN, which no value is and which slows these loops.
fn larger(a: f64, b: f64) -> f64 {
    if a > b {
        a
    } else {
        b
    }
}
