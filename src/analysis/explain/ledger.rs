//! A route's score step by step, and the routes that it beat.

use super::names::barrier_effect;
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
        let mut steps = Vec::new();
        for (number, &cell) in (1..).zip(&route.cells) {
            let is_revisit = !visited.insert(cell);
            let mut terms = Vec::new();
            let mut value = 0.0;
            if !is_revisit {
                let late = problem.late_amount(cell, number);
                value = problem.values.total()[cell] + late;
                terms.extend(problem.values.terms_at(cell));
                if late != 0.0 {
                    terms.push((Term::TooLate, late));
                }
            }
            let weight = problem.step_weights[number];
            running_total += value * weight;
            steps.push(Step { cell, terms, is_revisit, value, weight, running_total });
        }
        let factor = problem.pass(route.search).factor;
        Self { start: problem.start, steps, factor, score: running_total * factor }
    }
}

/// The best route that begins in each direction that is not a wall.
pub fn by_direction(tables: &MazeTables, decision: &Decision) -> Vec<(Direction, Alternative)> {
    let mut routes = Vec::new();
    for direction in Direction::ALL {
        let Some(first) = tables.maze.step(decision.pac.cell, direction) else { continue };
        let query = Query { starting_with: &[first], ..Query::default() };
        routes.push((direction, alternative(tables, &decision.problem, query)));
    }
    routes
}

/// The best route of each search that is switched on.
pub fn by_search(tables: &MazeTables, decision: &Decision) -> Vec<(SearchKind, Alternative)> {
    let mut routes = Vec::new();
    for search in [SearchKind::Shallow, SearchKind::Deep] {
        if decision.problem.pass(search).depth > 0 {
            let query = Query { only: Some(search), ..Query::default() };
            routes.push((search, alternative(tables, &decision.problem, query)));
        }
    }
    routes
}

/// "Why not there?": the best route that enters `cell`.
pub fn through(tables: &MazeTables, decision: &Decision, cell: Cell) -> Alternative {
    alternative(tables, &decision.problem, Query { through: Some(cell), ..Query::default() })
}

pub fn search_name(search: SearchKind) -> &'static str {
    match search {
        SearchKind::Shallow => "shallow",
        SearchKind::Deep => "deep",
    }
}

fn alternative(tables: &MazeTables, problem: &SearchProblem, query: Query<'_>) -> Alternative {
    if let Some(route) = problem.search(tables, query) {
        return Ok(route);
    }
    let unbarred = without_barriers(problem).search(tables, query);
    if let Some(barrier) = unbarred.and_then(|route| first_barrier(problem, &route)) {
        return Err(Phrase::new(barrier_effect(&barrier), [barrier.cell]));
    }
    let distance = query.through.map_or(1, |cell| tables.distance(problem.start, cell));
    Err(Phrase::new(format!("{} away, beyond the search depth", count(distance, "step")), []))
}

pub fn without_barriers(problem: &SearchProblem) -> SearchProblem {
    let mut problem = problem.clone();
    problem.barriers.clear();
    problem
}

/// The first barrier that `route` runs into.
pub fn first_barrier(problem: &SearchProblem, route: &Route) -> Option<Barrier> {
    let mut steps = (1..).zip(&route.cells);
    steps
        .find_map(|(step, &cell)| problem.barriers.iter().copied().find(|it| it.closes(cell, step)))
}
