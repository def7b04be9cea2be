//! Starts and follows tests and sweeps, and changes the field.

use std::ops::RangeInclusive;
use std::time::Duration;

use anyhow::{Context, Result};

use super::Control;
use crate::analysis::what_if::engine::Weight;
use crate::app::action::{Action, ExperimentAction, StoredFile};
use crate::app::model::dialog::relaxed_turn_ms;
use crate::app::model::settings::{Tab, MAX_SEEDS};
use crate::app::model::shared::Shared;
use crate::arena::experiments::ab_test::AbTest;
use crate::arena::experiments::field::Field;
use crate::arena::experiments::history::History;
use crate::arena::experiments::series::Rules;
use crate::arena::experiments::sweep::{spread, Sweep};
use crate::arena::experiments::workers::Workers;
use crate::arena::players::player_spec::PlayerSpec;
use crate::game::random::Seed;

const SWEEP_POINTS: usize = 7;
/// Each test takes its seeds from a block of its own, so that a series of edits is not fitted to
/// one set.
const SEED_BLOCK: Seed = 1_000_000;
/// Sweeps stay below the first block, so that a value is never tested on the seeds that chose it.
const FIRST_SWEEP_SEED: Seed = SEED_BLOCK / 2;

impl Control {
    pub(super) fn apply_to_experiments(&mut self, action: ExperimentAction) -> Result<()> {
        match action {
            ExperimentAction::StartTest => self.start_test(),
            ExperimentAction::StartSweep(weight, range) => self.start_sweep(weight, range),
            ExperimentAction::StopTest => self.state.library.experiments.test.stop(),
            ExperimentAction::StopSweep => self.state.library.experiments.sweep.stop(),
            ExperimentAction::AddOpponent(text) => {
                let mut opponent = self.player_spec(&text)?;
                if let (PlayerSpec::Engine { name, .. }, "") = (&mut opponent, text.trim()) {
                    let field = &self.state.library.experiments.field.opponents;
                    let is_free = |name: &String| field.iter().all(|other| other.name() != *name);
                    *name = (1..)
                        .map(|number| format!("mine {number}"))
                        .find(is_free)
                        .unwrap_or_default();
                }
                self.change_stored(StoredFile::Field, |field: &mut Field| field.add(opponent));
            }
            ExperimentAction::RemoveOpponent(name) => {
                self.change_stored(StoredFile::Field, move |field: &mut Field| field.remove(&name))
            }
        }
        Ok(())
    }

    pub(super) fn request_test(&mut self) {
        self.state.preferences.tab = Some(Tab::Test);
        self.load_stored(vec![Action::Experiment(ExperimentAction::StartTest)]);
    }

    fn start_test(&mut self) {
        let state = &self.state;
        let what_if = state.what_if();
        // The history is cut to a fixed length, so its length alone would repeat.
        let past = &state.library.experiments.history.tests;
        let block = 1
            + past.len() as Seed
            + past.first().map_or(0, |newest| Seed::from(newest.unix_time as u32));
        let test = AbTest {
            edited: PlayerSpec::of(what_if.engine(), what_if.values(), "edited"),
            unedited: match what_if.baseline() {
                Some(baseline) => PlayerSpec::Program { command: baseline.command.clone() },
                None => PlayerSpec::of(what_if.engine(), &what_if.unedited, "unedited"),
            },
            field: state.library.experiments.field.opponents.clone(),
            rules: self.rules(),
            seeds: self.seeds_from(SEED_BLOCK * block),
        };
        self.state.library.experiments.tested = Some((what_if.version, self.test_subject()));
        self.state.library.experiments.test.start(Shared::new(test), |test, reporter| {
            let players = [&test.edited, &test.unedited].into_iter().chain(&test.field);
            let workers = Workers::beside_window(players, reporter.progress.clone());
            test.run(&workers, |report| reporter.offer(|| report.clone()))
        });
    }

    /// What the edited version has that the other has not.
    fn test_subject(&self) -> String {
        let what_if = self.state.what_if();
        let base = what_if.baseline().map_or(&what_if.unedited, |kept| &kept.version.values);
        let mut changes = what_if.edits_since(base);
        if what_if.is_rebuilt() {
            changes.push("the new build".to_owned());
        }
        if what_if.is_second_opinion {
            changes.push("all in pacscope's engine".to_owned());
        }
        changes.join(", ")
    }

    fn start_sweep(&mut self, weight: Weight, range: RangeInclusive<f64>) {
        let sweep = Sweep {
            engine: self.state.what_if().version.engine,
            values: self.state.what_if().version.values,
            points: spread(&weight, range, SWEEP_POINTS),
            weight,
            field: self.state.library.experiments.field.opponents.clone(),
            rules: self.rules(),
            seeds: self.seeds_from(FIRST_SWEEP_SEED),
        };
        self.state.library.experiments.sweep.start(Shared::new(sweep), |sweep, reporter| {
            let swept = PlayerSpec::of(&sweep.engine, &sweep.values, "swept");
            let workers = Workers::beside_window(
                sweep.field.iter().chain([&swept]),
                reporter.progress.clone(),
            );
            sweep.run(&workers, |points| reporter.offer(|| points.to_vec()))
        });
    }

    pub(super) fn follow_experiments(&mut self) -> Result<()> {
        let experiments = &mut self.state.library.experiments;
        experiments.sweep.poll(Duration::ZERO).context("the sweep failed")?;
        let has_ended = experiments.test.poll(Duration::ZERO).context("the test failed")?;
        if let Some(ended) = experiments.test.result().filter(|_| has_ended) {
            let test = ended.key.clone();
            let report = ended.value.clone();
            self.change_stored(StoredFile::History, move |history: &mut History| {
                history.record(&test, &report);
                Ok(())
            });
        }
        Ok(())
    }

    fn rules(&self) -> Rules {
        let league = self.state.open.replay().truth.as_ref().map(|truth| truth.record.league);
        Rules {
            league: league.unwrap_or_default(),
            turn_ms: relaxed_turn_ms(self.state.preferences.turn_ms),
        }
    }

    fn seeds_from(&self, first: Seed) -> RangeInclusive<Seed> {
        first..=first + Seed::from(self.state.preferences.seeds.clamp(1, MAX_SEEDS)) - 1
    }
}
