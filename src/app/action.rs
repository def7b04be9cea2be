//! Everything that a view, a key or a finished task can ask for.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use super::model::camera::Camera;
use super::model::dialog::{Dialog, FilePurpose, NewMatch, PinDraft, PlayOn};
use super::model::document::annotations::{Annotations, Branch, LineId, Note};
use super::model::document::line::Line;
use super::model::document::source::{Source, Spot};
use super::model::log::LogFilter;
use super::model::match_list::Filter;
use super::model::opening::Opening;
use super::model::settings::Preferences;
use super::model::setup::{AttachedBot, Baseline};
use super::model::shared::Shared;
use super::model::view::SearchView;
use super::ui_command::{Obstacles, UiCommand};
use crate::analysis::review::example::Example;
use crate::analysis::what_if::engine::{Engine, Values, Weight};
use crate::analysis::what_if::pins::Pins;
use crate::analysis::what_if::position::PositionEdit;
use crate::arena::experiments::field::Field;
use crate::arena::list::store::VersionNumber;
use crate::arena::tuning::tuner::Budget;
use crate::bot::forced_move::Move;
use crate::game::cell::Cell;
use crate::game::pac::{PacId, Player};
use crate::game::turn::Turn;
use crate::site::login::Login;
use crate::support::save::Existing;

pub enum Action {
    Do(UiCommand),
    GoTo(Turn),
    Select(PacId),
    TakeSide(Player),
    /// "Why not there?", or no longer.
    Probe(Option<Cell>),
    FilterLog(LogFilter),
    MoveCamera(Camera),
    LookAtSearch(SearchView),
    /// Picks the branch with this stem, and unfolds it. If it is picked already, it folds.
    ClickBranch(Vec<Cell>),

    /// On that turn, or else on the one that is shown.
    ShowLine(LineId, Option<Turn>),
    /// A line has been studied, so the action that needed it can be applied.
    LineStudied(Shared<Line>, Box<Action>),
    CompareLine(Option<LineId>),
    RenameLine(LineId, String),
    DeleteLine(LineId),
    SetNote(Note),
    PlayOn(PlayOn),
    AddBranch(Box<PlayedBranch>),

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
    /// Makes what this command runs the baseline.
    SetBaseline(String),
    /// For the bot with this command: its baseline, or why no copy could be kept.
    BaselineKept(String, Result<Box<Baseline>, String>),
    EditPosition(PositionEdit),
    ResetPosition,
    AddPin(PinDraft),
    RemovePin(usize),

    Open(Source),
    OpenPaths(Vec<PathBuf>),
    OpenPasted(String),
    OpenListed(Source, Spot),
    PlayNew(NewMatch),
    Opened(Box<Opening>),
    /// The open file has changed on disk.
    Reloaded(Box<Opening>),
    List(Vec<PathBuf>),
    FilterMatches(Filter),

    Browse(FilePurpose),
    /// The system has no file dialog, so the path must be typed.
    AskForPath(FilePurpose),
    UseFile(FilePurpose, PathBuf, Existing),
    /// The open match is now in this file too, with these annotations.
    SavedMatch(PathBuf, Annotations),
    /// The copy that has these annotations, or why there is none.
    Autosaved(Annotations, Result<PathBuf, String>),
    /// Drops the work that could not be written, and goes on.
    LeaveAnyway,
    Stored(StoredFile),

    StopReview,
    StopReviewOfLosses,
    /// Opens a playout of the side shown as a line.
    WatchPlayout(Example),
    Experiment(ExperimentAction),
    Site(SiteAction),
    ShowDialog(Dialog),
    CloseDialog,
    Cancel(Job),
    QuitAnyway,
    Tell(String),
    Fail(anyhow::Error),
    Dismiss,
}

/// A branch that has been played. It gets its id when it is added.
pub struct PlayedBranch {
    pub branch: Branch,
    pub line: Shared<Line>,
    /// Its parent, and that line's parents, as they were when it was begun.
    pub ancestors: Vec<Branch>,
}

pub enum SiteAction {
    FetchLosses,
    /// With this source file, or else with the built-in engine.
    Rematch(Option<PathBuf>),
    /// Each carries the action that was waiting for a token.
    AwaitApproval(Login, Box<SiteAction>),
    SignedIn(Box<SiteAction>),
    SignOut,
}

