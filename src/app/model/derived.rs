//! Results that follow from the state, and are worked out in the background whenever that changes.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context as _, Result};
use egui::Context;

use super::document::StudyRef;
use super::job::Live;
use super::match_list::{summarise, MatchListKey, MatchRow};
use crate::analysis::explain::explanation::{Question, TurnExplanation};
use crate::analysis::what_if::changes::{changes_by_weights, Change};
use crate::analysis::what_if::flips::{Flip, Probe};
use crate::analysis::what_if::pins::Pins;
use crate::bot::weights::{WeightSpec, Weights};
use crate::game::command::Command;
use crate::game::pac::PacId;
use crate::game::turn::Turn;
use crate::support::progress::Progress;

/// A frame waits this long for the shown turn, so that a quick answer appears with the edit that caused it.
const EXPLANATION_WAIT: Duration = Duration::from_millis(8);

#[derive(Default)]
pub struct Derived {
    turn_explanation: Live<(StudyRef, Question), TurnExplanation>,
    changes: Live<(StudyRef, Weights), Vec<Change>>,
    flips: Live<FlipsKey, Vec<Vec<Flip>>>,
    pins: Live<(Pins, Weights), Vec<Result<Command>>>,
    match_list: Live<MatchListKey, Vec<MatchRow>>,
}

/// What the views want to know now. `None` means that nobody is asking.
pub struct Wanted {
    pub study: StudyRef,
    pub question: Question,
    pub flips: Option<(PacId, Vec<&'static WeightSpec>)>,
    pub pins: Option<(Pins, Weights)>,
    pub match_list: Option<MatchListKey>,
}

#[derive(Clone, PartialEq)]
struct FlipsKey {
    study: StudyRef,
    question: Question,
    pac: PacId,
    specs: Vec<&'static WeightSpec>,
}

impl Derived {
    pub fn follow(&mut self, ctx: &Context, wanted: Wanted) {
        let Wanted { study, question, flips, pins, match_list } = wanted;
        let flips = flips.map(|(pac, specs)| FlipsKey {
            study: study.clone(),
            question: Question { through: None, ..question.clone() },
            pac,
            specs,
        });
        let changes = question.weights.clone().map(|weights| (study.clone(), weights));
        self.turn_explanation.follow(
            ctx,
            Some((study, question)),
            EXPLANATION_WAIT,
            |(study, question), _| TurnExplanation::new(study, question).context("the turn is missing"),
        );
        self.changes.follow(ctx, changes, Duration::ZERO, |(study, weights), progress| {
            changes_by_weights(study, weights, progress)
        });
        self.flips.follow(ctx, flips, Duration::ZERO, find_flips);
        self.pins.follow(ctx, pins, Duration::ZERO, |(pins, weights), progress| {
            pins.pins.iter().map(|pin| progress.check().map(|()| pin.command(weights))).collect()
        });
        self.match_list.follow(ctx, match_list, Duration::ZERO, summarise);
    }

    pub fn turn_explanation(&self, study: &StudyRef, turn: Turn) -> Option<&TurnExplanation> {
        self.turn_explanation.get(|(done, question)| done == study && question.turn == turn)
    }

    /// Whether [`Self::turn_explanation`] is still catching up with an edit.
    pub fn is_searching(&self) -> bool {
        self.turn_explanation.pending().is_some()
    }

    pub fn changes(&self, study: &StudyRef, weights: &Weights) -> Option<&[Change]> {
        self.changes.get(|(done, with)| done == study && with == weights).map(Vec::as_slice)
    }

    /// The flips along one slider. They still hold while that slider alone is moved.
    pub fn flips(&self, study: &StudyRef, question: &Question, pac: PacId, spec: &WeightSpec) -> &[Flip] {
        let mut index = None;
        let all = self.flips.get(|key| {
            index = key.specs.iter().position(|&other| other == spec);
            let recorded = study.weights_at(question.turn);
            let [then, now] =
                [&key.question, question].map(|question| question.weights.as_ref().unwrap_or(recorded));
            let is_same_moment = (&key.study, key.question.turn, key.pac) == (study, question.turn, pac);
            is_same_moment
                && key.question.position == question.position
                && now.differences(then).all(|(other, _)| other == spec)
        });
        all.zip(index).map_or(&[], |(all, index)| &all[index])
    }

    /// The command that each pinned pac gives under `weights`.
    pub fn pin_commands(&self, pins: &Pins, weights: &Weights) -> Option<&[Result<Command>]> {
        self.pins.get(|(done, with)| with == weights && done == pins).map(Vec::as_slice)
    }

    /// The table of matches. While [`Self::match_list_progress`] has a value, it is for older weights.
    pub fn match_list(&self, files: &[PathBuf]) -> Option<&[MatchRow]> {
        self.match_list.get(|key| key.files == files).map(Vec::as_slice)
    }

    pub fn match_list_progress(&self) -> Option<f32> {
        self.match_list.pending()
    }

    #[cfg(test)]
    pub fn is_busy(&self) -> bool {
        let pending = [
            self.turn_explanation.pending(),
            self.changes.pending(),
            self.flips.pending(),
            self.pins.pending(),
            self.match_list.pending(),
        ];
        pending.iter().any(Option::is_some)
    }
}

fn find_flips(key: &FlipsKey, progress: &Progress) -> Result<Vec<Vec<Flip>>> {
    let FlipsKey { study, question: Question { turn, weights, position, .. }, pac, specs } = key;
    let weights = weights.as_ref().unwrap_or_else(|| study.weights_at(*turn));
    let probe = Probe { study, turn: *turn, pac: *pac, weights, edits: position };
    specs.iter().map(|spec| probe.flips(spec, progress)).collect()
}
