//! The slow questions about the open match. Each is a struct of all that the answer depends on,
//! which implements [`Query`]. Those for heat, reviews and tests are in their own files.

use std::time::Duration;

use anyhow::Result;

use super::setup::Version;
use super::shared::Shared;
use crate::analysis::explain::explanation::{Question, TurnExplanation};
use crate::analysis::fix::{FixReport, FixSearch};
use crate::analysis::study::Study;
use crate::analysis::what_if::changes::{rerun_side, Reference, SideRerun};
use crate::analysis::what_if::engine::Inputs;
use crate::analysis::what_if::flips::{Flip, Probe};
use crate::analysis::what_if::pins::{Pin, Pins};
use crate::analysis::what_if::position::{EditedTurn, PositionEdit};
use crate::app::tasks::cache::Query;
use crate::app::tasks::task::Reporter;
use crate::bot::forced_move::Move;
use crate::game::command::Command;
use crate::game::pac::PacId;
use crate::game::turn::Turn;
use crate::replay::ViewTurn;
use crate::support::thread_pool::{background_jobs, core_count};

/// About two frames.
const SLIDER_WAIT: Duration = Duration::from_millis(30);
/// How long a program is given in the search for a fix.
const FIX_BUDGET: Duration = Duration::from_secs(10);

/// One pac on one turn, perhaps in an edited position.
#[derive(Clone, PartialEq)]
pub struct Decision {
    pub study: Shared<Study>,
    pub turn: Turn,
    pub pac: PacId,
    pub position: Vec<PositionEdit>,
}

impl Decision {
    fn edited_turn(&self) -> EditedTurn<'_> {
        EditedTurn { study: &self.study, turn: self.turn, edits: &self.position }
    }

    fn probe<'a>(&'a self, version: &'a Version) -> Probe<'a> {
        let Version { engine, values } = version;
        Probe { engine, position: self.edited_turn(), pac: self.pac, values }
    }
}

/// What the linked engine makes of a turn. It has nothing to say if the turn's input is missing.
#[derive(Clone, PartialEq)]
pub struct ExplainTurn(pub Shared<Study>, pub Question);

impl Query for ExplainTurn {
    type Value = Option<TurnExplanation>;
    const WAIT: Duration = SLIDER_WAIT;

    fn compute(&self, _: &mut Reporter<Self::Value>) -> Result<Self::Value> {
        let Self(study, question) = self;
        Ok(TurnExplanation::new(study, question))
    }
}

/// Which moves change: a version's answers on every turn of a side.
#[derive(Clone, PartialEq)]
pub struct RerunSide(pub Shared<Study>, pub Version, pub Reference);

impl Query for RerunSide {
    type Value = SideRerun;

    fn compute(&self, reporter: &mut Reporter<SideRerun>) -> Result<SideRerun> {
        let Self(study, Version { engine, values }, reference) = self;
        let progress = reporter.progress.clone();
        rerun_side(study, engine, values, *reference, &progress, |so_far| {
            reporter.offer(|| so_far.clone());
        })
    }
}

/// What a version answers and logs in an edited position.
#[derive(Clone, PartialEq)]
pub struct AnswerPosition {
    pub study: Shared<Study>,
    pub turn: Turn,
    pub position: Vec<PositionEdit>,
    pub version: Version,
}

impl Query for AnswerPosition {
    type Value = ViewTurn;

    fn compute(&self, reporter: &mut Reporter<ViewTurn>) -> Result<ViewTurn> {
        let Version { engine, values } = &self.version;
        let edited = EditedTurn { study: &self.study, turn: self.turn, edits: &self.position };
        let mut last = ViewTurn::default();
        engine.run(
            &Inputs::up_to_edited(&edited)?,
            values,
            &reporter.progress,
            &mut |_, answer| last = answer,
        )?;
        Ok(last)
    }
}

/// The weights that can change a pac's command, each on its own.
#[derive(Clone, PartialEq)]
pub struct FindFlips(pub Decision, pub Version);

impl Query for FindFlips {
    type Value = Vec<Flip>;

    fn compute(&self, reporter: &mut Reporter<Vec<Flip>>) -> Result<Vec<Flip>> {
        let Self(decision, version) = self;
        let progress = reporter.progress.clone();
        decision.probe(version).flips(background_jobs(), &progress, |so_far| {
            reporter.offer(|| so_far.to_vec());
        })
    }
}

/// The edits that make a pac choose another move.
#[derive(Clone, PartialEq)]
pub struct FindFixes {
    pub decision: Decision,
    pub version: Version,
    pub wanted: Move,
    pub pins: Vec<Pin>,
}

impl Query for FindFixes {
    type Value = FixReport;

    fn compute(&self, reporter: &mut Reporter<FixReport>) -> Result<FixReport> {
        let search = FixSearch {
            probe: self.decision.probe(&self.version),
            wanted: self.wanted,
            pins: &self.pins,
            budget: FIX_BUDGET,
            jobs: core_count(),
        };
        search.run(&reporter.progress)
    }
}

/// The command that each pinned pac gives.
#[derive(Clone, PartialEq)]
pub struct CheckPins {
    pub pins: Shared<Pins>,
    pub version: Version,
    /// Whether the version is somebody's program, which only answers the pins made on one.
    pub is_foreign: bool,
}

/// `None` for a pin that was made for another engine.
pub type PinCommands = Vec<Option<Result<Command>>>;

impl Query for CheckPins {
    type Value = PinCommands;

    fn compute(&self, reporter: &mut Reporter<PinCommands>) -> Result<PinCommands> {
        let Version { engine, values } = &self.version;
        let mut commands = Vec::new();
        for pin in &self.pins.pins {
            let applies = pin.is_foreign == self.is_foreign;
            commands.push(applies.then(|| pin.command(engine, values, &reporter.progress)));
            reporter.progress.check()?;
        }
        Ok(commands)
    }
}
