//! What `inspect --turn` says: each pac's verdict, and for one pac all that the engine weighed.

mod fight;
mod history;
mod options;
mod place;
mod search;
mod team;

use std::fmt;

use anyhow::{ensure, Context, Result};
use serde::{Serialize, Serializer};

use super::request::Request;
use crate::analysis::explain::explanation::{PacExplanation, Question, Standing, TurnExplanation};
use crate::analysis::misbeliefs::Misbeliefs;
use crate::analysis::study::Study;
use crate::analysis::what_if::engine::{Engine, Values};
use crate::analysis::what_if::flips::Probe;
use crate::analysis::what_if::position::EditedTurn;
use crate::bot::weights::Weights;
use crate::cli::common::interrupt;
use crate::game::command::Command;
use crate::game::maze::Maze;
use crate::game::pac::PacId;
use crate::game::turn::Turn;
use crate::support::thread_pool::core_count;
use fight::FightReport;
use history::HistoryReport;
use options::{AlternativeReport, LedgerReport, Openers, OptionReport};
use place::{place, Place};
use search::SearchReport;
use team::TeamReport;

#[derive(Serialize)]
pub struct TurnReport {
    pub turn: Turn,
    pacs: Vec<PacReport>,
    /// Only a match file has the truth to compare with.
    misbeliefs: Option<MisbeliefCounts>,
    #[serde(flatten)]
    team: TeamReport,
    #[serde(skip)]
    is_one_pac: bool,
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
    headline: String,
    reason: String,
    cells: Vec<Place>,
    /// Whose thinking the rest is.
    #[serde(rename = "view", serialize_with = "as_label")]
    standing: Standing,
    /// What this engine would do, where that is not simply what happened.
    engine_would: Option<String>,
    /// The rest is the engine's decision, with any edited weights.
    command: Command,
    rule: &'static str,
    evidence: Vec<String>,
    #[serde(flatten)]
    ledger: LedgerReport,
    alternatives: Vec<AlternativeReport>,
    options: Vec<OptionReport>,
    look_ahead: Option<FightReport>,
    /// These two are worked out for `--pac` only.
    search: Option<SearchReport>,
    history: Option<HistoryReport>,
}

impl TurnReport {
    pub fn new(
        request: &Request,
        study: &Study,
        turn: Turn,
        edited: Option<&Weights>,
    ) -> Result<Self> {
        let turn_count = study.view_turns().len();
        let missing = || {
            format!(
                "it does not have the input of turn {turn}; its turns run from 1 to {turn_count}"
            )
        };
        let through = request.through.map(|pos| study.tables.maze.floor_at(pos)).transpose()?;
        let question = Question { turn, weights: edited.cloned(), through, ..Question::default() };
        let explanation = TurnExplanation::new(study, &question).with_context(missing)?;
        let rerun = explanation.what_if.as_ref().or(study.rerun(turn)).with_context(missing)?;
        let values = Values::from(&*rerun.weights);
        let mut pacs = Vec::new();
        for (pac, decision) in explanation.pacs.iter().zip(&rerun.plan.decisions) {
            if request.pac.is_some_and(|wanted| wanted != pac.pac) {
                continue;
            }
            let mut openers = Openers { pac: decision.pac, flips: Vec::new(), values: &values };
            let was_blocked = pac.standing == Standing::AsPlayed && !pac.blocked_ways.is_empty();
            if was_blocked || !pac.ways_out.is_empty() {
                let position = EditedTurn { study, turn, edits: &[] };
                let probe =
                    Probe { engine: &Engine::Linked, position, pac: pac.pac, values: &values };
                openers.flips = probe.flips(core_count(), &interrupt::progress(), |_| {})?;
            }
            let mut report = PacReport::new(&study.tables.maze, pac, &openers);
            if request.pac.is_some() {
                report.search = Some(SearchReport::new(&study.tables, decision));
                report.history = HistoryReport::new(study, pac.pac);
            }
            pacs.push(report);
        }
        let team = TeamReport::new(&study.tables.maze, &explanation);
        ensure!(
            !pacs.is_empty(),
            "player {} has no such living pac on turn {turn}",
            study.side.index()
        );
        let misbeliefs = Misbeliefs::on_turn(study, turn).map(|wrong| MisbeliefCounts {
            phantom_pellets: wrong.phantom_pellets.len(),
            misplaced_ghosts: wrong.misplaced_ghosts.len(),
            unseen_enemies: wrong.unseen_enemies.len(),
        });
        Ok(Self { turn, pacs, misbeliefs, team, is_one_pac: request.pac.is_some() })
    }
}

