//! What the user has gathered over many matches: recent files, the table of matches, experiments.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::Context;

use super::document::source::Source;
use super::experiments::Experiments;
use super::match_list::{Filter, MatchRow, ReadRows, SortRows, Table};
use super::reviews::{Losses, Ranking};
use super::shared::Shared;
use crate::analysis::what_if::engine::Values;
use crate::app::tasks::cache::{Answer, Cache};
use crate::app::tasks::run::Run;
use crate::game::league::League;

const MOST_RECENT_FILES: usize = 15;

pub struct Library {
    /// The newest is first.
    pub recent: Vec<PathBuf>,
    pub listed_files: Vec<PathBuf>,
    /// Counts the times that the listed files may have changed on disk.
    pub listing_revision: usize,
    pub filter: Filter,
    /// The row of the table that was last opened.
    pub open_row: Option<Source>,
    /// The league of replays that do not say.
    pub league: Option<League>,
    pub losses: Run<Losses, Ranking>,
    pub experiments: Experiments,
    pub cache: Cache,
}

impl Library {
    pub fn new(ctx: &Context, recent: Vec<PathBuf>, listed_files: Vec<PathBuf>) -> Self {
        Self {
            recent,
            listed_files,
            listing_revision: 0,
            filter: Filter::default(),
            open_row: None,
            league: None,
            losses: Run::new(ctx),
            experiments: Experiments::new(ctx),
            cache: Cache::new(ctx),
        }
    }

    pub fn add_recent(&mut self, path: &Path) {
        let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
        self.recent.retain(|other| *other != path);
        self.recent.insert(0, path);
        self.recent.truncate(MOST_RECENT_FILES);
    }

    pub fn list(&mut self, files: Vec<PathBuf>) {
        self.listed_files = files;
        self.listing_revision += 1;
        self.filter = Filter::default();
    }

    /// Brings the table up to date, with the moves that `weights` change in each match.
    pub fn read_table(&self, weights: &Values) -> Answer<Vec<MatchRow>> {
        let read = ReadRows {
            files: self.listed_files.clone(),
            league: self.league,
            revision: self.listing_revision,
            weights: weights.clone(),
        };
        let rows = self.cache.ask(read.clone());
        if let Some(rows) = rows.value.clone() {
            self.cache.ask(SortRows { read, rows: Shared(rows), filter: self.filter.clone() });
        }
        rows
    }

    /// The table as it was last read.
    pub fn table(&self) -> Option<Arc<Table>> {
        let (sorted, table) = self.cache.newest::<SortRows>()?;
        (sorted.read.files == self.listed_files).then_some(table)
    }

    pub fn is_busy(&self) -> bool {
        self.cache.is_busy() || self.losses.progress().is_some()
    }
}
