//! A pac's search problem: its value map, barriers and step weights, and the two searches over them.
//!
//! A route's score is the sum of each cell's value times the weight of its step. A cell counts once, and
//! the pac's own cell not at all. Every prefix is a route, and standing still scores 0.

use super::barrier::Barrier;
use super::dfs::{Dfs, SearchCell};
use super::route::{Query, Route, SearchKind, SearchPass, StepWeights};
use crate::bot::evaluation::value_map::ValueMap;
use crate::bot::geometry::maze_tables::MazeTables;
use crate::bot::weights::Weights;
use crate::game::cell::{Cell, CellMap};

/// Linear weights are 0 after this many steps.
const LINEAR_STEPS: usize = 20;

/// Everything that a search depends on. A decision keeps it, so that it can be searched again.
#[derive(Clone, Debug, PartialEq)]
pub struct SearchProblem {
    pub start: Cell,
    pub values: ValueMap,
    pub barriers: Vec<Barrier>,
    pub step_weights: StepWeights,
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
        // Work is bounded before the search starts, so that better pruning can never change a result.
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
        Self { start, values, barriers, step_weights, passes }
    }

    pub fn pass(&self, search: SearchKind) -> SearchPass {
        self.passes[search as usize]
    }

    /// The best route of all, which is empty if none scores more than 0.
    pub fn best_route(&self, tables: &MazeTables) -> Route {
        self.search(tables, Query::default()).unwrap_or_default()
    }

    /// The best of the routes that `query` asks for, whatever it scores.
    pub fn search(&self, tables: &MazeTables, query: Query<'_>) -> Option<Route> {
        self.search_watched(tables, query, || {})
    }

    /// The same, calling `on_walk` for each walk that the search tries.
    pub fn search_watched(
        &self,
        tables: &MazeTables,
        query: Query<'_>,
        mut on_walk: impl FnMut(),
    ) -> Option<Route> {
        let may_stand = query.starting_with.is_empty() && query.through.is_none();
        let mut best = may_stand.then(Route::default);
        let mut search_cells: CellMap<SearchCell> =
            self.values.total().iter().map(|&value| SearchCell { value, closed: 0 }).collect();
        search_cells[self.start].value = 0.0;
        for barrier in &self.barriers {
            search_cells[barrier.cell].closed |= barrier.steps();
        }
        // The deep search is the cheaper one, and its result prunes the other.
        for search in [SearchKind::Deep, SearchKind::Shallow] {
            let pass = self.pass(search);
            if pass.depth > 0 && query.only.is_none_or(|only| only == search) {
                Dfs::new(
                    tables,
                    self.start,
                    &mut search_cells,
                    &self.step_weights,
                    pass,
                    &mut best,
                    &mut on_walk,
                )
                .run(query);
            }
        }
        best
    }
}

fn step_weights(weights: &Weights) -> StepWeights {
    std::array::from_fn(|step| match step {
        0 => 0.0,
        // Unlike `powi`, a product is the same on every machine.
        _ if weights.discount > 0.0 => (1..step).map(|_| weights.discount).product(),
        _ if weights.linear_weights => (LINEAR_STEPS + 1).saturating_sub(step) as f64 / LINEAR_STEPS as f64,
        _ => 1.0 / step as f64,
    })
}
