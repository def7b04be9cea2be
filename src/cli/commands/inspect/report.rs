//! All that `inspect` says about one match. The JSON and the text come from the same fields.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result};
use serde::Serialize;

use super::changes::{of_pac, write_changes, ChangeReport, Changes};
use super::decision::TurnReport;
use super::own_decision::OwnDecision;
use super::Args;
use crate::analysis::incidents::{self, Incident};
use crate::analysis::study::{Reproduction, Study};
use crate::analysis::what_if::changes::changes_by_engine;
use crate::analysis::what_if::engine::{Engine, Values};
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
    stderr_of_failure: PerPlayer<String>,
}

impl Report {
    pub fn new(
        args: &Args,
        (engine, values): &(Engine, Values),
        path: &Path,
        number: usize,
        replay: Replay,
    ) -> Result<Self> {
        let (player, replay) = (args.read_options.side(&replay), Arc::new(replay));
        let study = Study::new(replay.clone(), player);
        let both = args.read_options.player.is_none() && replay.views[player.opponent()].is_some();
        let other = both.then(|| Study::new(replay.clone(), player.opponent()));
        let studies = || std::iter::once(&study).chain(&other);

        let reproductions: Vec<_> =
            studies().map(|study| (study.side, study.reproduction())).collect();
        let differs_from =
            reproductions.iter().filter_map(|(_, reproduction)| match reproduction {
                Reproduction::DiffersFrom(turn) => Some(*turn),
                _ => None,
            });
        let differs_from = differs_from.min();
        let mut incidents: Vec<Incident> = studies().flat_map(incidents::find).collect();
        incidents.retain(|incident| {
            args.pac.is_none() || (incident.pac, incident.player) == (args.pac, player)
        });
        incidents.sort_by_key(|incident| incident.turn);

        let recorded = Values::from(study.weights_at(args.turn.unwrap_or(Turn::FIRST)));
        let (changes, edited) = match (&args.engine.bot, engine) {
            (Some(_), Engine::Program(_)) => (Changes::by_bot(args, &study, engine, values)?, None),
            (Some(_), Engine::Linked) => {
                (Changes::by_bot(args, &study, engine, values)?, Some(values.to_weights()))
            }
            (None, _) if args.engine.is_given() => {
                let edited = args.engine.weights.applied_to(engine, recorded)?.to_weights();
                (Changes::by_weights(args, &study, &edited)?, Some(edited))
            }
            (None, _) => (Changes::default(), None),
        };
        let own_turn =
            args.turn.filter(|_| !study.is_ours()).and_then(|turn| study.view_turn(turn));
        let turn =
            args.turn.map(|turn| TurnReport::new(args, &study, turn, edited.as_ref())).transpose();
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
            reproduces: studies().any(Study::is_ours).then(|| {
                reproductions.iter().all(|(_, found)| {
                    matches!(found, Reproduction::Matches | Reproduction::Foreign)
                })
            }),
            differs_from,
            approximate_from: changes.approximate_from().or(study.approximate_from()),
            problems: replay.problems.clone(),
            incidents,
            changes,
            changed_by_engine: of_pac(args, changes_by_engine(&study)),
            decisions: own_turn.map(|entry| OwnDecision::all(&replay.maze, entry, args.pac)),
            turn: turn.with_context(|| path.display().to_string())?,
            reproductions,
            stderr_of_failure: PerPlayer::from_fn(|player| stderr_of_failure(&replay, player)),
        })
    }

    pub fn own_incidents(&self) -> impl Iterator<Item = &Incident> {
        self.incidents.iter().filter(|incident| incident.player == self.player)
    }

    fn write_summary(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            file,
            turns,
            names: PerPlayer([red, blue]),
            scores: PerPlayer([ours, theirs]),
            ..
        } = self;
        let (file, red, blue) = (inline(file), label(red), label(blue));
        let number =
            if self.number > 1 { format!(", match {}", self.number) } else { String::new() };
        write!(f, "{file}{number}: {red} {ours} : {theirs} {blue}, {turns} turns")?;
        match (&self.seed, self.league) {
            (Some(seed), Some(league)) => writeln!(f, ", seed {seed}, league {league}")?,
            (None, Some(league)) => writeln!(f, ", league {league}")?,
            _ => writeln!(f, ", scores as last seen")?,
        }
        if let Some(Fork {
            turn,
            original_scores: PerPlayer([ours, theirs]),
            unreliable_from,
            ..
        }) = &self.fork
        {
            let doubt = unreliable_from
                .map(|turn| format!("; the opponent is unreliable from turn {turn}"));
            writeln!(
                f,
                "  A branch from turn {turn} of a match that ended {ours} : {theirs}{}",
                doubt.unwrap_or_default()
            )?;
        }
        for (player, reproduction) in &self.reproductions {
            let out = self.out[*player]
                .as_ref()
                .map(|why| format!("; it {}", inline(why)))
                .unwrap_or_default();
            let (name, stderr) = (
                label(&self.names[*player]),
                self.stderr_of_failure[*player].replace('\n', "\n    "),
            );
            writeln!(f, "  Player {} ({name}): {reproduction}{out}{stderr}", player.index())?;
        }
        self.problems
            .iter()
            .try_for_each(|problem| writeln!(f, "  Problem: {}", inline(&problem.to_string())))
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write_summary(f)?;
        for incident in self
            .incidents
            .iter()
            .filter(|incident| self.turn.as_ref().is_none_or(|shown| incident.covers(shown.turn)))
        {
            let Incident { turn, player, kind, text, .. } = incident;
            writeln!(
                f,
                "  Turn {turn:>3}  player {}  {}: {}",
                player.index(),
                kind.label(),
                inline(text)
            )?;
        }
        if !self.changed_by_engine.is_empty() {
            writeln!(f, "Changed engine code changes {} commands", self.changed_by_engine.len())?;
            write_changes(f, &self.changed_by_engine)?;
        }
        write!(f, "{}", self.changes)?;
        let Some(report) = &self.turn else { return Ok(()) };
        if let Some(decisions) = &self.decisions {
            writeln!(f, "Turn {}, as {} decided it", report.turn, label(&self.names[self.player]))?;
            decisions.iter().try_for_each(|decision| write!(f, "{decision}"))?;
        }
        self.changes.write_decisions(f, report.turn)?;
        write!(f, "{report}")
    }
}
