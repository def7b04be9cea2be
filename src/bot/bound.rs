//! An upper bound on what the rest of a route can add, for pruning the search.
//!
//! It is the best score of an easier problem, solved backwards from the last step: negative values and
//! barriers are ignored, and a cell may count again unless the route turns straight back into it.

use super::atlas::Atlas;
use super::search::{Context, Search, Sweep};
use crate::game::cell::{Cell, CellMap};

/// Below this many walks, building the bound costs more than it saves.
const WORTHWHILE_WALKS: [f64; 2] = [300.0, 4000.0];

pub struct Bound {
    /// Each cell's place among those in range, nearest first.
    place: CellMap<u16>,
    cells_in_range: usize,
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
    pub fn if_worthwhile(atlas: &Atlas, context: &Context, sweep: Sweep) -> Option<Self> {
        let walks = atlas.walk_count(context.start, sweep.depth, sweep.search == Search::Shallow);
        (walks > WORTHWHILE_WALKS[sweep.search as usize]).then(|| Self::new(atlas, context, sweep))
    }

    fn new(atlas: &Atlas, context: &Context, sweep: Sweep) -> Self {
        let in_range = atlas.within(context.start, sweep.depth);
        let mut place = atlas.maze.filled(0);
        for (index, &cell) in (0..).zip(in_range) {
            place[cell] = index;
        }
        let prospects = vec![Prospect::default(); in_range.len() * (sweep.depth + 1)];
        let mut bound = Self { place, cells_in_range: in_range.len(), prospects };
        for step in (1..sweep.depth).rev() {
            for (index, &cell) in atlas.within(context.start, step).iter().enumerate() {
                bound.prospects[step * in_range.len() + index] =
                    bound.prospect(atlas, context, sweep, step, cell);
            }
        }
        bound
    }

    fn prospect(&self, atlas: &Atlas, context: &Context, sweep: Sweep, step: usize, cell: Cell) -> Prospect {
        let mut best = Prospect::default();
        for &next in atlas.maze.neighbours(cell) {
            let beyond = self.gain(step + 1, next, cell);
            let gain = beyond + context.values.total()[next].max(0.0) * context.step_weights[step + 1];
            if gain > best.gain {
                let turning_back = if sweep.search == Search::Shallow { beyond } else { 0.0 };
                best = Prospect { gain, via: next, gain_from_via: best.gain.max(turning_back) };
            } else {
                best.gain_from_via = best.gain_from_via.max(gain);
            }
        }
        best
    }

    /// At least what a route can still gain, having entered `cell` from `previous` on `step`.
    pub fn gain(&self, step: usize, cell: Cell, previous: Cell) -> f64 {
        let prospect = &self.prospects[step * self.cells_in_range + usize::from(self.place[cell])];
        if prospect.via == previous {
            prospect.gain_from_via
        } else {
            prospect.gain
        }
    }
}
