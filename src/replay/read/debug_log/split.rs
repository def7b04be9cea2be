//! Finds where each match of a log begins, reading no more of a record than its kind and turn.

use std::collections::BTreeMap;

use anyhow::{ensure, Result};
use serde::de::IgnoredAny;
use serde::Deserialize;

use super::fields::Whole;
use super::scan::{find_records, Found, Parsed};
use crate::replay::read::excerpt::{check_match_count, Excerpt};
use crate::support::progress::Progress;

/// More than the most matches have turns.
pub const MAX_RECORDS: usize = 250_000;

/// The records of one match. Its text begins where the previous run's last record ends.
pub struct Run {
    pub offset: usize,
    /// The line of its first record.
    pub line: usize,
    /// Whether its header is whole.
    pub has_header: bool,
}

#[derive(Deserialize)]
struct Outline {
    format: Option<IgnoredAny>,
    maze: Option<IgnoredAny>,
    turn: Option<Whole<usize>>,
}

/// A header starts another match, even a damaged one. So do turns that start again with no header.
pub fn find_runs(source: Excerpt, progress: &Progress) -> Result<Vec<Run>> {
    let mut runs: Vec<Run> = Vec::new();
    let mut turns = SeenTurns::default();
    let mut previous_end = 0;
    // A bot may declare its weights before it has read the maze.
    let mut has_only_settings = false;
    for (count, found) in find_records(source).enumerate() {
        ensure!(count < MAX_RECORDS, "it holds more than {MAX_RECORDS} debug records");
        progress.check()?;
        let Parsed { record: outline, end } = found.parse::<Outline>();
        let has_header =
            outline.as_ref().is_ok_and(|record| record.format.is_some() && record.maze.is_some());
        let is_header = has_header || (outline.is_err() && looks_like_header(&found));
        let turn = outline.as_ref().ok().and_then(|record| record.turn).map(|Whole(number)| number);
        let starts_again = turn.is_some_and(|turn| turns.starts_again(turn, &found));

        match runs.last_mut() {
            Some(run) if has_header && has_only_settings => run.has_header = true,
            Some(_) if !is_header && !starts_again => {}
            _ => {
                has_only_settings = true;
                turns = SeenTurns::default();
                runs.push(Run { offset: previous_end, line: found.line, has_header });
                check_match_count(runs.len())?;
            }
        }
        has_only_settings &= outline.is_ok() && !is_header && turn.is_none();
        if let Some(turn) = turn {
            turns.first_lines.entry(turn).or_insert(found.first_line().trim_end());
            turns.latest = turn;
        }
        previous_end = end;
    }
    Ok(runs)
}

fn looks_like_header(found: &Found) -> bool {
    let line = found.first_line().replace('\'', "\"");
    !line.contains("\"turn\"") && (line.contains("\"format\"") || line.contains("\"maze\""))
}

#[derive(Default)]
struct SeenTurns<'a> {
    first_lines: BTreeMap<usize, &'a str>,
    latest: usize,
}

impl SeenTurns<'_> {
    /// Whether this record goes back to an earlier turn, and tells it otherwise than the first one
    /// did.
    fn starts_again(&self, turn: usize, found: &Found) -> bool {
        let differs = |earlier: &&str| turn == 1 || *earlier != found.first_line().trim_end();
        turn < self.latest && self.first_lines.get(&turn).is_some_and(differs)
    }
}
