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
    if !runs.iter().any(|run| run.has_header) {
        let spans = source.split_at(&find_mazes(source, progress)?);
        if !spans.is_empty() {
            return Ok(spans.into_iter().map(StderrPart::capture).collect());
        }
    }
    let mut left_out = None;
    if runs.iter().any(|run| run.has_header) && !runs[0].has_header {
        let line = runs.remove(0).line;
        left_out = Some(Problem::at(line, "the records before the first header are left out"));
    }
    let starts: Vec<usize> = runs.iter().map(|run| run.offset).collect();
    let mut logs = Vec::new();
    for (run, span) in runs.iter().zip(source.split_at(&starts)) {
        let maze_line = run.has_header.then_some(run.line);
        logs.push(StderrPart { span, maze_line, is_log: true, left_out: left_out.take() });
    }
    Ok(logs)
}

/// The first match in `source`, if it has one.
pub fn read_first(source: Excerpt, progress: &Progress) -> Result<Option<Replay>> {
    match split_stderr(source, progress)?.first() {
        Some(part) => Ok(Some(part.read(source.text, progress)?)),
        None => Ok(None),
    }
}

impl StderrPart {
    fn capture(span: Span) -> Self {
        Self { span, maze_line: Some(span.first_line), is_log: false, left_out: None }
    }

    /// `text` is the one that was split.
    pub fn read(&self, text: &str, progress: &Progress) -> Result<Replay> {
        let source = self.span.of(text);
        let mut replay =
            if self.is_log { read_log(source, progress)? } else { read_capture(source)? };
        replay.problems.splice(..0, self.left_out.clone());
        Ok(replay)
    }
}
