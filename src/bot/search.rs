//! The two depth-first searches for a pac's best route over its value map.
//!
//! A route's score is the sum of each cell's value times the weight of its step. A cell counts once, and
//! the pac's own cell not at all. Every prefix is a route, and standing still scores 0.

use super::atlas::Atlas;
use super::barrier::Barrier;
use super::params::Params;
use super::route::{Query, Route, Search, StepWeights, Sweep};
use super::value::ValueMap;
use super::walk::{Square, Walk};
use crate::game::cell::{Cell, CellMap};

/// Linear weights are 0 after this many steps.
const LINEAR_STEPS: usize = 20;

/// Everything that a search depends on. A decision keeps it, so that it can be searched again.
#[derive(Clone, Debug, PartialEq)]
pub struct Context {
    pub start: Cell,
    pub values: ValueMap,
    pub barriers: Vec<Barrier>,
    pub step_weights: StepWeights,
    sweeps: [Sweep; 2],
}

impl Context {
    pub fn new(
        atlas: &Atlas,
        start: Cell,
        values: ValueMap,
        barriers: Vec<Barrier>,
        params: &Params,
    ) -> Self {
        let step_weights = step_weights(params);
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
            if sweep.depth > 0 && query.only.is_none_or(|only| only == search) {
                Walk::new(atlas, self.start, &mut squares, &self.step_weights, sweep, &mut best).run(query);
            }
        }
        best
    }
}

fn step_weights(params: &Params) -> StepWeights {
    std::array::from_fn(|step| match step {
        0 => 0.0,
        // Unlike `powi`, a product is the same on every machine.
        _ if params.discount > 0.0 => (1..step).map(|_| params.discount).product(),
        _ if params.linear_weights => (LINEAR_STEPS + 1).saturating_sub(step) as f64 / LINEAR_STEPS as f64,
        _ => 1.0 / step as f64,
    })
}
