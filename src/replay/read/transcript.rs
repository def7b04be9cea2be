//! Matches that are lines of text and not JSON: console text, debug logs and captures of input.

use anyhow::{ensure, Result};

use super::console::{is_console, read_console, split_console};
use super::excerpt::{Excerpt, Span};
use super::stderr::{split_stderr, StderrPart};
use crate::game::league::League;
use crate::replay::Replay;
use crate::support::progress::Progress;

const UNKNOWN_FORMAT: &str = "it is not a match file, a CodinGame replay, a debug log, console \
                              text or a capture of a bot's input";

/// Where one such match lies in a text.
pub enum Transcript {
    Console(Span),
    Stderr(StderrPart),
}

impl Transcript {
    /// Every match in `text`, of which there is at least one.
    pub fn find_all(text: &str, progress: &Progress) -> Result<Vec<Self>> {
        let source = Excerpt::whole(text);
        let parts = split_stderr(source, progress)?;
        if !is_console(source) {
            ensure!(!parts.is_empty(), UNKNOWN_FORMAT);
            return Ok(parts.into_iter().map(Self::Stderr).collect());
        }
        ensure!(!parts.is_empty(), "this console text has neither debug records nor echoed input");
        let maze_lines: Vec<usize> = parts.iter().filter_map(|part| part.maze_line).collect();
        Ok(split_console(source, &maze_lines).into_iter().map(Self::Console).collect())
    }

    pub fn span(&self) -> Span {
        match self {
            Self::Console(span) => *span,
            Self::Stderr(part) => part.span,
        }
    }

    /// `text` is the one in which it was found.
    pub fn read(&self, text: &str, league: Option<League>, progress: &Progress) -> Result<Replay> {
        match self {
            Self::Console(span) => read_console(span.of(text), league, progress),
            Self::Stderr(part) => part.read(text, progress),
        }
    }
}
