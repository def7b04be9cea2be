//! Everything that a view, a key or a finished task can ask for.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use super::model::bot::{AttachedBot, Baseline};
use super::model::dialog::{Dialog, FilePurpose, NewMatch, PinDraft, PlayOn};
use super::model::log::LogFilter;
use super::model::match_list::{Listing, Origin, Query};
use super::model::match_tree::{Branch, LineId, MatchTree, Note};
use super::model::settings::Preferences;
use super::model::source::Source;
use super::model::MatchId;
use super::ui_command::UiCommand;
use crate::analysis::what_if::engine::{Engine, Values, Weight};
use crate::analysis::what_if::pins::Pins;
use crate::analysis::what_if::position::PositionEdit;
use crate::arena::experiments::field::Field;
use crate::arena::experiments::history::History;
use crate::bot::forced_move::Move;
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
    FilterLog(LogFilter),
    Prefer(Preferences),

    ShowLine(LineId),
    CompareLine(Option<LineId>),
    RenameLine(LineId, String),
    DeleteLine(LineId),
    SetNote(Note),
    PlayOn(PlayOn),
    /// A branch has been played. It gets its id when it is added.
    AddBranch(Branch),

    /// Sets the weight of that name to what was typed or dragged.
    SetWeight(String, String),
    SetWeights(Values),
    PickOption(Option<Move>),
    /// Searches for the edits that make the selected pac choose this move, or stops showing them.
    FindFixes(Option<Move>),
    AttachBot(String),
    BotAttached(Box<AttachedBot>),
    /// A new build, or why it does not run.
    BotRebuilt(Result<Engine, String>),
    BaselineKept(Baseline),
    EditPosition(PositionEdit),
    ResetPosition,
    AddPin(PinDraft),
    RemovePin(usize),

    Open(Source),
    OpenPaths(Vec<PathBuf>),
    OpenPasted(String),
    OpenListed(Origin),
    /// Opens a row of the table on a turn and a pac.
    OpenMoment(Origin, Turn, Option<PacId>),
    PlayNew(NewMatch),
    Opened(Box<MatchTree>),
    /// The open file has changed on disk.
    Reloaded(Box<MatchTree>),
    List(Listing),
    QueryMatches(Query),

    Browse(FilePurpose),
    /// The system has no file dialog, so the path must be typed.
    AskForPath(FilePurpose),
    UseFile(FilePurpose, PathBuf, Existing),
    /// The open match is now in this file too.
    SavedMatch(PathBuf),
    Autosaved(MatchId, PathBuf),
    Stored(StoredFile),

    StopReview,
    StopReviewOfLosses,
    Experiment(ExperimentAction),
    ShowDialog(Dialog),
    CloseDialog,
    Cancel(Job),
    QuitAnyway,
    Tell(String),
    Fail(anyhow::Error),
    Dismiss,
}

pub enum ExperimentAction {
    StartTest,
    StartSweep(Weight, RangeInclusive<f64>),
    StopTest,
    StopSweep,
    /// By its text; with none, the weights on the sliders.
    AddOpponent(String),
    RemoveOpponent(String),
}

/// A file of the configuration folder, as it has just been read or written.
pub enum StoredFile {
    Pins(Pins),
    Field(Field),
    History(History),
}

/// A kind of slow work that the user asks for. Work of one kind never cancels that of another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Job {
    Opening,
    Reloading,
    StartingBot,
    PlayingOn,
    Exporting,
    Saving,
    ChoosingFile,
}

impl Job {
    pub const ALL: [Self; 7] = [
        Self::Opening,
        Self::Reloading,
        Self::StartingBot,
        Self::PlayingOn,
        Self::Exporting,
        Self::Saving,
        Self::ChoosingFile,
    ];

    pub fn label(self) -> &'static str {
        match self {
            Self::Opening => "Opening",
            Self::Reloading => "Reading the file again",
            Self::StartingBot => "Starting the bot",
            Self::PlayingOn => "Playing on",
            Self::Exporting => "Exporting",
            Self::Saving => "Saving",
            Self::ChoosingFile => "Waiting for the file dialog",
        }
    }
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
}

impl Outbox {
    pub fn send(&mut self, action: Action) {
        self.actions.push(action);
    }
}
