//! Splits what a bot wrote to stderr into matches, whether it is a debug log or a capture of its
//! input.

use anyhow::Result;

use super::debug_log::read_log;
use super::debug_log::split::find_runs;
use super::excerpt::{Excerpt, Span};
use super::stdin_capture::{find_mazes, read_capture};
use crate::replay::{Problem, Replay};
use crate::support::progress::Progress;

/// One match in a bot's stderr.
#[derive(Clone, Debug)]
pub struct StderrPart {
    pub span: Span,
    /// The line where its maze is given, unless that is lost.
    pub maze_line: Option<usize>,
    is_log: bool,
    /// What comes before it, and belongs to no match.
    left_out: Option<Problem>,
}

/// The matches of a debug log, or else of echoed input. Text that is neither has none.
pub fn split_stderr(source: Excerpt, progress: &Progress) -> Result<Vec<StderrPart>> {
    let mut runs = find_runs(source, progress)?;
    let mut left_out = None;
    if !runs.iter().any(|run| run.has_header) {
        let spans = source.split_at(&find_mazes(source, progress)?);
        let capture = |span: Span| StderrPart {
            span,
            maze_line: Some(span.first_line),
            is_log: false,
            left_out: None,
        };
        if !spans.is_empty() {
            return Ok(spans.into_iter().map(capture).collect());
        }
    } else if !runs[0].has_header {
        left_out = Some(Problem::at(
            runs.remove(0).line,
            "the records before the first header are left out",
        ));
    }
    let spans = source.split_at(&runs.iter().map(|run| run.offset).collect::<Vec<_>>());
    let logs = runs.iter().zip(spans).map(|(run, span)| StderrPart {
        span,
        maze_line: run.has_header.then_some(run.line),
        is_log: true,
        left_out: left_out.take(),
    });
    Ok(logs.collect())
}

/// The first match in `source`, if it has one.
pub fn read_first(source: Excerpt, progress: &Progress) -> Result<Option<Replay>> {
    split_stderr(source, progress)?.first().map(|part| part.read(source.text, progress)).transpose()
}

impl StderrPart {
    /// `text` is the one that was split.
    pub fn read(&self, text: &str, progress: &Progress) -> Result<Replay> {
        let source = self.span.of(text);
        let mut replay =
            if self.is_log { read_log(source, progress)? } else { read_capture(source)? };
        replay.problems.splice(..0, self.left_out.clone());
        Ok(replay)
    }
}
