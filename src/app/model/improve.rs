//! Improve: a tuning of the bot on the sliders, and what its edits do in the open match.

use std::time::{Duration, Instant};

use anyhow::Result;

use super::setup::Version;
use super::shared::Shared;
use super::test_run::Venue;
use crate::analysis::stand_in::StandIn;
use crate::analysis::study::Study;
use crate::analysis::what_if::changes::Change;
use crate::analysis::what_if::engine::{Inputs, Values};
use crate::analysis::what_if::pins::Pin;
use crate::app::tasks::cache::Query;
use crate::app::tasks::task::{Reporter, SLOW_REPORT_INTERVAL};
use crate::arena::experiments::workers::Workers;
use crate::arena::list::store::{fresh_seed, warnings_of};
use crate::arena::players::player_spec::PlayerSpec;
use crate::arena::tuning::state::{Goal, Reached, TestedEdit};
use crate::arena::tuning::tuner::{Budget, Tuner};
use crate::game::turn::Turn;
use crate::support::progress::Progress;

pub struct Improve {
    pub version: Version,
    /// The other side of the match that was open, if the file has it.
    pub rival: Option<Shared<Study>>,
    pub venue: Venue,
    pub budget: Budget,
}

/// What has been found so far.
#[derive(Clone)]
pub struct Improvement {
    /// Whom it plays, in words.
    pub opponents: String,
    pub reached: Reached,
    /// The edits whose gains are being measured.
    pub testing: Vec<TestedEdit>,
    pub time_left: Option<Duration>,
    /// What the list of experiments could not keep.
    pub warning: Option<String>,
}

/// What each of some edits does in one match.
#[derive(Clone, PartialEq)]
pub struct FindEffects {
    pub study: Shared<Study>,
    pub version: Version,
    /// Each is laid over those before it.
    pub proven: Vec<Values>,
    /// Each is laid over all the proven ones.
    pub others: Vec<Values>,
    pub pins: Vec<Pin>,
}

#[derive(Clone)]
pub struct Effect {
    pub changes: Vec<Change>,
    /// The pins that hold without the edit and not with it.
    pub broken_pins: Vec<String>,
}

impl Improve {
    pub fn run(&self, reporter: &mut Reporter<Improvement>) -> Result<Improvement> {
        reporter.interval = SLOW_REPORT_INTERVAL;
        let started = Instant::now();
        let progress = reporter.progress.clone();
        let engine = self.venue.copy_of(&self.version.engine, &progress);
        let (opponents, words) = self.opponents();
        let player = PlayerSpec::of(&engine, &self.version.values, "");
        let workers = Workers::beside_window(opponents.iter().chain([&player]), progress);
        let goal = Goal::new(&engine, &self.version.values, opponents, self.venue.rules);
        let mut tuner = Tuner::new(&engine, goal, -fresh_seed(), self.budget, &workers)?;

        let mut played = Ok(());
        while played.is_ok() && !tuner.is_done() {
            played = tuner.play_round(&mut |status| {
                workers.progress.set(status.reached.games as usize, self.budget.games as usize);
                reporter.offer(|| Improvement {
                    opponents: words.clone(),
                    reached: status.reached.clone(),
                    testing: status.testing.to_vec(),
                    time_left: time_left(started, &workers.progress),
                    warning: None,
                });
            });
        }
        let mut warning = None;
        if let (Some((mut experiment, test)), Some(list)) = (tuner.experiment(), &self.venue.list) {
            warning = warnings_of(list.save(&mut experiment, test)).pop();
        }
        played?;
        let reached = tuner.tuning.progress;
        Ok(Improvement { opponents: words, reached, testing: Vec::new(), time_left: None, warning })
    }

    /// The field and the rival, and a sentence that names them.
    fn opponents(&self) -> (Vec<PlayerSpec>, String) {
        let mut opponents = self.venue.field.clone();
        let names: Vec<String> = opponents.iter().map(PlayerSpec::label).collect();
        let field = format!("Against itself and the field ({})", names.join(", "));
        let Some(study) = &self.rival else { return (opponents, format!("{field}.")) };
        let name = &study.replay.names[study.side];
        let in_field = opponents.iter().find(|opponent| opponent.name() == *name).cloned();
        let (rival, role) = match in_field {
            _ if study.is_built_in() => {
                (PlayerSpec::engine(name, study.weights_at(Turn::FIRST).clone()), "is")
            }
            Some(opponent) => (opponent, "is"),
            None => {
                let preset = StandIn::for_side(study).preset;
                (PlayerSpec::engine(preset.name, preset.weights()), "stands in for")
            }
        };
        let mut words = format!("{field}, where {} {role} this match's rival.", rival.label());
        if !opponents.iter().any(|opponent| opponent.plays_like(&rival)) {
            words = format!("{field}, and {}, which {role} this match's rival.", rival.label());
            opponents.push(rival);
        }
        (opponents, words)
    }
}

/// The first games say too little about the pace.
fn time_left(started: Instant, progress: &Progress) -> Option<Duration> {
    let done = progress.fraction();
    (done > 0.03).then(|| started.elapsed().mul_f32((1.0 - done) / done))
}

impl Improvement {
    /// `start` with every proven edit.
    pub fn applied_to(&self, start: &Values) -> Values {
        let mut values = start.clone();
        for edit in &self.reached.proven {
            values = values.overlaid(&edit.set);
        }
        values
    }
}

impl Query for FindEffects {
    type Value = Vec<Effect>;

    fn compute(&self, reporter: &mut Reporter<Vec<Effect>>) -> Result<Vec<Effect>> {
        let mut effects = Vec::new();
        let mut values = self.version.values.clone();
        for edit in &self.proven {
            effects.push(self.effect(&values, edit, &reporter.progress)?);
            values = values.overlaid(edit);
        }
        for edit in &self.others {
            effects.push(self.effect(&values, edit, &reporter.progress)?);
        }
        Ok(effects)
    }
}

impl FindEffects {
    fn effect(&self, values: &Values, edit: &Values, progress: &Progress) -> Result<Effect> {
        let engine = &self.version.engine;
        let edited = values.overlaid(edit);
        let inputs = Inputs::of(&self.study);
        let before = engine.orders(&inputs, values, progress)?;
        let after = engine.orders(&inputs, &edited, progress)?;
        let mut effect = Effect { changes: Vec::new(), broken_pins: Vec::new() };
        for (input, (before, after)) in inputs.turns.iter().zip(before.iter().zip(&after)) {
            for pac in input.observation.my_pacs().map(|pac| pac.id) {
                if before[pac] != after[pac] {
                    let change =
                        Change { turn: input.turn, pac, from: before[pac], to: after[pac] };
                    effect.changes.push(change);
                }
            }
        }
        for pin in &self.pins {
            let held = pin.demand.allows(pin.command(engine, values, progress)?);
            if held && !pin.demand.allows(pin.command(engine, &edited, progress)?) {
                effect.broken_pins.push(pin.to_string());
            }
        }
        Ok(effect)
    }
}
