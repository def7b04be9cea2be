//! A route's score step by step, and the routes that it beat.

use super::evidence::barrier_effect;
use crate::analysis::words::{count, Phrase};
use crate::bot::evaluation::value_map::Term;
use crate::bot::geometry::maze_tables::MazeTables;
use crate::bot::plan::decision::Decision;
use crate::bot::search::barrier::Barrier;
use crate::bot::search::problem::SearchProblem;
use crate::bot::search::route::{Query, Route, SearchKind};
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
    pub fn new(problem: &SearchProblem, route: &Route) -> Self {
        let mut visited = CellSet::from_iter([problem.start]);
        let mut running_total = 0.0;
        let step = |(number, &cell): (usize, &Cell)| {
            let weight = problem.step_weights[number];
            let late = problem.late_amount(cell, number);
            let is_revisit = !visited.insert(cell);
            let too_late = (late != 0.0).then_some((Term::TooLate, late));
            let terms =
                problem.values.terms_at(cell).chain(too_late).filter(|_| !is_revisit).collect();
            let value = if is_revisit { 0.0 } else { problem.values.total()[cell] + late };
            running_total += value * weight;
            Step { cell, terms, is_revisit, value, weight, running_total }
        };
        let steps = (1..).zip(&route.cells).map(step).collect();
        let factor = problem.pass(route.search).factor;
        Self { start: problem.start, steps, factor, score: running_total * factor }
    }
}

/// The best route that begins in each direction that is not a wall.
pub fn by_direction(tables: &MazeTables, decision: &Decision) -> Vec<(Direction, Alternative)> {
    let best = |direction| {
        let first = tables.maze.step(decision.pac.cell, direction)?;
        Some((
            direction,
            alternative(
                tables,
                &decision.problem,
                Query { starting_with: &[first], ..Query::default() },
            ),
        ))
    };
    Direction::ALL.into_iter().filter_map(best).collect()
}

/// The best route of each search that is switched on.
pub fn by_search(tables: &MazeTables, decision: &Decision) -> Vec<(SearchKind, Alternative)> {
    let best = |search| {
        alternative(tables, &decision.problem, Query { only: Some(search), ..Query::default() })
    };
    let searches = [SearchKind::Shallow, SearchKind::Deep]
        .into_iter()
        .filter(|&search| decision.problem.pass(search).depth > 0);
    searches.map(|search| (search, best(search))).collect()
}

/// "Why not there?": the best route that enters `cell`.
pub fn through(tables: &MazeTables, decision: &Decision, cell: Cell) -> Alternative {
    alternative(tables, &decision.problem, Query { through: Some(cell), ..Query::default() })
}

pub fn search_name(search: SearchKind) -> &'static str {
    ["shallow", "deep"][search as usize]
}

fn alternative(tables: &MazeTables, problem: &SearchProblem, query: Query<'_>) -> Alternative {
    problem.search(tables, query).ok_or_else(|| {
        match without_barriers(problem)
            .search(tables, query)
            .and_then(|route| first_barrier(problem, &route))
        {
            Some(barrier) => Phrase::new(barrier_effect(&barrier), [barrier.cell]),
            None => {
                let distance = query.through.map_or(1, |cell| tables.distance(problem.start, cell));
                Phrase::new(
                    format!("{} away, beyond the search depth", count(distance, "step")),
                    [],
                )
            }
        }
    })
}

pub fn without_barriers(problem: &SearchProblem) -> SearchProblem {
    let mut problem = problem.clone();
    problem.barriers.clear();
    problem
}

/// The first barrier that `route` runs into.
pub fn first_barrier(problem: &SearchProblem, route: &Route) -> Option<Barrier> {
    let closing = |(step, &cell): (usize, &Cell)| {
        problem
            .barriers
            .iter()
            .copied()
            .find(|barrier| barrier.cell == cell && barrier.steps() >> step & 1 == 1)
    };
    (1..).zip(&route.cells).find_map(closing)
}
