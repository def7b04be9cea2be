//! Starts and follows tests and sweeps, and keeps the field and the past tests on disk.

use std::ops::RangeInclusive;

use anyhow::{Context, Result};

use super::Control;
use crate::app::action::ExperimentAction;
use crate::app::model::dialog::relaxed_turn_ms;
use crate::app::model::experiments::Run;
use crate::app::model::settings::Tab;
use crate::arena::experiments::ab_test::AbTest;
use crate::arena::experiments::field::Field;
use crate::arena::experiments::history::History;
use crate::arena::experiments::series::Rules;
use crate::arena::experiments::sweep::{spread, Sweep};
use crate::arena::players::player_spec::PlayerSpec;
use crate::bot::weights::WeightSpec;
use crate::game::random::Seed;
use crate::replay::stored::Stored;

const SWEEP_POINTS: usize = 7;
/// Each test takes its seeds from a block of its own, so that a series of edits is not fitted to one set.
const SEED_BLOCK: Seed = 1_000_000;

impl Control {
    pub(super) fn apply_in_experiments(&mut self, action: ExperimentAction) -> Result<()> {
        let experiments = &mut self.state.experiments;
        match action {
            ExperimentAction::Sweep(spec, range) => self.start_sweep(spec, range)?,
            ExperimentAction::CancelTest => experiments.test.iter_mut().for_each(|(_, run)| run.cancel()),
            ExperimentAction::CancelSweep => experiments.sweep.iter_mut().for_each(|(_, run)| run.cancel()),
            ExperimentAction::OpenGame(series, game) => {
                let title = format!("seed {} as player {}", game.seed, game.side.index());
                self.open_played(title, Some(game.side), move |progress| {
                    series.rebuild(&game, progress)?.rebuild()
                });
            }
            ExperimentAction::AddOpponent(text) => {
                let mut player_spec = self.player_spec(&text)?;
                if let (PlayerSpec::Engine { name, .. }, "") = (&mut player_spec, text.trim()) {
                    let is_free = |name: &String| {
                        self.state.experiments.field.opponents.iter().all(|other| other.name() != *name)
                    };
                    *name = (1..).map(|number| format!("mine {number}")).find(is_free).unwrap_or_default();
                }
                self.state.experiments.field =
                    self.change_stored(|field: &mut Field| field.add(player_spec))?;
            }
            ExperimentAction::RemoveOpponent(name) => {
                self.state.experiments.field = self.change_stored(|field: &mut Field| field.remove(&name))?
            }
        }
        Ok(())
    }

    pub(super) fn load_experiments(&mut self) -> Result<()> {
        if let Some(home) = &self.home {
            self.state.experiments.field = Field::load(home)?;
            self.state.experiments.history = History::load(home)?;
        }
        Ok(())
    }

    pub(super) fn start_test(&mut self) -> Result<()> {
        self.load_experiments()?;
        let state = &self.state;
        let (edited, unedited) = (state.weights(), state.unedited_weights().clone());
        let ab_test = AbTest {
            edited,
            unedited,
            field: state.experiments.field.opponents.clone(),
            rules: self.rules(),
            seeds: self.seeds(),
        };
        let running = ab_test.clone();
        let run = Run::start(&self.ctx, move |workers, offer| {
            running.run(workers, |report| offer(&|| report.clone()))
        });
        (self.state.experiments.test, self.state.preferences.tab) = (Some((ab_test, run)), Some(Tab::Test));
        Ok(())
    }

    fn start_sweep(&mut self, spec: &'static WeightSpec, range: RangeInclusive<f64>) -> Result<()> {
        self.load_experiments()?;
        let (weights, field) = (self.state.weights(), self.state.experiments.field.opponents.clone());
        let sweep = Sweep {
            weights,
            spec,
            values: spread(spec, range, SWEEP_POINTS),
            field,
            rules: self.rules(),
            seeds: self.seeds(),
        };
        let running = sweep.clone();
        let run = Run::start(&self.ctx, move |workers, offer| {
            running.run(workers, |points| offer(&|| points.to_vec()))
        });
        self.state.experiments.sweep = Some((sweep, run));
        Ok(())
    }

    pub(super) fn follow_experiments(&mut self) -> Result<()> {
        if let Some((_, run)) = &mut self.state.experiments.sweep {
            run.poll().context("the sweep failed")?;
        }
        let Some((ab_test, run)) = &mut self.state.experiments.test else { return Ok(()) };
        if let (true, Some(report)) = (run.poll().context("the test failed")?, &run.latest) {
            let (ab_test, report) = (ab_test.clone(), report.clone());
            self.state.experiments.history = self.change_stored(|history: &mut History| {
                history.record(&ab_test, &report);
                Ok(())
            })?;
        }
        Ok(())
    }

    fn rules(&self) -> Rules {
        let league = self.state.document().replay.truth.as_ref().map(|truth| truth.record.league);
        Rules { league: league.unwrap_or_default(), turn_ms: relaxed_turn_ms(self.state.preferences.turn_ms) }
    }

    fn seeds(&self) -> RangeInclusive<Seed> {
        let first = SEED_BLOCK * (1 + self.state.experiments.history.tests.len() as Seed);
        first..=first + Seed::from(self.state.preferences.seeds.max(1)) - 1
    }

    /// Reads, changes and writes, so that what the command line has stored meanwhile is kept.
    fn change_stored<T: Stored>(&self, change: impl FnOnce(&mut T) -> Result<()>) -> Result<T> {
        let home = self.home()?;
        let mut stored = T::load(home)?;
        change(&mut stored)?;
        stored.save(home)?;
        Ok(stored)
    }
}
