//! The window's state: what is open, where the user is in it, and what they have edited.

pub mod derived;
pub mod dialog;
pub mod document;
pub mod edits;
pub mod experiments;
pub mod heat;
pub mod job;
pub mod match_list;
pub mod scene;
pub mod settings;

use std::path::PathBuf;

use egui::util::undoer::Undoer;

use crate::analysis::explain::explanation::{Question, TurnExplanation};
use crate::analysis::study::{Rerun, Study};
use crate::analysis::what_if::changes::Change;
use crate::analysis::what_if::flips::Flip;
use crate::analysis::what_if::pins::Pins;
use crate::analysis::what_if::position::PositionEdit;
use crate::bot::weights::{WeightSpec, Weights};
use crate::game::cell::Cell;
use crate::game::league::League;
use crate::game::pac::Pac;
use crate::game::turn::Turn;
use derived::Derived;
use document::{Cursor, Document, Side, Source};
use edits::Edits;
use experiments::Experiments;
use settings::{Place, Preferences, Settings};

pub struct State {
    pub original: Document,
    /// A match that was played on from the original.
    pub branch: Option<Document>,
    pub line: Line,
    pub cursor: Cursor,
    /// How far the animation is through the turn, from 0 to 1, while it plays.
    pub playback: Option<f32>,
    /// The cell under the pointer.
    pub hovered: Option<Cell>,
    /// Counts the requests to fit the board into its panel.
    pub fit_requests: usize,

    pub edits: Edits,
    pub undoer: Undoer<Edits>,
    pub pins: Pins,
    pub derived: Derived,
    pub experiments: Experiments,

    pub preferences: Preferences,
    pub recent: Vec<PathBuf>,
    /// The files of the table of matches.
    pub match_list: Vec<PathBuf>,
    /// Counts the times that they may have changed on disk.
    pub match_list_revision: usize,
    /// The league of replays that do not say.
    pub league: Option<League>,
    pub notice: Option<Notice>,
}

/// Which of the two matches on the timeline is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Line {
    Original,
    Branch,
}

/// A message over the board.
pub struct Notice {
    pub text: String,
    pub is_error: bool,
}

impl State {
    pub fn new(original: Document, settings: Settings) -> Self {
        Self {
            cursor: original.opening_cursor(),
            original,
            branch: None,
            line: Line::Original,
            playback: None,
            hovered: None,
            fit_requests: 0,
            edits: Edits { weights: settings.weights, position: None },
            undoer: Undoer::default(),
            pins: Pins::default(),
            derived: Derived::default(),
            experiments: Experiments::default(),
            preferences: settings.preferences,
            recent: settings.recent,
            match_list: settings.match_list,
            match_list_revision: 0,
            league: None,
            notice: None,
        }
    }

    /// Position edits belong to the old match, so they go, and with them the steps that would restore them.
    pub fn replace_original(&mut self, document: Document, cursor: Cursor) {
        (self.original, self.line, self.cursor) = (document, Line::Original, cursor);
        (self.edits.position, self.undoer) = (None, Undoer::default());
    }

    pub fn settings_to_save(&self) -> Settings {
        let Cursor { side, turn, pac, .. } = self.cursor;
        let place = Some(Place { source: self.original.source.clone(), side, turn, pac });
        let (preferences, recent, match_list) =
            (self.preferences.clone(), self.recent.clone(), self.match_list.clone());
        Settings { preferences, recent, match_list, place, weights: self.edits.weights.clone() }
    }

    /// The match that is shown.
    pub fn document(&self) -> &Document {
        self.branch.as_ref().filter(|_| self.line == Line::Branch).unwrap_or(&self.original)
    }

    pub fn side(&self) -> &Side {
        self.document().side(self.cursor.side)
    }

    pub fn study(&self) -> &Study {
        &self.side().study
    }

    pub fn turn_count(&self) -> usize {
        self.document().replay.turn_count()
    }

    pub fn last_turn(&self) -> Turn {
        self.document().replay.last_turn()
    }

    pub fn open_path(&self) -> Option<&PathBuf> {
        match &self.original.source {
            Source::File { path, .. } => Some(path),
            Source::Sample(_) | Source::Unsaved(_) => None,
        }
    }

    /// The weights that the edits are laid over: those of the original, also while its branch is shown.
    pub fn unedited_weights(&self) -> &Weights {
        self.original.side(self.cursor.side).study.weights_at(self.cursor.turn)
    }

    /// The weights on the sliders.
    pub fn weights(&self) -> Weights {
        self.edits.weights.applied_to(self.unedited_weights())
    }

    /// The weights on the sliders, if the shown turn was played with others.
    pub fn what_if_weights(&self) -> Option<Weights> {
        Some(self.weights()).filter(|weights| weights != self.study().weights_at(self.cursor.turn))
    }

    pub fn has_edited_weights(&self) -> bool {
        self.weights() != *self.unedited_weights()
    }

    /// The edits to the position of the shown turn.
    pub fn position_edits(&self) -> &[PositionEdit] {
        self.edits.position_at(&self.side().study, self.cursor.turn)
    }

    pub fn question(&self) -> Question {
        let weights = self.what_if_weights();
        Question {
            turn: self.cursor.turn,
            weights,
            position: self.position_edits().to_vec(),
            through: self.cursor.probe,
        }
    }

    /// The explanations of the shown turn, never those of another. Mid-drag they may be one edit behind.
    pub fn turn_explanation(&self) -> Option<&TurnExplanation> {
        self.derived.turn_explanation(&self.side().study, self.cursor.turn)
    }

    pub fn what_if(&self) -> Option<&Rerun> {
        self.turn_explanation()?.what_if.as_ref()
    }

    /// The engine's view of the shown turn, with any edits.
    pub fn rerun(&self) -> Option<&Rerun> {
        self.what_if().or_else(|| self.study().rerun(self.cursor.turn))
    }

    /// The selected pac, if it is alive on this turn.
    pub fn selected_pac(&self) -> Option<Pac> {
        self.rerun()?.memory.pac(self.cursor.pac?)
    }

    /// The commands that the edited weights change, once they are known.
    pub fn weight_changes(&self) -> Option<&[Change]> {
        self.derived.changes(&self.side().study, &self.what_if_weights()?)
    }

    /// Every command that would differ, whether by weights or by engine code.
    pub fn changes(&self) -> impl Iterator<Item = &Change> {
        self.weight_changes().unwrap_or_default().iter().chain(&self.side().engine_changes)
    }

    /// Where the selected pac's command would flip, as far as that is known.
    pub fn flips(&self, spec: &WeightSpec) -> &[Flip] {
        self.cursor.pac.map_or(&[], |pac| self.derived.flips(&self.side().study, &self.question(), pac, spec))
    }

    pub fn broken_pins(&self) -> usize {
        let commands = self.derived.pin_commands(&self.pins, &self.weights()).unwrap_or_default();
        let pins = self.pins.pins.iter().zip(commands);
        pins.filter(|(pin, command)| command.as_ref().is_ok_and(|&command| !pin.demand.allows(command)))
            .count()
    }

    pub fn shows_truth(&self) -> bool {
        self.preferences.shows_truth
            && self.document().replay.truth.is_some()
            && self.position_edits().is_empty()
    }

    pub fn can_undo(&self) -> bool {
        self.undoer.has_undo(&self.edits)
    }

    pub fn can_redo(&self) -> bool {
        self.undoer.has_redo(&self.edits)
    }
}
