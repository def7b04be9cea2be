//! Tests and sweeps: long runs of games whose results are shown as they come.

use egui::Context;

use super::setup::Version;
use super::shared::Shared;
use crate::app::tasks::run::Run;
use crate::arena::experiments::ab_test::{AbTest, AbTestReport};
use crate::arena::experiments::field::Field;
use crate::arena::experiments::history::History;
use crate::arena::experiments::sweep::{Sweep, SweepPoint};
use crate::arena::experiments::verdict::Verdict;

pub struct Experiments {
    pub field: Field,
    pub history: History,
    pub test: Run<Shared<AbTest>, AbTestReport>,
    /// The version that the test is about, and what sets it apart in words.
    pub tested: Option<(Version, String)>,
    pub sweep: Run<Shared<Sweep>, Vec<SweepPoint>>,
}

impl Experiments {
    pub fn new(ctx: &Context) -> Self {
        Self {
            field: Field::default(),
            history: History::default(),
            test: Run::new(ctx),
            tested: None,
            sweep: Run::new(ctx),
        }
    }

    /// What the last test found, if it is finished and was about this version.
    pub fn verdict_on(&self, version: &Version) -> Option<Verdict> {
        let is_about_it = self.tested.as_ref().is_some_and(|(tested, _)| tested == version);
        self.test
            .result()
            .filter(|run| is_about_it && run.is_complete)
            .map(|run| run.value.verdict())
    }

    /// The name of a run that closing the window would lose.
    pub fn running(&self) -> Option<&'static str> {
        self.test.progress().map(|_| "test").or(self.sweep.progress().map(|_| "sweep"))
    }
}
