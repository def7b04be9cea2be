//! All that `inspect` says about one match. The JSON and the text come from the same fields.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result};
use serde::Serialize;

use super::changes::{of_pac, write_changes, ChangeReport, Changes};
use super::decision::TurnReport;
use super::own_decision::OwnDecision;
use super::request::Request;
use crate::analysis::belief_score::BeliefScore;
use crate::analysis::incidents::{self, Incident};
use crate::analysis::study::{Reproduction, Study};
use crate::analysis::what_if::changes::changes_by_engine;
use crate::analysis::what_if::engine::{Engine, Values};
use crate::analysis::words::count;
use crate::cli::common::belief::BeliefReport;
use crate::cli::common::output::stderr_of_failure;
use crate::game::pac::{PerPlayer, Player};
use crate::game::turn::Turn;
use crate::replay::match_file::Fork;
use crate::replay::{Problem, Replay};
use crate::support::label::{inline, label};

#[derive(Serialize)]
pub struct Report {
    file: String,
    #[serde(rename = "match")]
    number: usize,
    names: PerPlayer<String>,
    seed: Option<String>,
    league: Option<u8>,
    turns: usize,
    scores: PerPlayer<u16>,
    out: PerPlayer<Option<String>>,
    fork: Option<Fork>,
    /// The inspected side.
    player: Player,
    /// `None` if our engine played no side that was looked at.
    reproduces: Option<bool>,
    differs_from: Option<Turn>,
    approximate_from: Option<Turn>,
    problems: Vec<Problem>,
    incidents: Vec<Incident>,
    #[serde(skip_serializing_if = "Option::is_none")]
    belief: Option<BeliefReport>,
    #[serde(flatten)]
    changes: Changes,
    changed_by_engine: Vec<ChangeReport>,
    /// With `--turn`, what another bot than our engine says of it.
    #[serde(skip_serializing_if = "Option::is_none")]
    decisions: Option<Vec<OwnDecision>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    turn: Option<TurnReport>,
    #[serde(skip)]
    reproductions: Vec<(Player, Reproduction)>,
    #[serde(skip)]
    starts_midway: bool,
    #[serde(skip)]
    stderr_of_failure: PerPlayer<String>,
}

impl Report {
    pub fn new(
        request: &Request,
        (engine, values): &(Engine, Values),
        path: &Path,
        number: usize,
        replay: Replay,
    ) -> Result<Self> {
        let player = request.read_options.side(&replay);
        let replay = Arc::new(replay);
        let study = Study::new(replay.clone(), player);
        let has_both =
            request.read_options.player.is_none() && replay.views[player.opponent()].is_some();
        let other = has_both.then(|| Study::new(replay.clone(), player.opponent()));
        let studies = || std::iter::once(&study).chain(&other);

        let reproductions: Vec<_> =
            studies().map(|study| (study.side, study.reproduction())).collect();
        let differs_from = studies().filter_map(first_difference).min();
        let mut our_sides = studies().filter(|study| study.is_built_in());
        let all_reproduce = our_sides.all(|study| study.reproduction() == Reproduction::Matches);
        let mut incidents: Vec<Incident> = studies().flat_map(incidents::find).collect();
        if request.pac.is_some() {
            incidents.retain(|incident| incident.pac == request.pac && incident.player == player);
        }
        incidents.sort_by_key(|incident| incident.turn);

        let recorded = Values::from(study.weights_at(request.turn.unwrap_or(Turn::FIRST)));
        let (changes, edited) = match &request.engine.bot {
            Some(_) => {
                let edited = engine.abilities().has_evidence.then(|| values.to_weights());
                (Changes::by_bot(request, &study, engine, values)?, edited)
            }
            None if request.engine.is_given() => {
                let edited = request.engine.weights.applied_to(engine, recorded)?.to_weights();
                (Changes::by_weights(request, &study, &edited)?, Some(edited))
            }
            None => (Changes::default(), None),
        };
        let mut decisions = None;
        if let (Some(turn), false) = (request.turn, study.is_built_in()) {
            let entry = study.view_turn(turn);
            decisions = entry.map(|entry| OwnDecision::all(&replay.maze, entry, request.pac));
        }
        let turn = request
            .turn
            .map(|turn| TurnReport::new(request, &study, turn, edited.as_ref()))
            .transpose();
        let record = replay.truth.as_ref().map(|truth| &truth.record);
        Ok(Self {
            file: path.display().to_string(),
            number,
            names: replay.names.clone(),
            seed: record.and_then(|record| record.seed()).map(|seed| seed.to_string()),
            league: record.map(|record| record.league.number()),
            turns: replay.turn_count(),
            scores: replay.scores(),
            out: PerPlayer::from_fn(|player| replay.why_out(player)),
            fork: record.and_then(|record| record.fork.clone()),
            player,
            reproduces: studies().any(Study::is_built_in).then_some(all_reproduce),
            differs_from,
            approximate_from: changes.approximate_from().or(study.approximate_from()),
            problems: replay.problems.clone(),
            incidents,
            belief: BeliefScore::of(&replay, player).map(BeliefReport),
            changes,
            changed_by_engine: of_pac(request, changes_by_engine(&study)),
            decisions,
            turn: turn.with_context(|| path.display().to_string())?,
            reproductions,
            starts_midway: replay.starts_midway(),
            stderr_of_failure: PerPlayer::from_fn(|player| stderr_of_failure(&replay, player)),
        })
    }

