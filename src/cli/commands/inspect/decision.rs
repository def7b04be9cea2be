//! What `inspect --turn` says: each pac's verdict, and for one pac its ledger and the routes that it beat.

use std::fmt;

use anyhow::{ensure, Context, Result};
use serde::Serialize;

use super::Args;
use crate::analysis::explain::evidence::term_label;
use crate::analysis::explain::explanation::{PacExplanation, Question, TurnExplanation};
use crate::analysis::explain::ledger::Alternative;
use crate::analysis::misbeliefs::Misbeliefs;
use crate::analysis::study::Study;
use crate::analysis::words::number;
use crate::bot::weights::Weights;
use crate::game::cell::Cell;
use crate::game::command::Command;
use crate::game::maze::Maze;
use crate::game::pac::PacId;
use crate::game::turn::Turn;

#[derive(Serialize)]
pub struct TurnReport {
    pub turn: Turn,
    pacs: Vec<PacReport>,
    /// Only a match file has the truth to compare with.
    misbeliefs: Option<MisbeliefCounts>,
    #[serde(skip)]
    shows_ledger: bool,
}

#[derive(Serialize)]
struct MisbeliefCounts {
    phantom_pellets: usize,
    misplaced_ghosts: usize,
    unseen_enemies: usize,
}

#[derive(Serialize)]
struct PacReport {
    pac: PacId,
    cause: &'static str,
    verdict: String,
    cells: Vec<[usize; 2]>,
    /// What this engine would do, where that is not simply what happened.
    engine_would: Option<String>,
    /// The rest is the engine's decision, with any edited weights.
    command: Command,
    rule: &'static str,
    evidence: Vec<String>,
    ledger: Vec<StepReport>,
    factor: f64,
    score: f64,
    alternatives: Vec<AlternativeReport>,
}

#[derive(Serialize)]
struct StepReport {
    cell: [usize; 2],
    terms: Vec<(String, f64)>,
    value: f64,
    weight: f64,
    total: f64,
}

#[derive(Serialize)]
struct AlternativeReport {
    name: String,
    route: Option<String>,
    score: Option<f64>,
    why_not: Option<String>,
}

impl TurnReport {
    pub fn new(args: &Args, study: &Study, turn: Turn, edited: Option<&Weights>) -> Result<Self> {
        let missing = || {
            format!(
                "it does not have the input of turn {turn}; its turns run from 1 to {}",
                study.view_turns().len()
            )
        };
        let through = args.through.map(|pos| study.tables.maze.floor_at(pos)).transpose()?;
        let question = Question { turn, weights: edited.cloned(), through, ..Question::default() };
        let explanations = TurnExplanation::new(study, &question).with_context(missing)?.pacs.into_iter();
        let wanted = explanations.filter(|explanation| args.pac.is_none_or(|pac| pac == explanation.pac));
        let pacs: Vec<_> =
            wanted.map(|explanation| PacReport::new(&study.tables.maze, explanation)).collect();
        ensure!(!pacs.is_empty(), "player {} has no such living pac on turn {turn}", study.side.index());
        let misbeliefs = Misbeliefs::on_turn(study, turn).map(|wrong| MisbeliefCounts {
            phantom_pellets: wrong.phantom_pellets.len(),
            misplaced_ghosts: wrong.misplaced_ghosts.len(),
            unseen_enemies: wrong.unseen_enemies.len(),
        });
        Ok(Self { turn, pacs, misbeliefs, shows_ledger: args.pac.is_some() })
    }
}

impl PacReport {
    fn new(maze: &Maze, explanation: PacExplanation) -> Self {
        let PacExplanation { pac, happened, would, command, rule, evidence, ledger, alternatives, through } =
            explanation;
        let place = |cell| [maze.pos(cell).x, maze.pos(cell).y];
        let steps = ledger.steps.into_iter().map(|step| StepReport {
            cell: place(step.cell),
            terms: step.terms.into_iter().map(|(term, amount)| (term_label(term), amount)).collect(),
            value: step.value,
            weight: step.weight,
            total: step.running_total,
        });
        let alternatives = alternatives.into_iter().map(|(name, best)| (name.to_owned(), best));
        let alternatives =
            alternatives.chain(through.map(|(cell, best)| (format!("through {}", maze.pos(cell)), best)));
        Self {
            pac,
            cause: happened.cause.name(),
            verdict: happened.sentence.text,
            cells: happened.sentence.cells.into_iter().map(place).collect(),
            engine_would: would.map(|verdict| verdict.sentence.text),
            command,
            rule,
            evidence: evidence.into_iter().map(|line| line.text).collect(),
            ledger: steps.collect(),
            factor: ledger.factor,
            score: ledger.score,
            alternatives: alternatives
                .map(|(name, best)| AlternativeReport::new(maze, ledger.start, name, best))
                .collect(),
        }
    }

    fn write_ledger(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "  Rule: {}, giving {}", self.rule, self.command)?;
        self.evidence.iter().try_for_each(|line| writeln!(f, "    {line}"))?;
        writeln!(f, "  step  cell        value   weight    total  terms")?;
        for (index, StepReport { cell: [x, y], terms, value, weight, total }) in (1..).zip(&self.ledger) {
            let terms: Vec<String> =
                terms.iter().map(|(label, amount)| format!("{label}: {}", number(*amount))).collect();
            let [value, weight, total] = [*value, *weight, *total].map(number);
            writeln!(
                f,
                "  {index:>4}  {:<8}{value:>9}{weight:>9}{total:>9}  {}",
                format!("({x},{y})"),
                terms.join(", ")
            )?;
        }
        writeln!(f, "  times {:.6} gives the score {}", self.factor, self.score)?;
        for AlternativeReport { name, route, score, why_not } in &self.alternatives {
            let score = score.map_or("none".to_owned(), number);
            writeln!(
                f,
                "  Best {name:<16}{score:>9}  {}",
                route.as_ref().or(why_not.as_ref()).map_or("", String::as_str)
            )?;
        }
        Ok(())
    }
}

impl AlternativeReport {
    fn new(maze: &Maze, start: Cell, name: String, best: Alternative) -> Self {
        let route = best.as_ref().ok().map(|route| maze.letters(start, &route.cells));
        Self {
            name,
            route,
            score: best.as_ref().ok().map(|route| route.score),
            why_not: best.err().map(|reason| reason.text),
        }
    }
}

impl fmt::Display for TurnReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "Turn {}", self.turn)?;
        if let Some(MisbeliefCounts { phantom_pellets, misplaced_ghosts, unseen_enemies }) = self.misbeliefs {
            writeln!(f, "  Phantom pellets: {phantom_pellets}; misplaced ghosts: {misplaced_ghosts}; unseen enemies: {unseen_enemies}")?;
        }
        for pac in &self.pacs {
            writeln!(f, "  {}", pac.verdict)?;
            if let Some(would) = &pac.engine_would {
                writeln!(f, "    What this engine would do: {would}")?;
            }
            if self.shows_ledger {
                pac.write_ledger(f)?;
            }
        }
        Ok(())
    }
}
