//! Splits what a bot wrote to stderr into matches, whether it is a debug log or a capture of its input.

use anyhow::{bail, ensure, Context, Result};

use super::debug_log::read_log;
use super::debug_log::record::{find_records, Found, MAX_RECORDS};
use super::many_matches::readable;
use super::stdin_capture::read_captures;
use crate::replay::{Problem, Replay};

/// Reads a bot's stderr: a debug log, in which each header starts another match, or else its echoed input.
///
/// Text that is neither gives no match.
pub fn read_stderr(text: &str) -> Result<Vec<Replay>> {
    let records = find_records(text);
    ensure!(records.len() < MAX_RECORDS, "it holds {MAX_RECORDS} debug records or more");
    let is_header = |found: &Found| found.record.as_ref().is_ok_and(|record| record.format.is_some());
    let mut runs = records.chunk_by(|_, next| !is_header(next)).peekable();
    let headless = runs.next_if(|run| !is_header(&run[0]));
    if runs.peek().is_none() {
        let captures = read_captures(text)?;
        let Some([first, ..]) = headless.filter(|_| captures.is_empty()) else { return Ok(captures) };
        let cause = first.record.as_ref().err().map(|error| format!(" (line {}: {error})", first.line));
        bail!("the log has no header{}; copy it from turn 1, which has the maze", cause.unwrap_or_default());
    }
    let mut start = headless.and_then(<[Found]>::last).map_or(0, |found| found.end);
    let next_match = || {
        let run = runs.next()?;
        let end = runs.peek().and(run.last()).map_or(text.len(), |found| found.end);
        let span = std::mem::replace(&mut start, end)..end;
        Some(read_log(text, span, run).with_context(|| format!("line {}", run[0].line)))
    };
    let mut replays = readable(std::iter::from_fn(next_match))?;
    if let (Some([first, ..]), Some(replay)) = (headless, replays.first_mut()) {
        replay
            .problems
            .insert(0, Problem::at(first.line, "the records before the first header are left out"));
    }
    Ok(replays)
}
