//! What one player did on one turn, and why it gave no answer if it gave none.

use serde::{Deserialize, Serialize, Serializer};

use super::migrations;
use crate::game::pac::PerPlayer;

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(from = "StoredReply<String>")]
pub struct Reply {
    /// The line without its line end. `None` is a timeout or a crash.
    pub answer: Option<String>,
    /// Why there was no answer. The site does not say.
    pub failure: Option<Failure>,
    pub stderr: String,
    pub ms: Option<f64>,
}

/// Why a program gave no answer.
#[derive(Clone, Debug, PartialEq)]
pub struct Failure {
    pub kind: FailureKind,
    /// For people: `no answer within 50 ms`, `it ended with exit status: 1`.
    pub reason: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FailureKind {
    Timeout,
    /// It ended, or closed its stdout.
    Crash,
}

/// A reply as a file has it. `Text` is borrowed for writing and owned for reading.
#[derive(Serialize, Deserialize)]
struct StoredReply<Text> {
    answer: Option<Text>,
    #[serde(skip_serializing_if = "Option::is_none")]
    failure: Option<FailureKind>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<Text>,
    #[serde(skip_serializing_if = "Option::is_none")]
    stderr: Option<Text>,
    #[serde(skip_serializing_if = "Option::is_none")]
    ms: Option<f64>,
}

impl Reply {
    pub fn saying(answer: impl Into<String>) -> Self {
        Self { answer: Some(answer.into()), ..Self::default() }
    }
}

impl Failure {
    /// From the two fields that a file keeps it in.
    pub fn from_stored(kind: Option<FailureKind>, reason: Option<String>) -> Option<Self> {
        let kind = match (kind, &reason) {
            (Some(kind), _) => kind,
            (None, Some(reason)) if migrations::replies::is_crash(reason) => FailureKind::Crash,
            (None, Some(_)) => FailureKind::Timeout,
            (None, None) => return None,
        };
        Some(Self { kind, reason: reason.unwrap_or_default() })
    }
}

impl FailureKind {
    /// To follow the bot's name.
    pub fn verb(self) -> &'static str {
        match self {
            Self::Timeout => "timed out",
            Self::Crash => "crashed",
        }
    }
}

impl From<StoredReply<String>> for Reply {
    fn from(stored: StoredReply<String>) -> Self {
        Self {
            answer: stored.answer,
            failure: Failure::from_stored(stored.failure, stored.reason),
            stderr: stored.stderr.unwrap_or_default(),
            ms: stored.ms,
        }
    }
}

impl Serialize for Reply {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let stored = StoredReply {
            answer: self.answer.as_deref(),
            failure: self.failure.as_ref().map(|failure| failure.kind),
            reason: self.failure.as_ref().map(|failure| failure.reason.as_str()),
            stderr: (!self.stderr.is_empty()).then_some(self.stderr.as_str()),
            ms: self.ms,
        };
        stored.serialize(serializer)
    }
}

/// The lines that the referee gets from a turn's replies.
pub fn answers(replies: &PerPlayer<Reply>) -> PerPlayer<Option<&str>> {
    PerPlayer::from_fn(|player| replies[player].answer.as_deref())
}
