//! Why no route scores more than standing still.
//!
//! Each exit is searched again with one term or barrier taken away. The one whose absence frees the pac is the
//! cause, so a named cause is always one that the user can remove.

use super::cause::Cause;
use super::evidence::{barrier_effect, term_source, Phrase};
use super::ledger::{first_barrier, without_barriers};
use crate::analysis::words::number;
use crate::bot::evaluation::value_map::{Term, ValueMap};
use crate::bot::geometry::maze_tables::MazeTables;
use crate::bot::plan::decision::Decision;
use crate::bot::search::barrier::{Barrier, Reason};
use crate::bot::search::problem::SearchProblem;
use crate::bot::search::route::{Query, Route, SearchKind};
use crate::game::cell::{Cell, Direction};
use crate::game::maze::Maze;

/// What keeps a pac from taking one exit.
enum Obstacle {
    /// The best route scores this, and would score more than 0 without these terms.
    Terms(f64, Vec<Term>),
    /// The way is closed. Without these terms too, if there are any, it would be worth taking.
    Barrier(Barrier, Vec<Term>),
    NothingThere,
}

/// The cause, and a clause that goes through the exits.
pub fn explain(tables: &MazeTables, decision: &Decision) -> (Cause, Phrase) {
    let exit = |direction: Direction| {
        let cell = tables.maze.step(decision.pac.cell, direction)?;
        Some((direction, cell, obstacle(tables, &decision.problem, cell)))
    };
    let exits: Vec<_> = Direction::ALL.into_iter().filter_map(exit).collect();
    let cause = exits.iter().map(|(_, _, obstacle)| obstacle.cause()).min().unwrap_or(Cause::NothingInReach);
    if cause == Cause::NothingInReach {
        let depth = [SearchKind::Shallow, SearchKind::Deep].map(|search| decision.problem.pass(search).depth);
        return (
            cause,
            Phrase::new(format!("nothing of value is within {} steps", depth[0].max(depth[1])), []),
        );
    }
    // Exits with the same obstacle share one clause.
    let mut clauses: Vec<(Vec<&str>, Phrase)> = Vec::new();
    for (direction, first, obstacle) in exits {
        let result = obstacle.in_words(&tables.maze, decision, first);
        match clauses.iter_mut().find(|(_, other)| other.text == result.text) {
            Some((directions, other)) => {
                directions.push(direction.name());
                other.cells.extend(result.cells);
            }
            None => clauses.push((vec![direction.name()], result)),
        }
    }
    let clause = |(directions, result): (Vec<&str>, Phrase)| {
        result.reworded(|result| format!("going {} {result}", directions.join(" or ")))
    };
    (cause, Phrase::joined(clauses.into_iter().map(clause), ", and "))
}

impl Obstacle {
    fn cause(&self) -> Cause {
        match self {
            Self::Terms(..) => Cause::Repelled,
            Self::Barrier(barrier, _) if barrier.reason == Reason::LeftDuel => Cause::Duel,
            Self::Barrier(..) => Cause::Reserved,
            Self::NothingThere => Cause::NothingInReach,
        }
    }

    /// What happens to a pac that leaves by the cell `first`.
    fn in_words(&self, maze: &Maze, decision: &Decision, first: Cell) -> Phrase {
        let sources = |terms: &[Term]| {
            Phrase::joined(terms.iter().map(|&term| term_source(maze, decision, term)), " and ")
        };
        match self {
            Self::Terms(score, terms) => {
                sources(terms).reworded(|sources| format!("scores {} because of {sources}", number(*score)))
            }
            Self::Barrier(barrier, terms) => {
                let way = if barrier.cell == first {
                    String::new()
                } else {
                    format!("ends at {}, which ", maze.pos(barrier.cell))
                };
                let also = if terms.is_empty() { "" } else { " and is spoilt by " };
                let mut phrase = sources(terms)
                    .reworded(|sources| format!("{way}is {}{also}{sources}", barrier_effect(barrier)));
                phrase.cells.push(barrier.cell);
                phrase
            }
            Self::NothingThere => Phrase::new("finds nothing of value", []),
        }
    }
}

fn obstacle(tables: &MazeTables, problem: &SearchProblem, first: Cell) -> Obstacle {
    let query = Query { starting_with: &[first], ..Query::default() };
    if let Some((best, (terms, _))) =
        problem.search(tables, query).zip(blocking_terms(tables, problem, query))
    {
        return Obstacle::Terms(best.score, terms);
    }
    let barred = |(terms, route)| Some(Obstacle::Barrier(first_barrier(problem, &route)?, terms));
    blocking_terms(tables, &without_barriers(problem), query)
        .and_then(barred)
        .unwrap_or(Obstacle::NothingThere)
}

/// A smallest set of terms without which `query` has a route that scores more than 0, and that route.
fn blocking_terms(
    tables: &MazeTables,
    problem: &SearchProblem,
    query: Query<'_>,
) -> Option<(Vec<Term>, Route)> {
    let freed = |terms: Vec<Term>| {
        let route = without(problem, &terms).search(tables, query).filter(|route| route.score > 0.0)?;
        Some((terms, route))
    };
    let harmful =
        problem.values.layers().iter().filter(|layer| layer.amounts.iter().any(|&(_, amount)| amount < 0.0));
    let harmful_terms: Vec<Term> = harmful.map(|layer| layer.term).collect();
    // Put back each term that does not stop the pac. Enemies come last, so they are named if in doubt.
    let drop_if_harmless = |blocking: (Vec<Term>, Route), term: &Term| {
        freed(blocking.0.iter().copied().filter(|other| other != term).collect()).unwrap_or(blocking)
    };
    Some(harmful_terms.iter().fold(freed(harmful_terms.clone())?, drop_if_harmless))
}

fn without(problem: &SearchProblem, terms: &[Term]) -> SearchProblem {
    let mut values = problem.values.total().clone();
    values.fill(0.0);
    let kept = problem.values.layers().iter().filter(|layer| !terms.contains(&layer.term));
    for &(cell, amount) in kept.flat_map(|layer| &layer.amounts) {
        values[cell] += amount;
    }
    let mut problem = problem.clone();
    problem.values = ValueMap::of_pellets(&values);
    problem
}
