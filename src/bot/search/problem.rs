//! A pac's search problem: its value map, barriers and step weights, and the two searches over
//! them.
//!
//! A route's score is the sum of each cell's value times the weight of its step. A cell counts
//! once, and the pac's own cell not at all. Every prefix is a route, and standing still scores 0.

use std::sync::Arc;

use super::barrier::Barrier;
#[cfg(not(submission))]
use super::route::{Query, Route};
use super::route::{SearchKind, SearchPass, StepWeights};
#[cfg(not(submission))]
use super::searcher::Searcher;
use crate::bot::evaluation::lateness::Lateness;
use crate::bot::evaluation::value_map::ValueMap;
use crate::bot::geometry::maze_tables::MazeTables;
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
        // Work is bounded before the search starts, so that better pruning can never change a
        // result.
        let affordable = |depth: usize, may_revisit| {
            let fits = |&depth: &usize| {
                tables.walk_count(start, depth, may_revisit) <= 1e3 * weights.walk_budget as f64
            };
            (0..=depth).rev().find(fits).unwrap_or(0)
        };
        let (shallow, deep) =
            (affordable(weights.shallow_depth, true), affordable(weights.deep_depth, false));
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

    pub fn pass(&self, search: SearchKind) -> SearchPass {
        self.passes[search as usize]
    }

    /// The best route of all, which is empty if none scores more than 0.
    #[cfg(not(submission))]
    pub fn best_route(&self, tables: &MazeTables) -> Route {
        Searcher::new(tables, self).best_route()
    }

    /// The best of the routes that `query` asks for, whatever it scores.
    #[cfg(not(submission))]
    pub fn search(&self, tables: &MazeTables, query: Query<'_>) -> Option<Route> {
        Searcher::new(tables, self).search(query)
    }
}

fn step_weights(weights: &Weights) -> StepWeights {
    // Unlike `powi`, a product is the same on every machine.
    let mut product = 1.0;
    std::array::from_fn(|step| match step {
        0 => 0.0,
        _ if weights.discount > 0.0 => {
            let next = product * weights.discount;
            std::mem::replace(&mut product, next)
        }
        _ if weights.linear_weights => {
            (LINEAR_STEPS + 1).saturating_sub(step) as f64 / LINEAR_STEPS as f64
        }
        _ => 1.0 / step as f64,
    })
}
