//! An upper bound on what the rest of a route can add, for pruning the search.

use super::atlas::{Atlas, MAX_DEPTH};
use super::route::{Search, StepWeights, Sweep};
use crate::game::cell::{Cell, CellMap};

/// For each search, the walks below which a fine bound costs more than it saves.
const WORTHWHILE_WALKS: [f64; 2] = [300.0, 4000.0];

/// The best scores of an easier problem, solved backwards from the last step.
///
/// Negative values and barriers are ignored, and a cell may count more than once.
pub struct Bound {
    /// Each cell's place among the prospects of one step. In a rough bound, all cells share one.
    place: CellMap<u16>,
    places: usize,
    /// By step, then by place.
    prospects: Vec<Prospect>,
}

/// The most that can be gained after standing on one cell at one step.
#[derive(Clone, Copy, Default)]
struct Prospect {
    gain: f64,
    /// The neighbour that gives `gain`.
    via: Cell,
    /// The most for a route that has just come from `via`, and so has used that cell up.
    gain_from_via: f64,
}

impl Bound {
    pub fn new(
        atlas: &Atlas,
        start: Cell,
        value: impl Fn(Cell) -> f64,
        weights: &StepWeights,
        sweep: Sweep,
    ) -> Self {
        let walks = atlas.walk_count(start, sweep.depth, sweep.search == Search::Shallow);
        if walks > WORTHWHILE_WALKS[sweep.search as usize] {
            Self::fine(atlas, start, value, weights, sweep)
        } else {
            Self::rough(atlas, start, value, &weights[..=sweep.depth])
        }
    }

    /// Every step takes the best value that it can reach.
    fn rough(atlas: &Atlas, start: Cell, value: impl Fn(Cell) -> f64, weights: &[f64]) -> Self {
        let mut best = [0.0; MAX_DEPTH + 1];
        for step in 1..weights.len() {
            best[step] =
                atlas.ring(start, step).iter().fold(best[step - 1], |best, &cell| larger(best, value(cell)));
        }
        let mut prospects = vec![Prospect::default(); weights.len()];
        for step in (1..weights.len()).rev() {
            let gain = prospects[step].gain + best[step] * weights[step];
            prospects[step - 1] = Prospect { gain, via: start, gain_from_via: gain };
        }
        Self { place: atlas.maze.filled(0), places: 1, prospects }
    }

    /// A route is a real walk, and a cell counts again unless the route turns straight back into it.
    fn fine(
        atlas: &Atlas,
        start: Cell,
        value: impl Fn(Cell) -> f64,
        weights: &StepWeights,
        sweep: Sweep,
    ) -> Self {
        let in_range = atlas.within(start, sweep.depth);
        let mut place = atlas.maze.filled(0);
        for (index, &cell) in (0..).zip(in_range) {
            place[cell] = index;
        }
        let prospects = vec![Prospect::default(); in_range.len() * (sweep.depth + 1)];
        let mut this = Self { place, places: in_range.len(), prospects };
        for step in (1..sweep.depth).rev() {
            for &cell in atlas.reached_on(start, step).flatten() {
                let mut best = Prospect::default();
                for &next in atlas.maze.neighbours(cell) {
                    let beyond = this.gain(step + 1, next, cell);
                    let turning_back = if sweep.search == Search::Shallow { beyond } else { 0.0 };
                    best.consider(next, beyond + larger(value(next), 0.0) * weights[step + 1], turning_back);
                }
                let index = this.index(step, cell);
                this.prospects[index] = best;
            }
        }
        this
    }

    fn index(&self, step: usize, cell: Cell) -> usize {
        step * self.places + usize::from(self.place[cell])
    }

    /// At least what a route can still gain, having entered `cell` from `previous` on `step`.
    pub fn gain(&self, step: usize, cell: Cell, previous: Cell) -> f64 {
        let prospect = &self.prospects[self.index(step, cell)];
        [prospect.gain, prospect.gain_from_via][usize::from(prospect.via == previous)]
    }
}

impl Prospect {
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
