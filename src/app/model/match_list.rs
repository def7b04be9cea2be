//! The table of matches: its rows, and their order under the user's filters.

use std::cmp::Ordering;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;

use super::document::source::Source;
use super::shared::Shared;
use crate::analysis::incidents::Kind;
use crate::analysis::study::Study;
use crate::analysis::summary::Summary;
use crate::analysis::what_if::engine::Values;
use crate::app::tasks::cache::Query;
use crate::app::tasks::task::Reporter;
use crate::arena::experiments::game_result::GameResult;
use crate::arena::experiments::series::Series;
use crate::arena::open::{open_any, Opened};
use crate::game::league::League;
use crate::game::turn::Turn;
use crate::replay::Replay;
use crate::support::progress::Progress;

/// Reads the listed matches.
#[derive(Clone, PartialEq)]
pub struct ReadRows {
    pub files: Vec<PathBuf>,
    pub league: Option<League>,
    /// Counts the times that the files may have changed on disk.
    pub revision: usize,
    pub weights: Values,
}

#[derive(Clone)]
pub struct MatchRow {
    pub name: String,
    pub source: Source,
    /// Or why the match could not be read.
    pub summary: Result<Summary, String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Column {
    #[default]
    Name,
    Opponent,
    Margin,
    Deaths,
    Freezes,
    Changed,
}

/// How the table is sorted and filtered.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Filter {
    pub column: Column,
    pub is_descending: bool,
    /// `Greater` keeps the wins.
    pub result: Option<Ordering>,
    pub opponent: Option<String>,
    pub incident: Option<Kind>,
    pub only_flipped: bool,
}

/// The rows as they are shown.
pub struct Table {
    rows: Shared<Vec<MatchRow>>,
    order: Vec<usize>,
    /// The edits that the changed moves were counted for.
    pub weights: Values,
    /// What there is to filter by.
    pub opponents: BTreeSet<String>,
    pub incidents: BTreeSet<Kind>,
    /// Of all rows, filtered or not.
    pub wins: usize,
    pub losses: usize,
    pub flipped: usize,
}

#[derive(Clone, PartialEq)]
pub struct SortRows {
    pub read: ReadRows,
    pub rows: Shared<Vec<MatchRow>>,
    pub filter: Filter,
}

impl Query for ReadRows {
    type Value = Vec<MatchRow>;

    fn compute(&self, reporter: &mut Reporter<Vec<MatchRow>>) -> Result<Vec<MatchRow>> {
        self.read_files(&self.files, reporter)
    }
}

impl Query for SortRows {
    type Value = Table;
    const WAIT: Duration = Duration::from_millis(20);

    fn compute(&self, _: &mut Reporter<Table>) -> Result<Table> {
        Ok(Table::new(self))
    }
}

impl ReadRows {
    /// Files are read one at a time, so that a large folder needs little memory.
    fn read_files(
        &self,
        files: &[PathBuf],
        reporter: &mut Reporter<Vec<MatchRow>>,
    ) -> Result<Vec<MatchRow>> {
        let mut rows = Vec::new();
        for (done, path) in files.iter().enumerate() {
            reporter.progress.set(done, files.len());
            let summaries = self.summaries_in(path, &reporter.progress);
            let summaries = summaries.unwrap_or_else(|error| vec![Err(error)]);
            reporter.progress.check()?;
            for (index, summary) in summaries.into_iter().enumerate() {
                let source = Source::File { path: path.clone(), index };
                let summary = summary.map_err(|error| error.root_cause().to_string());
                rows.push(MatchRow { name: source.name(), source, summary });
            }
            reporter.offer(|| rows.clone());
        }
        Ok(rows)
    }

    fn summaries_in(&self, path: &Path, progress: &Progress) -> Result<Vec<Result<Summary>>> {
        Ok(match open_any(path, self.league, progress)? {
            Opened::Matches(file) => {
                let indices = 0..file.match_count();
                indices.map(|index| self.summary(file.read(index, progress)?)).collect()
            }
            Opened::Results(results) => {
                let series = &results.header.series;
                results.games().map(|game| Ok(game_summary(series, game))).collect()
            }
        })
    }

