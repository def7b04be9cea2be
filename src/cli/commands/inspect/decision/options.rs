//! A pac's options, ledgers and best routes, as text and as JSON.

use std::fmt;

use serde::Serialize;

use super::place::{place, Place};
use crate::analysis::explain::explanation::PacExplanation;
use crate::analysis::explain::ledger::{Alternative, Ledger};
use crate::analysis::explain::names::term_label;
use crate::analysis::explain::options::PacOption;
use crate::analysis::what_if::engine::{Values, Weight};
use crate::analysis::what_if::flips::{smallest_edit, Flip};
use crate::analysis::words::number;
use crate::bot::forced_move::Move;
use crate::game::cell::Cell;
use crate::game::command::Command;
use crate::game::maze::Maze;
use crate::game::pac::Pac;

#[derive(Serialize)]
pub struct OptionReport {
    label: String,
    chosen: bool,
    command: Option<Command>,
    route: Option<String>,
    score: Option<f64>,
    why_not: Option<String>,
    ruled_out: bool,
    ledger: Vec<StepReport>,
    /// What each factor adds to the lead of the chosen option over this one.
    chosen_leads_by: Vec<(String, f64)>,
    /// What shuts this way, if the pac stands still. It takes all of them.
    causes: Vec<CauseReport>,
    /// The smallest edit of one weight that has the pac go this way.
    opened_by: Option<EditReport>,
}

#[derive(Serialize)]
struct CauseReport {
    cause: &'static str,
    cell: Place,
    text: String,
}

#[derive(Serialize)]
struct EditReport {
    weight: String,
    value: f64,
}

/// The weights that can change the command of a pac that stands still.
pub struct Openers<'a> {
    pub pac: Pac,
    pub flips: Vec<Flip>,
    pub values: &'a Values,
}

#[derive(Serialize)]
pub struct LedgerReport {
    ledger: Vec<StepReport>,
    factor: f64,
    score: f64,
}

#[derive(Serialize)]
struct StepReport {
    cell: Place,
    terms: Vec<(String, f64)>,
    value: f64,
    weight: f64,
    total: f64,
}

#[derive(Serialize)]
pub struct AlternativeReport {
    name: String,
    route: Option<String>,
    score: Option<f64>,
    why_not: Option<String>,
}

impl OptionReport {
    pub fn new(
        maze: &Maze,
        explanation: &PacExplanation,
        option: &PacOption,
        openers: &Openers<'_>,
    ) -> Self {
        let mut ways = explanation.blocked_ways.iter().chain(&explanation.ways_out);
        let way = ways.find(|way| Move::Go(way.direction) == option.action);
        let causes = way.iter().flat_map(|way| &way.causes).map(|cause| CauseReport {
            cause: cause.name(),
            cell: place(maze, cause.cell),
            text: cause.detail.clone(),
        });
        let mut opened_by = None;
        if let Some(way) = way.filter(|_| !option.is_chosen) {
            let is_cause = |weight: &Weight| way.is_shut_by(&weight.name);
            let is_wanted = |command| option.action.is_made_by(maze, &openers.pac, command);
            opened_by = smallest_edit(openers.flips.iter(), openers.values, is_cause, is_wanted);
        }
        let valued = option.valuation.as_ref().ok();
        let terms = explanation.compare(option).into_iter().flat_map(|comparison| comparison.terms);
        Self {
            label: option.label(),
            chosen: option.is_chosen,
            command: valued.map(|valued| valued.command),
            route: valued.map(|valued| maze.letters(valued.ledger.start, &valued.route.cells)),
            score: valued.map(|valued| valued.score),
            why_not: option.valuation.as_ref().err().map(|reason| reason.text.clone()),
            ruled_out: valued.is_some_and(|valued| valued.is_ruled_out),
            ledger: valued
                .map_or(Vec::new(), |valued| LedgerReport::new(maze, &valued.ledger).ledger),
            chosen_leads_by: terms.map(|(factor, amount)| (factor.label(), amount)).collect(),
            causes: causes.collect(),
            opened_by: opened_by
                .map(|(weight, value)| EditReport { weight: weight.name.clone(), value }),
        }
    }
}

impl LedgerReport {
    pub fn new(maze: &Maze, ledger: &Ledger) -> Self {
        let steps = ledger.steps.iter().map(|step| StepReport {
            cell: place(maze, step.cell),
            terms: step.terms.iter().map(|&(term, amount)| (term_label(term), amount)).collect(),
            value: step.value,
            weight: step.weight,
            total: step.running_total,
        });
        Self { ledger: steps.collect(), factor: ledger.factor, score: ledger.score }
    }
}

impl AlternativeReport {
    pub fn new(maze: &Maze, start: Cell, name: String, best: &Alternative) -> Self {
        Self {
            name,
            route: best.as_ref().ok().map(|route| maze.letters(start, &route.cells)),
            score: best.as_ref().ok().map(|route| route.score),
            why_not: best.as_ref().err().map(|reason| reason.text.clone()),
        }
    }
}

impl fmt::Display for OptionReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let remark = match &self.why_not {
            Some(reason) => reason.clone(),
            None if self.chosen => "its pick".to_owned(),
            None if self.chosen_leads_by.is_empty() => "the same score".to_owned(),
            None => format!("its pick differs by {}", amounts(&self.chosen_leads_by)),
        };
        let deadly = if self.ruled_out { "an enemy in sight can kill it; " } else { "" };
        writeln!(
            f,
            "    {:<16}{:>9}  {deadly}{remark}",
            self.label,
            self.score.map_or("none".to_owned(), number)
        )
    }
}

impl OptionReport {
    /// What shuts this way and what opens it, on a line of its own. Nothing for an open one.
    pub fn write_way_out(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.causes.is_empty() {
            return Ok(());
        }
        let causes: Vec<&str> = self.causes.iter().map(|cause| cause.text.as_str()).collect();
        write!(f, "    {:<7}{}", self.label, causes.join(" And: "))?;
        if let Some(EditReport { weight, value }) = &self.opened_by {
            write!(f, " It goes {} with {weight}={value}.", self.label)?;
        }
        writeln!(f)
    }
}

impl fmt::Display for LedgerReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.ledger.is_empty() {
            return Ok(());
        }
        writeln!(f, "  step  cell        value   weight    total  terms")?;
        for (index, StepReport { cell: [x, y], terms, value, weight, total }) in
            (1..).zip(&self.ledger)
        {
            let [value, weight, total] = [*value, *weight, *total].map(number);
            let cell = format!("({x},{y})");
            writeln!(
                f,
                "  {index:>4}  {cell:<8}{value:>9}{weight:>9}{total:>9}  {}",
                amounts(terms)
            )?;
        }
        writeln!(f, "  times {:.6} gives the score {}", self.factor, self.score)
    }
}

impl fmt::Display for AlternativeReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let score = self.score.map_or("none".to_owned(), number);
        let route = self.route.as_ref().or(self.why_not.as_ref()).map_or("", String::as_str);
        writeln!(f, "  Best {:<16}{score:>9}  {route}", self.name)
    }
}

fn amounts(terms: &[(String, f64)]) -> String {
    terms
        .iter()
        .map(|(label, amount)| format!("{label}: {}", number(*amount)))
        .collect::<Vec<_>>()
        .join(", ")
}
