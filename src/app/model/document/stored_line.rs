//! A line as it is kept while nobody looks at it: its own turns, and enough to draw its curve.
//!
//! A studied line takes up to 20 MB, so only those in use are. The others take a few kilobytes
//! beside their own answers.

use std::sync::{Arc, Mutex, PoisonError, Weak};

use anyhow::{Context, Result};

use super::line::{Line, Outline};
use crate::app::model::shared::Shared;
use crate::game::pac::Player;
use crate::game::turn::Turn;
use crate::replay::match_file::Match;
use crate::replay::Replay;
use crate::support::process::checksum;

/// Any line of a tree. It is cheap to copy.
#[derive(Clone)]
pub enum LineHandle {
    Original(Shared<Line>),
    Stored(Shared<StoredLine>),
}

pub struct StoredLine {
    pub outline: Outline,
    /// The first turn that was played anew.
    pub fork_turn: Turn,
    /// Whether its position on that turn is not its parent's.
    pub has_edited_position: bool,
    /// A checksum of its answers and edits.
    pub digest: String,
    parent: LineHandle,
    /// How many turns it has in common with its parent.
    shared_turns: usize,
    /// The match without those turns.
    rest: Match,
    home: Player,
    studied: Mutex<Weak<Line>>,
}

impl LineHandle {
    /// The line, if it is in use.
    pub fn if_studied(&self) -> Option<Shared<Line>> {
        match self {
            Self::Original(line) => Some(line.clone()),
            Self::Stored(line) => {
                line.studied.lock().unwrap_or_else(PoisonError::into_inner).upgrade().map(Shared)
            }
        }
    }

    /// Searches every turn again, unless the line is in use. That is slow.
    pub fn study(&self) -> Result<Shared<Line>> {
        match (self, self.if_studied()) {
            (Self::Stored(stored), None) => Ok(stored.study_from(stored.record().rebuild()?)),
            (_, line) => line.context("the line is gone"),
        }
    }

    /// `None` for a log.
    fn record(&self) -> Option<Match> {
        match self {
            Self::Original(line) => line.replay.truth.as_ref().map(|truth| truth.record.clone()),
            Self::Stored(line) => Some(line.record()),
        }
    }

    fn home(&self) -> Player {
        match self {
            Self::Original(line) => line.home(),
            Self::Stored(line) => line.home,
        }
    }
}

impl StoredLine {
    /// `replay` was played on from `parent`.
    pub fn new(parent: LineHandle, replay: &Replay) -> Result<Self> {
        let mut rest = replay.truth.as_ref().context("a line has the truth")?.record.clone();
        let before = parent.record().filter(|before| before.start == rest.start);
        let fork_turn = before.as_ref().map_or(rest.first_true_turn(), |it| fork_turn(it, &rest));
        let shared_turns = before.as_ref().map_or(0, |before| before.turns_in_common(&rest));
        let answers = rest.turns.iter().flat_map(|replies| &replies.0).map(|reply| &reply.answer);
        let digest = checksum([format!("{:?} {:?}", Vec::from_iter(answers), rest.edits)].iter());
        rest.turns = rest.turns.split_off(shared_turns);
        Ok(Self {
            outline: Outline::of_truth(replay),
            fork_turn,
            has_edited_position: before.is_none_or(|it| edits_differ(&it, &rest, fork_turn)),
            digest,
            home: parent.home(),
            parent,
            shared_turns,
            rest,
            studied: Mutex::default(),
        })
    }

    /// The line as a whole match of its own.
    pub fn record(&self) -> Match {
        let mut turns = self.parent.record().map(|parent| parent.turns).unwrap_or_default();
        turns.truncate(self.shared_turns);
        let mut record = self.rest.clone();
        turns.append(&mut record.turns);
        Match { turns, ..record }
    }

    /// Studies `replay`, which is this line. It stays studied for as long as the result is held.
    pub fn study_from(&self, replay: Replay) -> Shared<Line> {
        let line = Shared::new(Line::new(replay, self.home));
        *self.studied.lock().unwrap_or_else(PoisonError::into_inner) = Arc::downgrade(&line.0);
        line
    }
}

/// The turn from which `line` was played anew, or on which it leaves `parent` if that is earlier.
fn fork_turn(parent: &Match, line: &Match) -> Turn {
    let last = Turn::nearest(line.turns.len());
    let latest = line.fork.as_ref().map_or(last, |fork| fork.turn);
    let mut turns = Turn::FIRST.through(latest);
    turns
        .find(|&turn| answers_differ(parent, line, turn) || edits_differ(parent, line, turn))
        .unwrap_or(latest)
}

fn answers_differ(one: &Match, other: &Match, turn: Turn) -> bool {
    match (one.turns.get(turn.index()), other.turns.get(turn.index())) {
        (Some(ours), Some(theirs)) => {
            Player::BOTH.into_iter().any(|player| ours[player].answer != theirs[player].answer)
        }
        _ => true,
    }
}

fn edits_differ(one: &Match, other: &Match, turn: Turn) -> bool {
    let ours = one.edits.iter().filter(|edits| edits.turn == turn);
    let theirs = other.edits.iter().filter(|edits| edits.turn == turn);
    ours.ne(theirs)
}
