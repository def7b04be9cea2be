//! Why no route scores more than standing still.
//!
//! Each exit is searched again with one term or barrier taken away. The one whose absence frees the
//! pac is the cause, so a named cause is always one that the user can remove.

use super::cause::Cause;
use super::evidence::barrier_effect;
use super::ledger::{first_barrier, without_barriers};
use super::reasoning::Reasoning;
use crate::analysis::words::Phrase;
use crate::bot::evaluation::value_map::{Term, ValueMap};
use crate::bot::geometry::maze_tables::MazeTables;
use crate::bot::search::barrier::{Barrier, Reason};
use crate::bot::search::problem::SearchProblem;
use crate::bot::search::route::{Query, Route, SearchKind};
use crate::game::cell::{Cell, Direction};
use crate::game::pac::PacId;

/// What keeps a pac from taking one exit.
enum Obstacle {
    /// The best route would score more than 0 without these terms.
    Terms(Vec<Term>),
    /// This team-mate would block the very first step, reserved or not.
    Mate(PacId),
    /// The way is closed. Without these terms too, if there are any, it would be worth taking.
    Barrier(Barrier, Vec<Term>),
    NothingThere,
}

impl Reasoning<'_> {
    /// The cause, and a clause that goes through the exits.
    pub fn standstill(&self) -> (Cause, Phrase) {
        let tables = self.tables();
        let problem = &self.decision.problem;
        let exit = |direction: Direction| {
            let cell = tables.maze.step(problem.start, direction)?;
            Some((direction, cell, obstacle(tables, problem, cell)))
        };
        let exits: Vec<_> = Direction::ALL.into_iter().filter_map(exit).collect();
        let cause = exits
            .iter()
            .map(|(_, _, obstacle)| obstacle.cause())
            .min()
            .unwrap_or(Cause::NothingInReach);
        if cause == Cause::NothingInReach {
            let depth =
                problem.pass(SearchKind::Shallow).depth.max(problem.pass(SearchKind::Deep).depth);
            return (
                cause,
                Phrase::new(format!("it knows of nothing of value within {depth} steps"), []),
            );
        }
        // Exits with the same obstacle share one clause.
        let mut clauses: Vec<(Vec<&str>, Phrase)> = Vec::new();
        for (direction, first, obstacle) in exits {
            let result = self.obstacle_in_words(&obstacle, first);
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

    /// What happens to a pac that leaves by the cell `first`.
    fn obstacle_in_words(&self, obstacle: &Obstacle, first: Cell) -> Phrase {
        let sources =
            |terms: &[Term]| Phrase::joined(terms.iter().map(|&term| self.source(term)), " and ");
        match obstacle {
            Obstacle::Terms(terms) => {
                sources(terms).reworded(|sources| format!("is not worth it because of {sources}"))
            }
            Obstacle::Mate(id) => {
                self.mate(*id).reworded(|mate| format!("would bump into {mate}")).showing([first])
            }
            Obstacle::Barrier(barrier, terms) => {
                let way = if barrier.cell == first { "is" } else { "leads to a cell that is" };
                let also = if terms.is_empty() { "" } else { " and is spoilt by " };
                let effect = barrier_effect(barrier);
                sources(terms)
                    .reworded(|sources| format!("{way} {effect}{also}{sources}"))
                    .showing([barrier.cell])
            }
            Obstacle::NothingThere => Phrase::new("finds nothing of value", []),
        }
    }

    /// What lies behind a term, as words that can follow "because of".
    fn source(&self, term: Term) -> Phrase {
        match term {
            Term::Pellet => Phrase::new("the pellets", []),
            Term::Doubt => Phrase::new("the chance that pellets are gone", []),
            Term::Rival | Term::TooLate => Phrase::new("the race with the enemies for pellets", []),
            Term::Territory => Phrase::new("the pellets further on", []),
            Term::DeadEnd => Phrase::new("the dead end", []),
            Term::Ambush => Phrase::new("the chance of meeting prey", []),
            Term::CanWait => Phrase::new("the pellets that can wait", []),
            Term::Danger => Phrase::new("the risk of meeting a predator", []),
            Term::Claim(id) => self.mate(id).reworded(|mate| format!("the claim of {mate}")),
            Term::Mate(id) => self.mate(id).reworded(|mate| format!("the nearness of {mate}")),
            Term::Enemy(id) => self.enemy(id),
        }
    }
}

impl Obstacle {
    fn cause(&self) -> Cause {
        match self {
            Self::Terms(_) => Cause::Repelled,
            Self::Mate(_) => Cause::MateInWay,
            Self::Barrier(barrier, _) if barrier.reason == Reason::LeftDuel => Cause::Duel,
            Self::Barrier(..) => Cause::Reserved,
            Self::NothingThere => Cause::NothingInReach,
        }
    }
}

fn obstacle(tables: &MazeTables, problem: &SearchProblem, first: Cell) -> Obstacle {
    let query = Query { starting_with: &[first], ..Query::default() };
    if let Some((terms, _)) = blocking_terms(tables, problem, query) {
        return Obstacle::Terms(terms);
    }
    let barred = |(terms, route)| {
        let barrier = Obstacle::Barrier(first_barrier(problem, &route)?, terms);
        Some(mate_in_the_way(problem, first).map_or(barrier, Obstacle::Mate))
    };
    blocking_terms(tables, &without_barriers(problem), query)
        .and_then(barred)
        .unwrap_or(Obstacle::NothingThere)
}

/// The team-mate that ends its first step on `first`, or that comes from there onto the pac's own
/// cell.
fn mate_in_the_way(problem: &SearchProblem, first: Cell) -> Option<PacId> {
    PacId::ALL.into_iter().find(|&id| {
        let on_step = |step| {
            let mut reserved =
                problem.barriers.iter().filter(|barrier| barrier.reason == Reason::ReservedBy(id));
            reserved.find(|barrier| barrier.first_step == step).map(|barrier| barrier.cell)
        };
        let now = on_step(0);
        let next = on_step(1);
        next.or(now) == Some(first) || (now, next) == (Some(first), Some(problem.start))
    })
}

/// A smallest set of terms without which `query` has a route that scores more than 0, and that
/// route.
fn blocking_terms(
    tables: &MazeTables,
    problem: &SearchProblem,
    query: Query<'_>,
) -> Option<(Vec<Term>, Route)> {
    let freed = |terms: Vec<Term>| {
        let route =
            without(problem, &terms).search(tables, query).filter(|route| route.score > 0.0)?;
        Some((terms, route))
    };
    let harmful = problem
        .values
        .layers()
        .iter()
        .filter(|layer| layer.amounts.iter().any(|&(_, amount)| amount < 0.0));
    let harmful_terms: Vec<Term> = harmful.map(|layer| layer.term).collect();
    // Put back each term that does not stop the pac. Enemies come last, so they are named if in
    // doubt.
    let drop_if_harmless = |blocking: (Vec<Term>, Route), term: &Term| {
        freed(blocking.0.iter().copied().filter(|other| other != term).collect())
            .unwrap_or(blocking)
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