impl PacReport {
    fn new(maze: &Maze, explanation: &PacExplanation, openers: &Openers<'_>) -> Self {
        let PacExplanation { happened, ledger, .. } = explanation;
        let alternatives =
            explanation.alternatives.iter().map(|(name, best)| (name.to_string(), best));
        let through = explanation
            .through
            .iter()
            .map(|(cell, best)| (format!("through {}", maze.pos(*cell)), best));
        let alternative = |(name, best)| AlternativeReport::new(maze, ledger.start, name, best);
        Self {
            pac: explanation.pac,
            cause: happened.cause.name(),
            verdict: happened.text(),
            headline: happened.headline.clone(),
            reason: happened.reason.text.clone(),
            cells: happened.reason.cells.iter().map(|&cell| place(maze, cell)).collect(),
            standing: explanation.standing,
            engine_would: explanation.would.as_ref().map(|verdict| verdict.text()),
            command: explanation.command,
            rule: explanation.rule,
            evidence: explanation.evidence.iter().map(|line| line.text.clone()).collect(),
            ledger: LedgerReport::new(maze, ledger),
            alternatives: alternatives.chain(through).map(alternative).collect(),
            options: explanation
                .options
                .iter()
                .map(|option| OptionReport::new(maze, explanation, option, openers))
                .collect(),
            look_ahead: explanation.fight.as_ref().map(FightReport::new),
            search: None,
            history: None,
        }
    }

    fn write_details(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "  Options ({})", self.standing.label().to_lowercase())?;
        write_all(f, &self.options)?;
        writeln!(f, "  Rule: {}, giving {}", self.rule, self.command)?;
        for line in &self.evidence {
            writeln!(f, "    {line}")?;
        }
        write_all(f, &self.look_ahead)?;
        write!(f, "{}", self.ledger)?;
        write_all(f, &self.alternatives)?;
        write_all(f, &self.search)?;
        write_all(f, &self.history)
    }
}

impl fmt::Display for TurnReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_foreign = self.pacs.iter().any(|pac| pac.standing == Standing::SecondOpinion);
        let whose = if is_foreign {
            ": what happened, and a second opinion from pacscope's engine"
        } else {
            ""
        };
        writeln!(f, "Turn {}{whose}", self.turn)?;
        // The beliefs are our engine's, and say nothing of another bot's.
        if let (Some(wrong), false) = (&self.misbeliefs, is_foreign) {
            writeln!(
                f,
                "  Phantom pellets: {}; misplaced ghosts: {}; unseen enemies: {}",
                wrong.phantom_pellets, wrong.misplaced_ghosts, wrong.unseen_enemies
            )?;
        }
        for pac in &self.pacs {
            writeln!(f, "  {}", pac.verdict)?;
            if let Some(would) = &pac.engine_would {
                writeln!(f, "    {}: {would}", pac.standing.label())?;
            }
            for option in &pac.options {
                option.write_way_out(f)?;
            }
            if self.is_one_pac {
                pac.write_details(f)?;
                write!(f, "{}", self.team)?;
            }
        }
        Ok(())
    }
}

fn as_label<S: Serializer>(standing: &Standing, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(standing.label())
}

/// Each of `items`, which end their own lines.
fn write_all<T: fmt::Display>(
    f: &mut fmt::Formatter<'_>,
    items: impl IntoIterator<Item = T>,
) -> fmt::Result {
    for item in items {
        write!(f, "{item}")?;
    }
    Ok(())
}
