//! The list of experiments, the field, and the runs of games that are under way.

use std::path::Path;

use anyhow::Result;
use egui::Context;

use super::dialog::relaxed_turn_ms;
use super::improve::{Improve, Improvement};
use super::settings::{Preferences, MAX_SEEDS};
use super::setup::Version;
use super::shared::Shared;
use super::test_run::{Subject, TestRun, Venue};
use crate::app::tasks::cache::Query;
use crate::app::tasks::run::Run;
use crate::app::tasks::task::Reporter;
use crate::arena::experiments::field::Field;
use crate::arena::experiments::series::Rules;
use crate::arena::experiments::verdict::Verdict;
use crate::arena::list::experiment::Experiment;
use crate::arena::list::store::{Entries, ExperimentList};
use crate::replay::Replay;

pub struct Experiments {
    pub field: Field,
    /// `None` on a system with no configuration folder.
    pub list: Option<ExperimentList>,
    /// Counts the times that the list has changed on disk.
    pub revision: usize,
    pub test: Run<Shared<TestRun>, Experiment>,
    /// The version on the sliders that `test` is about, if it is about one.
    pub tested: Option<Version>,
    pub improve: Run<Shared<Improve>, Improvement>,
}

/// Reads the list.
#[derive(Clone, PartialEq)]
pub struct ReadEntries {
    pub list: Option<ExperimentList>,
    pub revision: usize,
}

impl Query for ReadEntries {
    type Value = Entries;

    fn compute(&self, _: &mut Reporter<Entries>) -> Result<Entries> {
        Ok(self.list.as_ref().map(ExperimentList::entries).unwrap_or_default())
    }
}

impl Experiments {
    /// A test gives way to the next and can be extended later, but a diagnosis cannot.
    pub fn is_diagnosing(&self) -> bool {
        let is_diagnosis = |run: &Shared<TestRun>| matches!(run.subject, Subject::Diagnosis(_));
        self.test.progress().is_some() && self.test.key().is_some_and(is_diagnosis)
    }

    pub fn new(ctx: &Context) -> Self {
        Self {
            field: Field::default(),
            list: None,
            revision: 0,
            test: Run::new(ctx),
            tested: None,
            improve: Run::new(ctx),
        }
    }

    pub fn keep_list_in(&mut self, config: &Path) {
        self.list = Some(ExperimentList::in_folder(config));
    }

    /// For games by the rules of `replay`.
    pub fn venue(&self, replay: &Replay, preferences: &Preferences) -> Venue {
        let league = replay.truth.as_ref().map(|truth| truth.record.league).unwrap_or_default();
        Venue {
            field: self.field.opponents.clone(),
            rules: Rules { league, turn_ms: relaxed_turn_ms(preferences.turn_ms) },
            seeds: preferences.seeds.clamp(1, MAX_SEEDS) as usize,
            list: self.list.clone(),
        }
    }

    pub fn read_entries(&self) -> ReadEntries {
        ReadEntries { list: self.list.clone(), revision: self.revision }
    }

    /// What the last test found, if it is finished and was about this version.
    pub fn verdict_on(&self, version: &Version) -> Option<Verdict> {
        let run = self.test.result()?;
        if !run.is_complete || self.tested.as_ref() != Some(version) {
            return None;
        }
        Some(run.value.findings.first()?.verdict())
    }

    /// The name of a run that closing the window would lose.
    pub fn running(&self) -> Option<&'static str> {
        if self.test.progress().is_some() {
            return Some("test");
        }
        self.improve.progress().map(|_| "search for improvements")
    }
}
