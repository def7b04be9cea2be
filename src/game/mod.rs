//! The game itself: maze, pacs, protocol, referee and map generator, exact to the byte.
//!
//! This module uses `std` alone and does no I/O, because it is submitted along with the bot. Items
//! marked `cfg(not(submission))` are left out of that file.

pub mod cell;
pub mod command;
pub mod maze;
pub mod observation;
pub mod pac;
pub mod path;
pub mod step;
pub mod turn;

#[cfg(not(submission))]
pub mod answer;
#[cfg(not(submission))]
pub mod board;
#[cfg(not(submission))]
pub mod generator;
#[cfg(not(submission))]
pub mod league;
#[cfg(not(submission))]
pub mod random;
#[cfg(not(submission))]
pub mod referee;

use std::fmt;

/// The most turns that a match has.
pub const MAX_TURNS: usize = 200;

/// The milliseconds that a player has for an answer.
#[cfg(not(submission))]
pub const TURN_MS: u64 = 50;
/// The same on the first turn.
#[cfg(not(submission))]
pub const FIRST_TURN_MS: u64 = 1000;

/// Why a piece of text is not what the protocol allows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ProtocolError(pub String);

impl fmt::Display for ProtocolError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for ProtocolError {}

/// Parses one field of a protocol line; `what` names it in the error.
fn parse_field<T: std::str::FromStr>(text: &str, what: &str) -> Result<T, ProtocolError> {
    text.parse().map_err(|_| ProtocolError(format!("`{text}` is not a valid {what}")))
}

/// Takes the next line and splits it into exactly `N` fields; `what` names the line in the error.
fn next_fields<const N: usize>(
    lines: &mut impl Iterator<Item = String>,
    what: &str,
) -> Result<[String; N], ProtocolError> {
    let line =
        lines.next().ok_or_else(|| ProtocolError(format!("the input ends before {what}")))?;
    let fields: Vec<String> = line.split_whitespace().map(str::to_owned).collect();
    fields.try_into().map_err(|_| ProtocolError(format!("expected {what}, found `{line}`")))
}
