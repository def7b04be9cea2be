//! Starts and follows tests and Improve, and changes the field and the list of experiments.

use std::ops::RangeInclusive;
use std::time::Duration;

use anyhow::{ensure, Context, Result};

use super::Control;
use crate::analysis::what_if::engine::Weight;
use crate::app::action::{Action, ExperimentAction, Job, StoredFile};
use crate::app::model::improve::Improve;
use crate::app::model::settings::Tab;
use crate::app::model::setup::Version;
use crate::app::model::shared::Shared;
use crate::app::model::test_run::{Subject, TestRun, Venue};
use crate::app::tasks::watch::Watch;
use crate::arena::experiments::field::Field;
use crate::arena::experiments::variants::{edit_name, sweep};
use crate::arena::list::experiment::Kind;
use crate::arena::tuning::tuner::Budget;

impl Control {
    pub(super) fn apply_to_experiments(&mut self, action: ExperimentAction) -> Result<()> {
        let experiments = &mut self.state.library.experiments;
        match action {
            ExperimentAction::StartTest => self.start_test()?,
            ExperimentAction::StartDiagnosis => {
                self.start(Subject::Diagnosis(self.state.what_if().version))?;
            }
            ExperimentAction::StartSweep(weight, range) => self.start_sweep(&weight, range)?,
            ExperimentAction::Extend(number) => self.start(Subject::Extension(number))?,
            ExperimentAction::Compare { baseline, version } => {
                self.start(Subject::Comparison { baseline, version })?;
            }
            ExperimentAction::StopTest => experiments.test.stop(),
            ExperimentAction::Remove(number) => {
                let list = experiments.list.clone().context("there is no list")?;
                self.jobs.enqueue(Job::Saving, None, move |_| list.remove(number).map(|()| vec![]));
            }
            ExperimentAction::StartImproving(budget) => self.start_improving(budget),
            ExperimentAction::StopImproving => experiments.improve.stop(),
            ExperimentAction::CloseImprovement => experiments.improve.forget(),
            ExperimentAction::AddOpponent(text) => self.add_opponent(&text)?,
            ExperimentAction::RemoveOpponent(name) => {
                self.change_stored(StoredFile::Field, move |field: &mut Field| field.remove(&name))
            }
        }
        Ok(())
    }

    pub(super) fn request_test(&mut self) {
        self.state.preferences.tab = Some(Tab::Experiments);
        self.load_stored(vec![Action::Experiment(ExperimentAction::StartTest)]);
    }

    pub(super) fn request_diagnosis(&mut self) {
        self.state.preferences.tab = Some(Tab::Experiments);
        self.load_stored(vec![Action::Experiment(ExperimentAction::StartDiagnosis)]);
    }

    pub(super) fn request_improvement(&mut self) {
        let budget = Budget::usual(self.state.what_if().engine());
        self.load_stored(vec![Action::Experiment(ExperimentAction::StartImproving(budget))]);
    }

    pub(super) fn follow_experiments(&mut self) -> Result<()> {
        let experiments = &mut self.state.library.experiments;
        // The command line and other windows write to the list too.
        if let (None, Some(config)) = (&self.list_watch, &self.config) {
            experiments.keep_list_in(config);
            let list = experiments.list.clone().context("there is no list")?;
            let mut known = list.last_change();
            let look = move || std::mem::replace(&mut known, list.last_change()) != known;
            self.list_watch = Some(Watch::new(&self.ctx, look));
        }
        let has_changed = self.list_watch.as_mut().is_some_and(Watch::has_changed);
        let has_ended = experiments.test.poll(Duration::ZERO).context("the test failed")?;
        if has_changed || has_ended {
            experiments.revision += 1;
        }
        experiments.improve.poll(Duration::ZERO).context("Improve stopped")?;
        Ok(())
    }

    /// With no text, it is the bot on the sliders.
    fn add_opponent(&mut self, text: &str) -> Result<()> {
        let mut opponent = self.player_spec(text)?;
        if text.trim().is_empty() && opponent.command().is_none() {
            let field = &self.state.library.experiments.field.opponents;
            let mut names = (1..).map(|number| format!("mine {number}"));
            let name = names.find(|name| field.iter().all(|other| other.name() != *name));
            opponent = opponent.renamed(name.unwrap_or_default());
        }
        self.change_stored(StoredFile::Field, |field: &mut Field| field.add(opponent));
        Ok(())
    }

    fn start_test(&mut self) -> Result<()> {
        let what_if = self.state.what_if();
        let engine = what_if.engine().clone();
        let baseline = match what_if.baseline() {
            Some(baseline) => baseline.player.clone(),
            None => Version { engine: engine.clone(), values: what_if.unedited.clone() },
        };
        let mut changes = vec![edit_name(engine.table(), &baseline.values, what_if.values())];
        if what_if.is_rebuilt() {
            changes.insert(0, "the new build".to_owned());
        }
        if what_if.is_second_opinion {
            changes.push("in pacscope's engine".to_owned());
        }
        changes.retain(|change| !change.is_empty());
        let title = changes.join(", ");
        let versions = vec![(title.clone(), what_if.values().clone())];
        let tested = what_if.version;
        self.start(Subject::Versions { kind: Kind::Test, title, baseline, engine, versions })?;
        self.state.library.experiments.tested = Some(tested);
        Ok(())
    }

    fn start_sweep(&mut self, weight: &Weight, range: RangeInclusive<f64>) -> Result<()> {
        let baseline = self.state.what_if().version;
        let mut versions = Vec::new();
        for values in sweep(weight, range, &baseline.values) {
            versions.push((edit_name(baseline.engine.table(), &baseline.values, &values), values));
        }
        ensure!(!versions.is_empty(), "that range holds only the value on the slider");
        let engine = baseline.engine.clone();
        let title = weight.name.clone();
        self.start(Subject::Versions { kind: Kind::Sweep, title, baseline, engine, versions })
    }

    fn start(&mut self, subject: Subject) -> Result<()> {
        let run = Shared::new(TestRun { subject, venue: self.venue() });
        let experiments = &mut self.state.library.experiments;
        ensure!(
            !experiments.is_diagnosing(),
            "a diagnosis is running. Wait for it, or stop it first"
        );
        experiments.tested = None;
        experiments.test.start(run, |run, reporter| run.play(reporter));
        Ok(())
    }

    fn start_improving(&mut self, budget: Budget) {
        let open = &self.state.open;
        let rival_side = open.cursor().side.opponent();
        let rival = open.tree().original.side(rival_side).study.clone();
        let improve = Improve {
            version: self.state.what_if().version,
            rival: Some(rival).filter(|rival| rival.side == rival_side),
            venue: self.venue(),
            budget,
        };
        let run = &mut self.state.library.experiments.improve;
        run.start(Shared::new(improve), |improve, reporter| improve.run(reporter));
    }

    fn venue(&self) -> Venue {
        let state = &self.state;
        state.library.experiments.venue(state.open.replay(), &state.preferences)
    }
}
