//! The commands that another bot, or other weights, would change.

use std::fmt;

use anyhow::Result;
use serde::Serialize;

use super::own_decision::{OwnDecision, PlanReport};
use super::request::Request;
use crate::analysis::study::Study;
use crate::analysis::what_if::changes::{rerun_side, Change, Reference};
use crate::analysis::what_if::engine::{Engine, Values};
use crate::arena::players::player_spec::PlayerSpec;
use crate::bot::weights::Weights;
use crate::cli::common::interrupt;
use crate::game::pac::PacId;
use crate::game::turn::Turn;
use crate::replay::Problem;
use crate::support::label::{inline, label};

/// The text lists this many changes. The JSON has them all.
const CHANGES_SHOWN: usize = 20;

#[derive(Default, Serialize)]
pub struct Changes {
    changed: Vec<ChangeReport>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rerun: Option<RerunReport>,
    /// Empty if nothing was asked.
    #[serde(skip)]
    heading: String,
}

#[derive(Serialize)]
pub struct ChangeReport {
    #[serde(flatten)]
    change: Change,
    /// The rest is there only after a re-run.
    #[serde(skip_serializing_if = "Option::is_none")]
    approximate: Option<bool>,
    #[serde(flatten)]
    plan: Option<PlanReport>,
}

#[derive(Serialize)]
struct RerunReport {
    bot: String,
    compared: usize,
    approximate_from: Option<Turn>,
    disagrees_from: Option<Turn>,
    caveats: Vec<String>,
    problems: Vec<Problem>,
    /// With `--turn`, what it decides then.
    decisions: Vec<OwnDecision>,
}

impl Changes {
    /// Where the linked engine with `weights` differs from itself with the recorded ones.
    pub fn by_weights(request: &Request, study: &Study, weights: &Weights) -> Result<Self> {
        let values = Values::from(weights);
        let progress = interrupt::progress();
        let rerun =
            rerun_side(study, &Engine::Linked, &values, Reference::Unedited, &progress, |_| {})?;
        let changed = of_pac(request, rerun.changes);
        let (count, commands, side) =
            (changed.len(), command_count(study, request.pac), study.side.index());
        let heading = if study.is_built_in() {
            format!("The edited weights change {count} of {commands} commands of player {side}")
        } else {
            format!(
                "Second opinion: the edited weights change {count} of the {commands} commands \
                 that the built-in engine would give as player {side}"
            )
        };
        Ok(Self { changed, rerun: None, heading })
    }

    /// Where `engine` differs from the recorded commands.
    pub fn by_bot(
        request: &Request,
        study: &Study,
        engine: &Engine,
        values: &Values,
    ) -> Result<Self> {
        let (maze, rerun) = (
            &study.tables.maze,
            rerun_side(study, engine, values, Reference::Recorded, &interrupt::progress(), |_| {})?,
        );
        let decisions = |turn, pac| {
            rerun.turn(turn).map(|entry| OwnDecision::all(maze, entry, pac)).unwrap_or_default()
        };
        let mut changed = of_pac(request, rerun.changes.clone());
        for ChangeReport { change, approximate, plan } in &mut changed {
            *approximate = Some(rerun.approximate_from.is_some_and(|from| change.turn >= from));
            *plan = decisions(change.turn, Some(change.pac)).pop().map(|decision| decision.plan);
        }
        let typed = request.engine.bot.clone().unwrap_or_default();
        let bot = PlayerSpec::of(engine, values, typed).name();
        let (name, side, compared) = (label(&bot), study.side.index(), rerun.compared);
        let heading = match request.pac {
            _ if compared == 0 => {
                format!("The file has no commands of player {side} to compare {name} with")
            }
            Some(pac) => {
                format!("{name} changes {} commands of pac {pac} of player {side}", changed.len())
            }
            None => {
                format!("{name} changes {} of {compared} commands of player {side}", changed.len())
            }
        };
        let report = RerunReport {
            bot,
            compared,
            approximate_from: rerun.approximate_from,
            disagrees_from: rerun.disagrees_from,
            caveats: rerun.caveats(),
            problems: rerun.problems.clone(),
            decisions: request.turn.map(|turn| decisions(turn, request.pac)).unwrap_or_default(),
        };
        Ok(Self { changed, rerun: Some(report), heading })
    }

    pub fn approximate_from(&self) -> Option<Turn> {
        self.rerun.as_ref()?.approximate_from
    }

    /// What the re-run decides on `turn`, if there was one.
    pub fn write_decisions(&self, f: &mut fmt::Formatter<'_>, turn: Turn) -> fmt::Result {
        let Some(RerunReport { bot, decisions, .. }) = &self.rerun else { return Ok(()) };
        writeln!(f, "Turn {turn}, as {} decides it now", label(bot))?;
        decisions.iter().try_for_each(|decision| write!(f, "{decision}"))
    }
}

impl fmt::Display for Changes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.heading.is_empty() {
            writeln!(f, "{}", self.heading)?;
        }
        write_changes(f, &self.changed)?;
        let Some(RerunReport { caveats, problems, .. }) = &self.rerun else { return Ok(()) };
        caveats.iter().try_for_each(|caveat| writeln!(f, "  {caveat}"))?;
        problems.iter().try_for_each(|problem| writeln!(f, "  Problem: {}", inline(&problem.text)))
    }
}

/// Those of `changes` that were asked about.
pub fn of_pac(request: &Request, changes: Vec<Change>) -> Vec<ChangeReport> {
    let wanted =
        changes.into_iter().filter(|change| request.pac.is_none_or(|pac| pac == change.pac));
    wanted.map(|change| ChangeReport { change, approximate: None, plan: None }).collect()
}

pub fn write_changes(f: &mut fmt::Formatter<'_>, changes: &[ChangeReport]) -> fmt::Result {
    for ChangeReport { change: Change { turn, pac, from, to }, plan, .. } in
        changes.iter().take(CHANGES_SHOWN)
    {
        let plan = plan.as_ref().map(PlanReport::summary).unwrap_or_default();
        writeln!(f, "  Turn {turn:>3}  pac {pac}: {to} instead of {from}{plan}")?;
    }
    if changes.len() > CHANGES_SHOWN {
        writeln!(f, "  and {} more, which --json lists", changes.len() - CHANGES_SHOWN)?;
    }
    Ok(())
}

/// How many commands there are that could change, for one pac or for the whole team.
fn command_count(study: &Study, pac: Option<PacId>) -> usize {
    let decisions = study.reruns().flat_map(|(_, rerun)| &rerun.plan.decisions);
    decisions.filter(|decision| pac.is_none_or(|pac| pac == decision.pac.id)).count()
}
