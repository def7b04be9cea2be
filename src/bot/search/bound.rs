//! An upper bound on what the rest of a route can add, for pruning the search.

use super::route::{SearchKind, SearchPass, StepWeights};
use crate::bot::geometry::maze_tables::{MazeTables, MAX_DEPTH};
use crate::game::cell::{Cell, CellMap};

/// For each search, the walks below which a fine bound costs more than it saves.
const WORTHWHILE_WALKS: [f64; 2] = [300.0, 4000.0];

/// The best scores of an easier problem, solved backwards from the last step.
///
/// Negative values and barriers are ignored, and a cell may count more than once.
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
    /// The most for a route that has just come from `via`, and so has used that cell up.
    gain_from_via: f64,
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
        let mut entries = vec![Entry::default(); step_weights.len()];
        for step in (1..step_weights.len()).rev() {
            let gain = entries[step].gain + best[step] * step_weights[step];
            entries[step - 1] = Entry { gain, via: start, gain_from_via: gain };
        }
        Self { place: tables.maze.filled(0), places: 1, entries }
    }

    /// A route is a real walk, and a cell counts again unless the route turns straight back into it.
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
        let entries = vec![Entry::default(); in_range.len() * (pass.depth + 1)];
        let mut this = Self { place, places: in_range.len(), entries };
        for step in (1..pass.depth).rev() {
            for &cell in tables.reached_on(start, step).flatten() {
                let mut best = Entry::default();
                for &next in tables.maze.neighbours(cell) {
                    let beyond = this.gain(step + 1, next, cell);
                    let turning_back = if pass.search == SearchKind::Shallow { beyond } else { 0.0 };
                    best.consider(
                        next,
                        beyond + larger(value(next), 0.0) * step_weights[step + 1],
                        turning_back,
                    );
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

    /// At least what a route can still gain, having entered `cell` from `previous` on `step`.
    pub fn gain(&self, step: usize, cell: Cell, previous: Cell) -> f64 {
        let entry = &self.entries[self.index(step, cell)];
        [entry.gain, entry.gain_from_via][usize::from(entry.via == previous)]
    }
}

impl Entry {
    /// Takes in the way over `next`, which gives `gain`, or only `turning_back` if that cell is used up.
    fn consider(&mut self, next: Cell, gain: f64, turning_back: f64) {
        let is_best = gain > self.gain;
        self.gain_from_via =
            [larger(self.gain_from_via, gain), larger(self.gain, turning_back)][usize::from(is_best)];
        self.via = if is_best { next } else { self.via };
        self.gain = larger(self.gain, gain);
    }
}

/// `f64::max` without its care for NaN, which no value is and which slows these loops.
fn larger(a: f64, b: f64) -> f64 {
    if a > b {
        a
    } else {
        b
    }
}
