//! The table of matches: its rows, and their order under the user's filters. Both are worked out as
//! tasks.

use std::cmp::Ordering;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;

use super::match_tree::MatchTree;
use super::shared::Shared;
use super::source::{load_game, OpenFile, Source};
use crate::analysis::incidents::Kind;
use crate::analysis::study::Study;
use crate::analysis::summary::Summary;
use crate::analysis::what_if::engine::Values;
use crate::app::tasks::task::Reporter;
use crate::arena::experiments::ab_test::AbTestReport;
use crate::arena::experiments::game_result::GameResult;
use crate::arena::experiments::series::Series;
use crate::arena::experiments::workers::Workers;
use crate::arena::open::{open_any, Opened};
use crate::game::league::League;
use crate::game::turn::Turn;
use crate::replay::Replay;
use crate::support::progress::Progress;

/// What the table lists.
#[derive(Clone, PartialEq)]
pub enum Listing {
    Files(Vec<PathBuf>),
    TestGames(Shared<AbTestReport>),
}

#[derive(Clone, PartialEq)]
pub struct RowsKey {
    pub listing: Listing,
    pub league: Option<League>,
    /// Counts the times that the files may have changed on disk.
    pub revision: usize,
    pub weights: Values,
}

#[derive(Clone)]
pub struct MatchRow {
    pub name: String,
    pub origin: Origin,
    /// Or why the match could not be read.
    pub summary: Result<Summary, String>,
}

/// How the match of a row is opened.
#[derive(Clone, PartialEq)]
pub enum Origin {
    Source(Source),
    Game(Arc<Series>, Box<GameResult>),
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
pub struct Query {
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
    /// What there is to filter by.
    pub opponents: BTreeSet<String>,
    pub incidents: BTreeSet<Kind>,
    /// Of all rows, filtered or not.
    pub wins: usize,
    pub losses: usize,
    pub flipped: usize,
}

/// Files are read one at a time, so that a large folder needs little memory.
pub fn read_rows(
    key: &RowsKey,
    reporter: &mut Reporter<Shared<Vec<MatchRow>>>,
) -> Result<Shared<Vec<MatchRow>>> {
    let files = match &key.listing {
        Listing::Files(files) => files,
        Listing::TestGames(report) => {
            let games = report
                .games_with_baselines(&Workers::beside_window([], reporter.progress.clone()))?;
            return Ok(Shared::new(
                games.iter().map(|game| game_row(&report.series, game)).collect(),
            ));
        }
    };
    let mut rows = Vec::new();
    for (done, path) in files.iter().enumerate() {
        reporter.progress.set(done, files.len());
        let summaries =
            summaries_in(path, key, &reporter.progress).unwrap_or_else(|error| vec![Err(error)]);
        reporter.progress.check()?;
        for (index, summary) in summaries.into_iter().enumerate() {
            let source = Source::File { path: path.clone(), index };
            let summary = summary.map_err(|error| error.root_cause().to_string());
            rows.push(MatchRow { name: source.name(), origin: Origin::Source(source), summary });
        }
        reporter.offer(|| Shared::new(rows.clone()));
    }
    Ok(Shared::new(rows))
}

fn summaries_in(path: &Path, key: &RowsKey, progress: &Progress) -> Result<Vec<Result<Summary>>> {
    let summary = |replay: Replay| {
        let side = replay.home_side();
        let study = Study::new(Arc::new(replay), side);
        let edited = (!key.weights.0.is_empty() && study.is_ours()).then(|| {
            Values::from(study.weights_at(Turn::FIRST)).overlaid(&key.weights).to_weights()
        });
        // The caller's progress counts files, not this match's turns.
        Summary::new(&study, edited.as_ref(), &Progress::default())
    };
    Ok(match open_any(path, key.league, progress)? {
        Opened::Matches(file) => {
            (0..file.match_count()).map(|index| summary(file.read(index, progress)?)).collect()
        }
        Opened::Results(results) => {
            results.games().map(|game| Ok(game_summary(&results.header.series, game))).collect()
        }
    })
}

fn game_row(series: &Arc<Series>, game: &GameResult) -> MatchRow {
    MatchRow {
        name: game_title(game),
        origin: Origin::Game(series.clone(), Box::new(game.clone())),
        summary: Ok(game_summary(series, game)),
    }
}

fn game_title(game: &GameResult) -> String {
    format!("seed {} as player {}", game.seed, game.side.index())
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

impl Origin {
    /// Reads the match, or plays it again. `known` is used instead of the disk if it is the same
    /// file.
    pub fn load(
        self,
        known: Option<OpenFile>,
        league: Option<League>,
        progress: &Progress,
    ) -> Result<MatchTree> {
        match self {
            Self::Source(source) => source.load(known, league, progress),
            Self::Game(series, game) => {
                load_game(Source::Unsaved(game_title(&game)), &series, &game, progress)
            }
        }
    }
}

impl Table {
    pub fn new(rows: &Shared<Vec<MatchRow>>, query: &Query) -> Self {
        let mut order: Vec<usize> =
            (0..rows.len()).filter(|&index| query.keeps(&rows[index])).collect();
        order.sort_by(|&a, &b| query.column.compare(&rows[a], &rows[b]));
        if query.is_descending {
            order.reverse();
        }
        let summaries = || rows.iter().flat_map(|row| &row.summary);
        Self {
            rows: rows.clone(),
            order,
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
        let is_lost =
            |row: &&MatchRow| row.summary.as_ref().is_ok_and(|summary| summary.margin() < 0);
        self.order.iter().map(|&index| &self.rows[index]).filter(is_lost)
    }

    pub fn place_of(&self, origin: &Origin) -> Option<usize> {
        self.order.iter().position(|&index| self.rows[index].origin == *origin)
    }
}

impl Query {
    fn keeps(&self, row: &MatchRow) -> bool {
        let summary = row.summary.as_ref().ok();
        self.result
            .is_none_or(|result| summary.is_some_and(|summary| summary.margin().cmp(&0) == result))
            && self
                .opponent
                .as_ref()
                .is_none_or(|name| summary.is_some_and(|summary| summary.opponent == *name))
            && (!self.only_flipped || summary.is_some_and(|summary| summary.is_flipped))
            && self
                .incident
                .is_none_or(|kind| summary.is_some_and(|summary| summary.count(kind) > 0))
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