    pub fn own_incidents(&self) -> impl Iterator<Item = &Incident> {
        self.incidents.iter().filter(|incident| incident.player == self.player)
    }

    fn write_heading(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&inline(&self.file))?;
        if self.number > 1 {
            write!(f, ", match {}", self.number)?;
        }
        let [red, blue] = self.names.0.each_ref().map(|name| label(name));
        let PerPlayer([red_score, blue_score]) = self.scores;
        write!(f, ": {red} {red_score} : {blue_score} {blue}, ")?;
        match (self.starts_midway, self.turns) {
            (true, 1) => return writeln!(f, "one position from the middle of a match"),
            (true, turns) => write!(f, "{turns} turns from the middle of a match")?,
            (false, turns) => f.write_str(&count(turns, "turn"))?,
        }
        match (&self.seed, self.league) {
            (Some(seed), Some(league)) => writeln!(f, ", seed {seed}, league {league}"),
            (None, Some(league)) => writeln!(f, ", league {league}"),
            _ => writeln!(f, ", scores as last seen"),
        }
    }

    fn write_summary(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write_heading(f)?;
        let name =
            |player: Player| format!("Player {} ({})", player.index(), label(&self.names[player]));
        for player in Player::BOTH {
            if let Some(why) = &self.out[player] {
                let stderr = self.stderr_of_failure[player].replace('\n', "\n    ");
                writeln!(f, "  {} {}{stderr}", name(player), inline(why))?;
            }
        }
        if let Some(fork) = &self.fork {
            write_fork(f, fork)?;
        }
        for &(player, reproduction) in &self.reproductions {
            writeln!(f, "  {}: {reproduction}", name(player))?;
        }
        for problem in &self.problems {
            writeln!(f, "  Problem: {}", inline(&problem.to_string()))?;
        }
        Ok(())
    }
}

fn first_difference(study: &Study) -> Option<Turn> {
    match study.reproduction() {
        Reproduction::DiffersFrom(turn) => Some(turn),
        _ => None,
    }
}

fn write_fork(f: &mut fmt::Formatter<'_>, fork: &Fork) -> fmt::Result {
    let PerPlayer([red, blue]) = fork.original_scores;
    write!(f, "  A branch from turn {} of a match that ended {red} : {blue}", fork.turn)?;
    if let Some(turn) = fork.unreliable_from {
        write!(f, "; the opponent is unreliable from turn {turn}")?;
    }
    writeln!(f)
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write_summary(f)?;
        for incident in &self.incidents {
            if self.turn.as_ref().is_some_and(|shown| !incident.covers(shown.turn)) {
                continue;
            }
            let Incident { turn, player, kind, text, .. } = incident;
            let player = player.index();
            writeln!(f, "  Turn {turn:>3}  player {player}  {}: {}", kind.label(), inline(text))?;
        }
        if let (Some(BeliefReport(belief)), None) = (&self.belief, &self.turn) {
            write!(f, "{belief}")?;
        }
        if !self.changed_by_engine.is_empty() {
            writeln!(f, "Changed engine code changes {} commands", self.changed_by_engine.len())?;
            write_changes(f, &self.changed_by_engine)?;
        }
        write!(f, "{}", self.changes)?;
        let Some(report) = &self.turn else { return Ok(()) };
        if let Some(decisions) = &self.decisions {
            writeln!(f, "Turn {}, as {} decided it", report.turn, label(&self.names[self.player]))?;
            for decision in decisions {
                write!(f, "{decision}")?;
            }
        }
        self.changes.write_decisions(f, report.turn)?;
        write!(f, "{report}")
    }
}
