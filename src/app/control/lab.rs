//! Starts and follows tests and sweeps, and keeps the field and the past tests on disk.

use std::ops::RangeInclusive;

use anyhow::{Context, Result};

use super::Control;
use crate::app::action::LabAction;
use crate::app::model::dialog::relaxed_turn_ms;
use crate::app::model::lab::Run;
use crate::app::model::settings::Tab;
use crate::arena::entrant::Entrant;
use crate::arena::field::Field;
use crate::arena::history::History;
use crate::arena::series::Rules;
use crate::arena::stored::Stored;
use crate::arena::sweep::{spread, Sweep};
use crate::arena::trial::Trial;
use crate::bot::params::Spec;
use crate::game::random::Seed;

const SWEEP_POINTS: usize = 7;
/// Each test takes its seeds from a block of its own, so that a series of edits is not fitted to one set.
const SEED_BLOCK: Seed = 1_000_000;

impl Control {
    pub(super) fn apply_in_lab(&mut self, action: LabAction) -> Result<()> {
        let lab = &mut self.state.lab;
        match action {
            LabAction::Sweep(spec, range) => self.start_sweep(spec, range)?,
            LabAction::CancelTest => lab.test.iter_mut().for_each(|(_, run)| run.cancel()),
            LabAction::CancelSweep => lab.sweep.iter_mut().for_each(|(_, run)| run.cancel()),
            LabAction::OpenGame(series, game) => {
                let title = format!("seed {} as player {}", game.seed, game.side.index());
                self.open_played(title, Some(game.side), move |progress| {
                    series.rebuild(&game, progress)?.rebuild()
                });
            }
            LabAction::AddOpponent(text) => {
                let mut entrant = self.entrant(&text)?;
                if let (Entrant::Engine { name, .. }, "") = (&mut entrant, text.trim()) {
                    let is_free = |name: &String| {
                        self.state.lab.field.opponents.iter().all(|other| other.name() != *name)
                    };
                    *name = (1..).map(|number| format!("mine {number}")).find(is_free).unwrap_or_default();
                }
                self.state.lab.field = self.change_stored(|field: &mut Field| field.add(entrant))?;
            }
            LabAction::RemoveOpponent(name) => {
                self.state.lab.field = self.change_stored(|field: &mut Field| field.remove(&name))?
            }
        }
        Ok(())
    }

    pub(super) fn load_lab(&mut self) -> Result<()> {
        if let Some(home) = &self.home {
            self.state.lab.field = Field::load(home)?;
            self.state.lab.history = History::load(home)?;
        }
        Ok(())
    }

    pub(super) fn start_test(&mut self) -> Result<()> {
        self.load_lab()?;
        let state = &self.state;
        let (edited, unedited) = (state.weights(), state.unedited_weights().clone());
        let trial = Trial {
            edited,
            unedited,
            field: state.lab.field.opponents.clone(),
            rules: self.rules(),
            seeds: self.seeds(),
        };
        let running = trial.clone();
        let run = Run::start(&self.ctx, move |workers, offer| {
            running.run(workers, |report| offer(&|| report.clone()))
        });
        (self.state.lab.test, self.state.preferences.tab) = (Some((trial, run)), Some(Tab::Test));
        Ok(())
    }

    fn start_sweep(&mut self, spec: &'static Spec, range: RangeInclusive<f64>) -> Result<()> {
        self.load_lab()?;
        let (params, field) = (self.state.weights(), self.state.lab.field.opponents.clone());
        let sweep = Sweep {
            params,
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
        self.state.lab.sweep = Some((sweep, run));
        Ok(())
    }

    pub(super) fn follow_lab(&mut self) -> Result<()> {
        if let Some((_, run)) = &mut self.state.lab.sweep {
            run.poll().context("the sweep failed")?;
        }
        let Some((trial, run)) = &mut self.state.lab.test else { return Ok(()) };
        if let (true, Some(report)) = (run.poll().context("the test failed")?, &run.latest) {
            let (trial, report) = (trial.clone(), report.clone());
            self.state.lab.history = self.change_stored(|history: &mut History| {
                history.record(&trial, &report);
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
        let first = SEED_BLOCK * (1 + self.state.lab.history.trials.len() as Seed);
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
