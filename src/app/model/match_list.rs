//! The rows of the table of matches. Files are read one at a time, so a large folder needs little memory.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;

use super::document::Source;
use super::edits::Overrides;
use crate::analysis::study::Study;
use crate::analysis::summary::Summary;
use crate::arena::experiments::game_result::GameResult;
use crate::arena::experiments::results_file::Results;
use crate::arena::open::{open_any, Opened};
use crate::game::league::League;
use crate::game::turn::Turn;
use crate::replay::Replay;
use crate::support::progress::Progress;

#[derive(Clone, PartialEq)]
pub struct MatchListKey {
    pub files: Vec<PathBuf>,
    pub league: Option<League>,
    pub revision: usize,
    pub weights: Overrides,
}

pub struct MatchRow {
    pub source: Source,
    pub summary: Result<Summary>,
}

pub fn summarise(key: &MatchListKey, progress: &Progress) -> Result<Vec<MatchRow>> {
    let mut rows = Vec::new();
    for (done, path) in key.files.iter().enumerate() {
        progress.set(done, key.files.len());
        let summaries = summaries_in(path, key, progress);
        progress.check()?;
        let row = |(index, summary)| MatchRow { source: Source::File { path: path.clone(), index }, summary };
        match summaries {
            Ok(summaries) => rows.extend(summaries.into_iter().map(Ok).enumerate().map(row)),
            Err(error) => rows.push(row((0, Err(error)))),
        }
    }
    Ok(rows)
}

fn summaries_in(path: &Path, key: &MatchListKey, progress: &Progress) -> Result<Vec<Summary>> {
    let summary = |replay: Replay| {
        progress.check()?;
        let side = replay.home_side();
        let study = Study::new(Arc::new(replay), side);
        let edited = (!key.weights.is_empty()).then(|| key.weights.applied_to(study.weights_at(Turn::FIRST)));
        // The caller's progress counts files, not this match's turns.
        Summary::new(&study, edited.as_ref(), &Progress::default())
    };
    match open_any(path, key.league)? {
        Opened::Matches(replays) => replays.into_iter().map(summary).collect(),
        Opened::Results(results) => Ok(arena_summaries(&results)),
    }
}

/// A result file has these figures already, so none of its games is played again.
fn arena_summaries(results: &Results) -> Vec<Summary> {
    let summary = |game: &GameResult| Summary {
        opponent: results.header.series.opponent_name(game),
        margin: game.margin(),
        deaths: game.ours.deaths.into(),
        freezes: game.ours.freezes.into(),
        changed: None,
    };
    results.games().map(summary).collect()
}
