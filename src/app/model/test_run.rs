//! The tests that the window plays. Each ends as an entry in the list of experiments.

use anyhow::{Context, Result};

use super::setup::Version;
use crate::analysis::fix::Fix;
use crate::analysis::what_if::engine::{Engine, Values};
use crate::app::tasks::cache::Query;
use crate::app::tasks::task::{Reporter, SLOW_REPORT_INTERVAL};
use crate::arena::diagnose::opponents::pick_opponents;
use crate::arena::diagnose::run::Diagnosis;
use crate::arena::experiments::series::Rules;
use crate::arena::experiments::test::{Length, Test, USUAL_SEEDS};
use crate::arena::experiments::tested_fixes::{test_of, LENGTH};
use crate::arena::experiments::workers::Workers;
use crate::arena::list::diagnosis::entry_of;
use crate::arena::list::experiment::{Experiment, Kind};
use crate::arena::list::store::{fresh_seed, warnings_of, ExperimentList, VersionNumber};
use crate::arena::players::player_spec::PlayerSpec;
use crate::game::random::Seed;
use crate::support::progress::Progress;

/// The steps of a progress bar.
const STEPS: usize = 1000;

/// Against whom games are played, and where they are kept.
#[derive(Clone, PartialEq)]
pub struct Venue {
    pub field: Vec<PlayerSpec>,
    pub rules: Rules,
    pub seeds: usize,
    pub list: Option<ExperimentList>,
}

pub struct TestRun {
    pub subject: Subject,
    pub venue: Venue,
}

pub enum Subject {
    /// Named values for `engine`, against a baseline.
    Versions {
        kind: Kind,
        title: String,
        baseline: Version,
        engine: Engine,
        versions: Vec<(String, Values)>,
    },
    /// Which part of this version loses it the most games.
    Diagnosis(Version),
    /// More seeds for the experiment of this number.
    Extension(u32),
    Comparison {
        baseline: VersionNumber,
        version: VersionNumber,
    },
}

/// What each edit that gives a wanted move does to the bot's strength.
#[derive(Clone, PartialEq)]
pub struct TestFixes {
    pub title: String,
    pub version: Version,
    pub fixes: Vec<Fix>,
    pub venue: Venue,
}

impl TestRun {
    pub fn play(&self, reporter: &mut Reporter<Experiment>) -> Result<Experiment> {
        reporter.interval = SLOW_REPORT_INTERVAL;
        let Venue { field, rules, seeds, .. } = &self.venue;
        let progress = reporter.progress.clone();
        let length = Length { seeds: *seeds, may_stop_early: true };
        match &self.subject {
            Subject::Versions { kind, title, baseline, engine, versions } => {
                let engine = self.venue.copy_of(engine, &progress);
                let baseline_engine = self.venue.copy_of(&baseline.engine, &progress);
                let baseline = PlayerSpec::of(&baseline_engine, &baseline.values, "");
                let baseline = baseline.renamed("the baseline".to_owned());
                let players =
                    versions.iter().map(|(name, values)| PlayerSpec::of(&engine, values, name));
                let test =
                    Test::new(baseline, players.collect(), field, *rules, fresh_seed(), &progress)?;
                let names = versions.iter().map(|(name, _)| name.clone());
                let experiment = Experiment::of(*kind, title.clone(), &test).named(names);
                self.venue.play(experiment, test, length, reporter)
            }
            Subject::Diagnosis(version) => self.venue.diagnose(version, reporter),
            Subject::Extension(number) => {
                let experiment = self.venue.list()?.get(*number)?;
                let test = self.venue.list()?.reopen(&experiment, &progress)?;
                let length = test.extended_by(*seeds);
                self.venue.play(experiment, test, length, reporter)
            }
            Subject::Comparison { baseline, version } => {
                let (experiment, test) =
                    self.venue.list()?.comparison(*baseline, *version, field, *rules, &progress)?;
                self.venue.play(experiment, test, length, reporter)
            }
        }
    }
}

impl Query for TestFixes {
    type Value = Experiment;
    const ANSWERS_KEPT: usize = 8;

    fn compute(&self, reporter: &mut Reporter<Experiment>) -> Result<Experiment> {
        let Venue { field, rules, seeds, .. } = &self.venue;
        let progress = &reporter.progress;
        let engine = self.venue.copy_of(&self.version.engine, progress);
        let start = (&engine, &self.version.values);
        let (test, names) = test_of(&self.fixes, start, field, *rules, fresh_seed(), progress)?;
        let experiment = Experiment::of(Kind::Fix, self.title.clone(), &test).named(names);
        let length = Length { seeds: LENGTH.seeds.min(*seeds), ..LENGTH };
        self.venue.play(experiment, test, length, reporter)
    }
}

impl Venue {
    /// `engine` as it runs from a copy, so that the user can go on editing. Where no true copy can
    /// be kept it plays in place, and an edit stops the run.
    pub fn copy_of(&self, engine: &Engine, progress: &Progress) -> Engine {
        let copy = self.list().and_then(|list| engine.copied(&list.copies_folder(), progress));
        copy.unwrap_or_else(|_| engine.clone())
    }

    fn list(&self) -> Result<&ExperimentList> {
        self.list.as_ref().context("there is no home folder; name a folder in PACSCOPE_CONFIG")
    }

    fn add_to_list(&self, experiment: &mut Experiment, test: &Test) {
        let saved = self.list().and_then(|list| list.save(experiment, test));
        experiment.warn(warnings_of(saved));
    }

    /// Like a test, it is listed even if it is stopped.
    fn diagnose(
        &self,
        version: &Version,
        reporter: &mut Reporter<Experiment>,
    ) -> Result<Experiment> {
        let progress = reporter.progress.clone();
        let engine = self.copy_of(&version.engine, &progress);
        let name = PlayerSpec::of(&version.engine, &version.values, "pacscope's engine").name();
        let player = PlayerSpec::of(&engine, &version.values, "").renamed(name);
        let workers = Workers::beside_window(self.field.iter().chain([&player]), progress);
        let opponents = pick_opponents(&player, &self.field, self.rules, &workers)?;
        // It is as much longer or shorter than usual as a test is.
        let usual_seeds = Diagnosis::default_seeds(opponents.len()).count();
        let last_seed = (usual_seeds * self.seeds).div_ceil(USUAL_SEEDS);
        let diagnosis =
            Diagnosis { player, opponents, rules: self.rules, seeds: 1..=last_seed as Seed };
        let mut report = diagnosis.begin(&workers.progress)?;
        let played =
            diagnosis.run(&mut report, &workers, |report| reporter.offer(|| entry_of(report).0));
        let (mut experiment, test) = entry_of(&report);
        if !report.games.is_empty() {
            self.add_to_list(&mut experiment, &test);
        }
        played.map(|()| experiment)
    }

    /// The games so far are listed even if the test is stopped or fails.
    fn play(
        &self,
        mut experiment: Experiment,
        mut test: Test,
        length: Length,
        reporter: &mut Reporter<Experiment>,
    ) -> Result<Experiment> {
        let workers = Workers::beside_window(test.lineup.players(), reporter.progress.clone());
        let played = test.play(length, &workers, |test| {
            workers.progress.set((test.share_done(length) * STEPS as f32) as usize, STEPS);
            reporter.offer(|| {
                experiment.update(test);
                experiment.clone()
            });
        });
        experiment.update(&test);
        if experiment.games() > 0 {
            self.add_to_list(&mut experiment, &test);
        }
        played.map(|()| experiment)
    }
}
