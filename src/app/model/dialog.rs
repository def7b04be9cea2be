//! The forms that can be open, each with what has been typed into it so far.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::document::annotations::{LineId, Note};
use super::opening::Departure;
use crate::analysis::what_if::pins::Demand;
use crate::bot::forced_move::Move;
use crate::game::command::Command;
use crate::game::league::League;
use crate::game::pac::PacId;
use crate::game::turn::Turn;
use crate::game::TURN_MS;

pub enum Dialog {
    Path {
        purpose: FilePurpose,
        text: String,
    },
    Replace {
        purpose: FilePurpose,
        path: PathBuf,
    },
    GoTo(String),
    NewMatch(NewMatch),
    PlayOn(PlayOn),
    Pin(PinDraft),
    AttachBot(String),
    BaselineCommand(String),
    /// The user has yet to approve this code at this address.
    SignIn {
        address: String,
        code: String,
    },
    /// The path of a source file.
    Rematch(String),
    Note(Note),
    RenameLine(LineId, String),
    ExportAnimation {
        first: usize,
        last: usize,
    },
    /// Closing the window would lose the run that is named.
    ConfirmQuit(&'static str),
    /// The open match has work that could not be written, for this reason.
    ConfirmLoss(String, Departure),
    Help,
}

/// Something to do with a file that the user has yet to choose.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FilePurpose {
    OpenReplay,
    OpenFolder,
    LoadPreset,
    SaveReplay,
    SavePreset,
    ExportPicture,
    ExportAnimation { first: Turn, last: Turn },
    ExportBot,
    ExportPins,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct NewMatch {
    /// Text, because a drag field would round a 64-bit seed.
    pub seed: String,
    /// How many seeds to play, from that one up.
    pub count: u16,
    pub league: League,
    /// An empty one plays with the weights on the sliders.
    pub players: [String; 2],
    pub turn_ms: u64,
}

#[derive(Clone, Debug)]
pub struct PlayOn {
    pub opponent: OpponentChoice,
    /// The player for [`OpponentChoice::Other`].
    pub other: String,
    /// For the selected pac.
    pub forced: Option<Move>,
    pub turn_ms: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OpponentChoice {
    /// Its recorded commands, and then the linked engine or a stand-in.
    AsItWas,
    /// Its recorded commands, and then the command that the file names for it.
    OwnProgram,
    Other,
}

#[derive(Clone, Debug)]
pub struct PinDraft {
    pub pac: PacId,
    pub is_required: bool,
    pub command: Command,
    pub note: String,
}

impl FilePurpose {
    pub fn title(self) -> &'static str {
        match self {
            Self::OpenReplay => "Open a replay",
            Self::OpenFolder => "Open a folder of replays",
            Self::LoadPreset => "Load a preset",
            Self::SaveReplay => "Save the match",
            Self::SavePreset => "Save the weights",
            Self::ExportPicture => "Export the board",
            Self::ExportAnimation { .. } => "Export the animation",
            Self::ExportBot => "Export the bot",
            Self::ExportPins => "Export the pins",
        }
    }

    pub fn writes(self) -> bool {
        !matches!(self, Self::OpenReplay | Self::OpenFolder | Self::LoadPreset)
    }
}

impl PinDraft {
    pub fn demand(&self) -> Demand {
        if self.is_required {
            Demand::Must(self.command)
        } else {
            Demand::MustNot(self.command)
        }
    }
}

/// A time for each turn, if it is more than the official one.
pub fn relaxed_turn_ms(turn_ms: u64) -> Option<u64> {
    (turn_ms > TURN_MS).then_some(turn_ms)
}
