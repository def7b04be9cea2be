//! A route's score step by step, and the routes that it beat.

use super::evidence::{barrier_effect, Phrase};
use super::words::count;
use crate::bot::atlas::Atlas;
use crate::bot::barrier::Barrier;
use crate::bot::decision::Decision;
use crate::bot::route::{Query, Route, Search};
use crate::bot::search::Context;
use crate::bot::value::Term;
use crate::game::cell::{Cell, CellSet, Direction};

#[derive(Clone, Debug, PartialEq)]
pub struct Ledger {
    pub start: Cell,
    pub steps: Vec<Step>,
    /// What the sum is multiplied by; 1 except in the deep search.
    pub factor: f64,
    /// Exactly the engine's score.
    pub score: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Step {
    pub cell: Cell,
    /// None count on a cell that the route has been on before.
    pub terms: Vec<(Term, f64)>,
    pub is_revisit: bool,
    pub value: f64,
    pub weight: f64,
    pub running_total: f64,
}

/// The best route of some kind, or why there is none.
pub type Alternative = Result<Route, Phrase>;

impl Ledger {
    pub fn new(context: &Context, route: &Route) -> Self {
        let mut visited = CellSet::from_iter([context.start]);
        let mut running_total = 0.0;
        let step = |(&cell, &weight): (&Cell, &f64)| {
            let is_revisit = !visited.insert(cell);
            let terms = context.values.terms_at(cell).filter(|_| !is_revisit).collect();
            let value = if is_revisit { 0.0 } else { context.values.total()[cell] };
            running_total += value * weight;
            Step { cell, terms, is_revisit, value, weight, running_total }
        };
        let steps = route.cells.iter().zip(&context.step_weights[1..]).map(step).collect();
        let factor = context.sweep(route.search).factor;
        Self { start: context.start, steps, factor, score: running_total * factor }
    }
}

/// The best route that begins in each direction that is not a wall.
pub fn by_direction(atlas: &Atlas, decision: &Decision) -> Vec<(Direction, Alternative)> {
    let best = |direction| {
        let first = atlas.maze.step(decision.pac.cell, direction)?;
        Some((
            direction,
            alternative(atlas, &decision.context, Query { starting_with: &[first], ..Query::default() }),
        ))
    };
    Direction::ALL.into_iter().filter_map(best).collect()
}

/// The best route of each search that is switched on.
pub fn by_search(atlas: &Atlas, decision: &Decision) -> Vec<(Search, Alternative)> {
    let best =
        |search| alternative(atlas, &decision.context, Query { only: Some(search), ..Query::default() });
    let searches = [Search::Shallow, Search::Deep]
        .into_iter()
        .filter(|&search| decision.context.sweep(search).depth > 0);
    searches.map(|search| (search, best(search))).collect()
}

/// "Why not there?": the best route that enters `cell`.
pub fn through(atlas: &Atlas, decision: &Decision, cell: Cell) -> Alternative {
    alternative(atlas, &decision.context, Query { through: Some(cell), ..Query::default() })
}

pub fn search_name(search: Search) -> &'static str {
    ["shallow", "deep"][search as usize]
}

fn alternative(atlas: &Atlas, context: &Context, query: Query<'_>) -> Alternative {
    context.search(atlas, query).ok_or_else(|| {
        match without_barriers(context).search(atlas, query).and_then(|route| first_barrier(context, &route))
        {
            Some(barrier) => Phrase::new(
                format!("{} is {}", atlas.maze.pos(barrier.cell), barrier_effect(&barrier)),
                [barrier.cell],
            ),
            None => {
                let distance = query.through.map_or(1, |cell| atlas.distance(context.start, cell));
                Phrase::new(format!("{} away, beyond the search depth", count(distance, "step")), [])
            }
        }
    })
}

pub fn without_barriers(context: &Context) -> Context {
    let mut context = context.clone();
    context.barriers.clear();
    context
}

/// The first barrier that `route` runs into.
pub fn first_barrier(context: &Context, route: &Route) -> Option<Barrier> {
    let closing = |(step, &cell): (usize, &Cell)| {
        context
            .barriers
            .iter()
            .copied()
            .find(|barrier| barrier.cell == cell && barrier.steps() >> step & 1 == 1)
    };
    (1..).zip(&route.cells).find_map(closing)
}
