//! Everything that a view, a key or a finished task can ask for.

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::sync::Arc;

use egui::Rect;

use super::model::dialog::{FilePurpose, NewMatch, PinDraft, PlayOn};
use super::model::document::{Document, Source};
use super::model::settings::Preferences;
use super::model::Line;
use super::ui_command::UiCommand;
use crate::analysis::what_if::position::PositionEdit;
use crate::arena::experiments::game_result::GameResult;
use crate::arena::experiments::series::Series;
use crate::bot::weights::{WeightSpec, Weights};
use crate::game::cell::Cell;
use crate::game::pac::{PacId, Player};
use crate::game::turn::Turn;
use crate::support::save::Existing;

pub enum Action {
    Do(UiCommand),

    GoTo(Turn),
    Select(PacId),
    TakeSide(Player),
    /// "Why not there?", or no longer.
    Probe(Option<Cell>),
    ShowLine(Line),
    CloseBranch,
    Prefer(Preferences),

    SetWeight(&'static WeightSpec, f64),
    SetWeights(Box<Weights>),
    EditPosition(PositionEdit),
    ResetPosition,
    AddPin(PinDraft),
    RemovePin(usize),

    Open(Source),
    OpenPaths(Vec<PathBuf>),
    OpenPasted(String),
    /// The system has no file dialog, so the path must be typed.
    AskForPath(FilePurpose),
    UseFile(FilePurpose, PathBuf, Existing),
    Reload,
    PlayNew(NewMatch),
    PlayOn(PlayOn),
    Opened(Box<Document>, Arrival),

    Experiments(ExperimentAction),

    CloseDialog,
    CancelTask(&'static str),
    Tell(String),
    Fail(anyhow::Error),
    Dismiss,
}

pub enum ExperimentAction {
    Sweep(&'static WeightSpec, RangeInclusive<f64>),
    CancelTest,
    CancelSweep,
    OpenGame(Arc<Series>, Box<GameResult>),
    /// By its text; with none, the weights on the sliders.
    AddOpponent(String),
    RemoveOpponent(String),
}

/// How a loaded document takes its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arrival {
    New,
    /// The open file has changed on disk, and the user stays where they were.
    Reloaded,
    Branch,
}

/// What the views have to say in one frame.
#[derive(Default)]
pub struct Outbox {
    pub actions: Vec<Action>,
    /// The cells of the row under the pointer. The board is drawn last, and lights them.
    pub lit: Vec<Cell>,
    /// The route of the row under the pointer, with its start first.
    pub preview: Vec<Cell>,
    /// The cell under the pointer. Rows that name it light up in the next frame.
    pub hovered: Option<Cell>,
    /// Where the board and its legend are, for exporting a picture.
    pub board_rect: Option<Rect>,
}

impl Outbox {
    pub fn send(&mut self, action: Action) {
        self.actions.push(action);
    }
}