pub enum ExperimentAction {
    StartTest,
    StartDiagnosis,
    StartSweep(Weight, RangeInclusive<f64>),
    StopTest,
    /// Plays more seeds of the experiment with this number.
    Extend(u32),
    Compare {
        baseline: VersionNumber,
        version: VersionNumber,
    },
    Remove(u32),
    StartImproving(Budget),
    StopImproving,
    CloseImprovement,
    /// By its text; with none, the weights on the sliders.
    AddOpponent(String),
    RemoveOpponent(String),
}

/// A file of the configuration folder, as it has just been read or written.
pub enum StoredFile {
    Pins(Pins),
    Field(Field),
}

/// A kind of slow work that the user asks for. Work of one kind never cancels that of another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Job {
    Opening,
    Reloading,
    StartingBot,
    PlayingOn,
    StudyingLine,
    Exporting,
    Saving,
    Autosaving,
    ChoosingFile,
    Site,
}

impl Job {
    pub const ALL: [Self; 10] = [
        Self::Opening,
        Self::Reloading,
        Self::StartingBot,
        Self::PlayingOn,
        Self::StudyingLine,
        Self::Exporting,
        Self::Saving,
        Self::Autosaving,
        Self::ChoosingFile,
        Self::Site,
    ];

    pub fn label(self) -> &'static str {
        match self {
            Self::Opening => "Opening",
            Self::Reloading => "Reading the file again",
            Self::StartingBot => "Starting the bot",
            Self::PlayingOn => "Playing on",
            Self::Exporting => "Exporting",
            Self::StudyingLine => "Opening the line",
            Self::Saving | Self::Autosaving => "Saving",
            Self::ChoosingFile => "Waiting for the file dialog",
            Self::Site => "Waiting for CodinGame",
        }
    }

    /// Whether its result changes what is shown. It then waits while a form is open, since a form
    /// acts on the turn on which it was opened.
    pub fn moves_the_cursor(self) -> bool {
        matches!(self, Self::Opening | Self::Reloading | Self::PlayingOn | Self::StudyingLine)
    }

    /// Whether it runs without the user having to wait for it.
    pub fn is_silent(self) -> bool {
        matches!(self, Self::Saving | Self::Autosaving | Self::Reloading)
    }
}

/// What the views have to say in one frame, and what every control needs to say it.
pub struct Outbox {
    pub actions: Vec<Action>,
    /// The views change this copy, which then becomes the user's preferences.
    pub preferences: Preferences,
    pub obstacles: Obstacles,
    /// The cell that was under the pointer on the last frame. Rows that name it light up.
    pub was_hovered: Option<Cell>,
    /// The cells of the row under the pointer. The board is drawn last, and lights them.
    pub lit: Vec<Cell>,
    /// The route of the row under the pointer, with its start first.
    pub preview: Vec<Cell>,
    /// The walks of the search tree, each with its start first.
    pub walks: Vec<Vec<Cell>>,
    /// The stem of the branch under the pointer.
    pub pointed_branch: Option<Vec<Cell>>,
    /// The cell under the pointer.
    pub hovered: Option<Cell>,
}

impl Outbox {
    pub fn new(preferences: Preferences, obstacles: Obstacles, was_hovered: Option<Cell>) -> Self {
        Self {
            actions: Vec::new(),
            preferences,
            obstacles,
            was_hovered,
            lit: Vec::new(),
            preview: Vec::new(),
            walks: Vec::new(),
            pointed_branch: None,
            hovered: None,
        }
    }

    /// `route` is the cells after `start`.
    pub fn preview_route(&mut self, start: Cell, route: &[Cell]) {
        self.preview = [&[start], route].concat();
    }

    /// Goes to a turn, and selects the pac if one is named.
    pub fn go_to(&mut self, turn: Turn, pac: Option<PacId>) {
        self.send(Action::GoTo(turn));
        if let Some(pac) = pac {
            self.send(Action::Select(pac));
        }
    }

    pub fn send(&mut self, action: Action) {
        self.actions.push(action);
    }
}
