//! What one player did on one turn, and whether a missing answer was a crash.

use serde::{Deserialize, Serialize};

use crate::game::pac::PerPlayer;

/// How the reason for a crash begins.
const CRASH_REASONS: [&str; 2] = ["it ended with", "it closed its stdout"];
/// What the common languages print when a program dies.
const CRASH_SIGNS: [&str; 8] = [
    "Error:",
    "Exception:",
    "Exception in thread",
    "Segmentation fault",
    "Aborted",
    "terminate called",
    "panicked at",
    "panic:",
];
/// How far from the end of stderr such a line may be, since a stack trace can follow it.
const CRASH_LINES: usize = 20;
const MAX_CRASH_LINE_BYTES: usize = 500;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Reply {
    /// The line without its line end. `None` is a timeout or a crash.
    pub answer: Option<String>,
    /// Why there was no answer.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub stderr: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ms: Option<f64>,
}

impl Reply {
    pub fn saying(answer: impl Into<String>) -> Self {
        Self { answer: Some(answer.into()), ..Self::default() }
    }

    /// The reason for the missing answer, if it was a crash.
    pub fn crash(&self) -> Option<&str> {
        let reason = self.reason.as_deref().filter(|_| self.answer.is_none())?;
        CRASH_REASONS.iter().any(|start| reason.starts_with(start)).then_some(reason)
    }
}

/// The line near the end of `stderr` that shows a crash, if there is one. The site reports a crash
/// as a timeout.
pub fn crash_line(stderr: &str) -> Option<&str> {
    let mut last_lines = stderr.lines().rev().take(CRASH_LINES).map(str::trim);
    last_lines.find(|line| {
        line.len() <= MAX_CRASH_LINE_BYTES && CRASH_SIGNS.iter().any(|sign| line.contains(sign))
    })
}

/// The lines that the referee gets from a turn's replies.
pub fn answers(replies: &PerPlayer<Reply>) -> PerPlayer<Option<&str>> {
    PerPlayer::from_fn(|player| replies[player].answer.as_deref())
}
