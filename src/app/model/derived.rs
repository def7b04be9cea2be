//! Results that follow from the state, and are worked out in the background whenever that changes.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context as _, Result};
use egui::Context;

use super::document::StudyRef;
use super::job::Live;
use super::library::{summarise, LibraryKey, LibraryRow};
use crate::analysis::flips::{Flip, Probe};
use crate::analysis::insight::{Insight, Question};
use crate::analysis::pins::Pins;
use crate::analysis::progress::Progress;
use crate::analysis::what_if::{changes_by_weights, Change};
use crate::bot::params::{Params, Spec};
use crate::game::command::Command;
use crate::game::pac::PacId;

/// A frame waits this long for the shown turn, so that a quick answer appears with the edit that caused it.
const INSIGHT_PATIENCE: Duration = Duration::from_millis(8);

#[derive(Default)]
pub struct Derived {
    insight: Live<(StudyRef, Question), Insight>,
    changes: Live<(StudyRef, Params), Vec<Change>>,
    flips: Live<FlipsKey, Vec<Vec<Flip>>>,
    pins: Live<(Pins, Params), Vec<Result<Command>>>,
    library: Live<LibraryKey, Vec<LibraryRow>>,
}

/// What the views want to know now. `None` means that nobody is asking.
pub struct Wanted {
    pub study: StudyRef,
    pub question: Question,
    pub flips: Option<(PacId, Vec<&'static Spec>)>,
    pub pins: Option<(Pins, Params)>,
    pub library: Option<LibraryKey>,
}

#[derive(Clone, PartialEq)]
struct FlipsKey {
    study: StudyRef,
    question: Question,
    pac: PacId,
    specs: Vec<&'static Spec>,
}

impl Derived {
    pub fn follow(&mut self, ctx: &Context, wanted: Wanted) {
        let Wanted { study, question, flips, pins, library } = wanted;
        let flips = flips.map(|(pac, specs)| FlipsKey {
            study: study.clone(),
            question: Question { through: None, ..question.clone() },
            pac,
            specs,
        });
        let changes = question.weights.clone().map(|weights| (study.clone(), weights));
        self.insight.follow(ctx, Some((study, question)), INSIGHT_PATIENCE, |(study, question), _| {
            Insight::new(study, question).context("the turn is missing")
        });
        self.changes.follow(ctx, changes, Duration::ZERO, |(study, weights), progress| {
            changes_by_weights(study, weights, progress)
        });
        self.flips.follow(ctx, flips, Duration::ZERO, find_flips);
        self.pins.follow(ctx, pins, Duration::ZERO, |(pins, weights), progress| {
            pins.pins.iter().map(|pin| progress.check().map(|()| pin.command(weights))).collect()
        });
        self.library.follow(ctx, library, Duration::ZERO, summarise);
    }

    pub fn insight(&self, study: &StudyRef, turn: usize) -> Option<&Insight> {
        self.insight.get(|(done, question)| done == study && question.turn == turn)
    }

    /// Whether [`Self::insight`] is still catching up with an edit.
    pub fn is_searching(&self) -> bool {
        self.insight.pending().is_some()
    }

    pub fn changes(&self, study: &StudyRef, weights: &Params) -> Option<&[Change]> {
        self.changes.get(|(done, with)| done == study && with == weights).map(Vec::as_slice)
    }

    /// The flips along one slider. They still hold while that slider alone is moved.
    pub fn flips(&self, study: &StudyRef, question: &Question, pac: PacId, spec: &Spec) -> &[Flip] {
        let mut index = None;
        let all = self.flips.get(|key| {
            index = key.specs.iter().position(|&other| other == spec);
            let recorded = study.params_at(question.turn);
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
    pub fn pin_commands(&self, pins: &Pins, weights: &Params) -> Option<&[Result<Command>]> {
        self.pins.get(|(done, with)| with == weights && done == pins).map(Vec::as_slice)
    }

    /// The table of matches. While [`Self::library_progress`] has a value, it is for older weights.
    pub fn library(&self, files: &[PathBuf]) -> Option<&[LibraryRow]> {
        self.library.get(|key| key.files == files).map(Vec::as_slice)
    }

    pub fn library_progress(&self) -> Option<f32> {
        self.library.pending()
    }

    #[cfg(test)]
    pub fn is_busy(&self) -> bool {
        let pending = [
            self.insight.pending(),
            self.changes.pending(),
            self.flips.pending(),
            self.pins.pending(),
            self.library.pending(),
        ];
        pending.iter().any(Option::is_some)
    }
}

fn find_flips(key: &FlipsKey, progress: &Progress) -> Result<Vec<Vec<Flip>>> {
    let FlipsKey { study, question: Question { turn, weights, position, .. }, pac, specs } = key;
    let params = weights.as_ref().unwrap_or_else(|| study.params_at(*turn));
    let probe = Probe { study, turn: *turn, pac: *pac, params, edits: position };
    specs.iter().map(|spec| probe.flips(spec, progress)).collect()
}