    fn summary(&self, replay: Replay) -> Result<Summary> {
        let side = replay.home_side();
        let study = Study::new(Arc::new(replay), side);
        let mut edited = None;
        if !self.weights.0.is_empty() && study.is_built_in() {
            edited = Some(Values::from(study.weights_at(Turn::FIRST)).overlaid(&self.weights));
        }
        // The caller's progress counts files, not this match's turns.
        Summary::new(&study, edited.as_ref(), &Progress::default())
    }
}

/// An arena game has these figures already, so it is not played again.
fn game_summary(series: &Series, game: &GameResult) -> Summary {
    let counts = [
        (Kind::Death, game.ours.deaths),
        (Kind::Kill, game.theirs.deaths),
        (Kind::Freeze, game.ours.freezes),
    ];
    Summary {
        opponent: series.opponent_name(game),
        scores: [game.ours.score, game.theirs.score],
        incidents: counts
            .into_iter()
            .filter(|&(_, count)| count > 0)
            .map(|(kind, count)| (kind, count.into()))
            .collect(),
        changed: None,
        is_flipped: game.is_flipped(),
    }
}

impl Table {
    fn new(SortRows { read, rows, filter }: &SortRows) -> Self {
        let mut order: Vec<usize> =
            (0..rows.len()).filter(|&index| filter.keeps(&rows[index])).collect();
        order.sort_by(|&a, &b| filter.column.compare(&rows[a], &rows[b]));
        if filter.is_descending {
            order.reverse();
        }
        let summaries = || rows.iter().flat_map(|row| &row.summary);
        Self {
            rows: rows.clone(),
            order,
            weights: read.weights.clone(),
            opponents: summaries().map(|summary| summary.opponent.clone()).collect(),
            incidents: summaries().flat_map(|summary| summary.incidents.keys().copied()).collect(),
            wins: summaries().filter(|summary| summary.margin() > 0).count(),
            flipped: summaries().filter(|summary| summary.is_flipped).count(),
            losses: summaries().filter(|summary| summary.margin() < 0).count(),
        }
    }

    pub fn row_count(&self) -> usize {
        self.order.len()
    }

    pub fn row(&self, place: usize) -> Option<&MatchRow> {
        Some(&self.rows[*self.order.get(place)?])
    }

    /// The lost matches that pass the filters.
    pub fn shown_losses(&self) -> impl Iterator<Item = &MatchRow> {
        let shown = self.order.iter().map(|&index| &self.rows[index]);
        shown.filter(|row| row.summary.as_ref().is_ok_and(|summary| summary.margin() < 0))
    }

    pub fn place_of(&self, source: &Source) -> Option<usize> {
        self.order.iter().position(|&index| self.rows[index].source == *source)
    }
}

impl Filter {
    fn keeps(&self, row: &MatchRow) -> bool {
        let Ok(summary) = &row.summary else {
            let filters_nothing = self.result.is_none()
                && self.opponent.is_none()
                && self.incident.is_none()
                && !self.only_flipped;
            return filters_nothing;
        };
        self.result.is_none_or(|result| summary.margin().cmp(&0) == result)
            && self.opponent.as_ref().is_none_or(|name| summary.opponent == *name)
            && self.incident.is_none_or(|kind| summary.count(kind) > 0)
            && (summary.is_flipped || !self.only_flipped)
    }
}

impl Column {
    fn compare(self, a: &MatchRow, b: &MatchRow) -> Ordering {
        match (self, &a.summary, &b.summary) {
            (Self::Name, ..) => alphanumeric_sort::compare_str(&a.name, &b.name),
            (Self::Opponent, Ok(a), Ok(b)) => {
                alphanumeric_sort::compare_str(&a.opponent, &b.opponent)
            }
            (Self::Margin, Ok(a), Ok(b)) => a.margin().cmp(&b.margin()),
            (Self::Deaths, Ok(a), Ok(b)) => a.count(Kind::Death).cmp(&b.count(Kind::Death)),
            (Self::Freezes, Ok(a), Ok(b)) => a.count(Kind::Freeze).cmp(&b.count(Kind::Freeze)),
            (Self::Changed, Ok(a), Ok(b)) => a.changed.cmp(&b.changed),
            (_, a, b) => a.is_err().cmp(&b.is_err()),
        }
    }
}
