//! A pac's search problem: its value map, barriers and step weights, and the two searches over
//! them.
//!
//! A route's score is the sum of each cell's value times the weight of its step. A cell counts
//! once, and the pac's own cell not at all. Every prefix is a route, and standing still scores 0.

use std::sync::Arc;

use super::barrier::Barrier;
use super::route::{SearchKind, SearchPass, StepWeights};
use crate::bot::evaluation::lateness::Lateness;
use crate::bot::evaluation::value_map::ValueMap;
use crate::bot::geometry::maze_tables::{MazeTables, MAX_DEPTH};
use crate::bot::weights::Weights;
use crate::game::cell::Cell;

/// Linear weights are 0 after this many steps.
const LINEAR_STEPS: usize = 20;

/// Everything that a search depends on. A decision keeps it, so that it can be searched again.
#[derive(Clone, Debug, PartialEq)]
pub struct SearchProblem {
    pub start: Cell,
    pub values: ValueMap,
    pub lateness: Option<Arc<Lateness>>,
    pub barriers: Vec<Barrier>,
    pub step_weights: StepWeights,
    /// Whether each step weighs a fixed share of the one before.
    pub(super) is_discounted: bool,
    passes: [SearchPass; 2],
}

impl SearchProblem {
    pub fn new(
        tables: &MazeTables,
        start: Cell,
        values: ValueMap,
        barriers: Vec<Barrier>,
        weights: &Weights,
    ) -> Self {
        let step_weights = step_weights(weights);
        let shallow = affordable_depth(tables, start, SearchKind::Shallow, weights);
        let deep = affordable_depth(tables, start, SearchKind::Deep, weights);
        let total_weight = |depth| step_weights[..=depth].iter().sum::<f64>();
        let factor = if shallow > 0 && total_weight(deep) > 0.0 {
            total_weight(shallow) / total_weight(deep)
        } else {
            1.0
        };
        let passes = [
            SearchPass { search: SearchKind::Shallow, depth: shallow, factor: 1.0 },
            SearchPass { search: SearchKind::Deep, depth: deep, factor },
        ];
        Self {
            start,
            values,
            lateness: None,
            barriers,
            step_weights,
            is_discounted: weights.discount > 0.0,
            passes,
        }
    }

    /// What lateness adds to the value of `cell` on a route that first enters it on `step`.
    #[cfg(not(submission))]
    pub fn late_amount(&self, cell: Cell, step: usize) -> f64 {
        self.lateness
            .as_ref()
            .map_or(0.0, |lateness| lateness.amount(cell, step, self.values.total()[cell]))
    }

    /// Forbids `cell` on every step, as a duel that was given up there would.
    #[cfg(not(submission))]
    pub fn close(&mut self, cell: Cell) {
        let reason = super::barrier::Reason::LeftDuel;
        self.barriers.push(Barrier { cell, first_step: 1, last_step: MAX_DEPTH, reason });
    }

    pub fn pass(&self, search: SearchKind) -> SearchPass {
        self.passes[search as usize]
    }
}

/// Work is bounded before the search starts, so that better pruning can never change a result.
fn affordable_depth(
    tables: &MazeTables,
    start: Cell,
    search: SearchKind,
    weights: &Weights,
) -> usize {
    let may_revisit = search == SearchKind::Shallow;
    let budget = 1e3 * weights.walk_budget as f64;
    let mut depth = if may_revisit { weights.shallow_depth } else { weights.deep_depth };
    while depth > 0 && tables.walk_count(start, depth, may_revisit) > budget {
        depth -= 1;
    }
    depth
}

fn step_weights(weights: &Weights) -> StepWeights {
    let mut step_weights = [0.0; MAX_DEPTH + 1];
    // Unlike `powi`, a product is the same on every machine.
    let mut product = 1.0;
    for (step, weight) in step_weights.iter_mut().enumerate().skip(1) {
        if weights.discount > 0.0 {
            *weight = product;
            product *= weights.discount;
        } else if weights.linear_weights {
            *weight = (LINEAR_STEPS + 1).saturating_sub(step) as f64 / LINEAR_STEPS as f64;
        } else {
            *weight = 1.0 / step as f64;
        }
    }
    step_weights
}
