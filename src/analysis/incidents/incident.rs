//! One accident, and the kinds that there are.

use serde::Serialize;

use crate::analysis::study::Study;
use crate::analysis::words::{count, Phrase};
use crate::game::cell::Cell;
use crate::game::command::Command;
use crate::game::pac::{PacId, Player};
use crate::game::turn::Turn;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Incident {
    pub turn: Turn,
    pub last_turn: Turn,
    /// On how many of those turns it held.
    #[serde(skip)]
    pub turn_count: usize,
    pub player: Player,
    /// `None` if it is about the whole team.
    pub pac: Option<PacId>,
    pub kind: Kind,
    /// A finer class than the kind, for totals.
    pub cause: &'static str,
    pub text: String,
    /// The cells that the text is about.
    #[serde(skip)]
    pub cells: Vec<Cell>,
    /// For a death whose truth is known, every command with which the pac lives through the turn.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub escapes: Option<Vec<Command>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    Death,
    Kill,
    Freeze,
    DuelLock,
    MateBlock,
    Loop,
    BackAndForth,
    HalfSpeed,
    PhantomChase,
    LostSuper,
    SlowTurn,
    Crash,
    InvalidAnswer,
}

impl Kind {
    pub fn label(self) -> &'static str {
        match self {
            Self::Death => "Death",
            Self::Kill => "Kill",
            Self::Freeze => "Freeze",
            Self::DuelLock => "Duel freeze",
            Self::MateBlock => "Team-mate block",
            Self::Loop => "Loop",
            Self::BackAndForth => "Back and forth",
            Self::HalfSpeed => "Half-used SPEED",
            Self::PhantomChase => "Pellets already gone",
            Self::LostSuper => "Lost super pellet",
            Self::SlowTurn => "Slow turn",
            Self::Crash => "Crash",
            Self::InvalidAnswer => "Invalid answer",
        }
    }

    /// Whether it is a way in which a pac wastes turn after turn.
    pub fn is_lasting(self) -> bool {
        (Self::Freeze..=Self::PhantomChase).contains(&self)
    }
}

impl Incident {
    /// An incident on `turns`, of which there is at least one.
    pub(super) fn lasting(
        study: &Study,
        turns: &[Turn],
        pac: Option<PacId>,
        kind: Kind,
        cause: &'static str,
        words: Phrase,
    ) -> Self {
        let Phrase { text, cells } = words;
        Self {
            turn: turns[0],
            last_turn: turns[turns.len() - 1],
            turn_count: turns.len(),
            player: study.side,
            pac,
            kind,
            cause,
            text,
            cells,
            escapes: None,
        }
    }

    pub fn covers(&self, turn: Turn) -> bool {
        (self.turn..=self.last_turn).contains(&turn)
    }

    pub fn how_long(&self) -> String {
        duration(self.turn, self.last_turn, self.turn_count)
    }
}

pub(super) fn how_long(turns: &[Turn]) -> String {
    duration(turns[0], turns[turns.len() - 1], turns.len())
}

/// `for 4 turns`, or with breaks between them, `on 9 of 14 turns`.
fn duration(first: Turn, last: Turn, turn_count: usize) -> String {
    match last.since(first) + 1 {
        span if span == turn_count => format!("for {}", count(span, "turn")),
        span => format!("on {turn_count} of {span} turns"),
    }
}
