//! Bringing a match into the window: from a file, from a paste, or from the table of matches.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::autosave::autosave;
use super::watch::Watch;
use super::Control;
use crate::app::action::{Action, Job};
use crate::app::model::line::Line;
use crate::app::model::match_list::{Listing, Origin, Query};
use crate::app::model::match_tree::{Cursor, MatchTree};
use crate::app::model::settings::Tab;
use crate::app::model::source::{load_first, Source};
use crate::game::league::League;
use crate::replay::read::open::{files_in, ReplayFile};
use crate::support::progress::Progress;
use crate::support::typed::typed_path;

const RECENT_FILES: usize = 15;

impl Control {
    pub(super) fn open(&mut self, source: Source) {
        let league = self.state.league;
        self.jobs.replace(Job::Opening, move |progress| {
            Ok(vec![opened(source.load(None, league, progress)?)])
        });
    }

    pub(super) fn open_paths(&mut self, paths: Vec<PathBuf>) {
        let league = self.state.league;
        self.jobs.replace(Job::Opening, move |progress| open_paths(&paths, league, progress));
    }

    pub(super) fn open_pasted(&mut self, text: String) {
        let (league, config) = (self.state.league, self.config.clone());
        self.jobs.replace(Job::Opening, move |progress| {
            let as_path = typed_path(&text);
            if !text.trim().contains('\n') && as_path.exists() {
                return open_paths(&[as_path], league, progress);
            }
            open_text_kept(config.as_deref(), "pasted", "txt", &text, league, progress)
                .context("cannot open the pasted text")
        });
    }

    /// Opens a row of the table, and `then` goes on.
    pub(super) fn open_listed(&mut self, origin: Origin, then: Vec<Action>) {
        self.state.listed_match = Some(origin.clone());
        let (known, league) = (self.state.tree.file.clone(), self.state.league);
        self.jobs.replace(Job::Opening, move |progress| {
            Ok([opened(origin.load(known, league, progress)?)].into_iter().chain(then).collect())
        });
    }

    /// Opens the row that is `step` places from the open one in the table, or else its first.
    pub(super) fn step_through_table(&mut self, step: isize) {
        let Some(table) = self.state.match_table() else { return };
        let here = self.state.listed_match.as_ref().and_then(|origin| table.place_of(origin));
        let row = here
            .map_or(Some(0), |here| here.checked_add_signed(step))
            .and_then(|place| table.row(place));
        if let Some(row) = row {
            self.open_listed(row.origin.clone(), Vec::new());
        }
    }

    /// Reads the open file again. One reload runs at a time, and it never gets in the way of an
    /// Open.
    pub(super) fn reload_if_changed(&mut self) {
        if self.jobs.is_running(Job::Reloading)
            || !self.watch.as_mut().is_some_and(Watch::has_changed)
        {
            return;
        }
        let (source, league) = (self.state.tree.source.clone(), self.state.league);
        self.jobs.enqueue(Job::Reloading, Some(self.state.match_id), move |progress| {
            Ok(vec![Action::Reloaded(Box::new(source.load(None, league, progress)?))])
        });
    }

    pub(super) fn receive(&mut self, tree: MatchTree) {
        self.replace_match(tree);
        self.introduce_match();
    }

    /// Brings up whatever the drawer should show about a match that has just been opened.
    pub(super) fn introduce_match(&mut self) {
        let state = &mut self.state;
        if let Some(saved) = state.tree.saved_edits.take() {
            state.edits.take_over(saved);
        }
        state.preferences.tab = match (state.preferences.tab, state.replay().problems.is_empty()) {
            (Some(Tab::Problems | Tab::Lines), true) => Some(Tab::Review),
            (tab @ Some(Tab::Matches | Tab::Recurring), _) | (tab, true) => tab,
            (_, false) => Some(Tab::Problems),
        };
        if let Listing::Files(_) = state.listing {
            state.listed_match = Some(Origin::Source(state.tree.source.clone()));
        }
        self.watch_open_file();
        let Some(path) = self.state.tree.source.path().map(Path::to_owned) else { return };
        self.add_recent(&path);
        let is_listed =
            matches!(&self.state.listing, Listing::Files(files) if files.contains(&path));
        if !is_listed && self.shares_its_file() {
            self.list(Listing::Files(vec![path]));
        }
    }

    /// A match that has only grown keeps its lines, edits and undo steps. The user stays where they
    /// were.
    pub(super) fn receive_reloaded(&mut self, tree: MatchTree) {
        let cursor = self.state.cursor;
        if tree.original.continues(&self.state.tree.original) {
            (self.state.tree.original, self.state.tree.file) = (tree.original, tree.file);
        } else {
            self.replace_match(tree);
        }
        self.state.listing_revision += 1;
        self.state.cursor =
            Cursor { probe: self.state.cursor.probe, ..self.state.tree.fitted(cursor) };
    }

    fn replace_match(&mut self, tree: MatchTree) {
        self.autosave_if_changed();
        self.jobs.cancel(Job::Reloading);
        self.saved_annotations.clone_from(&tree.annotations);
        self.state.replace_match(tree);
    }

    pub(super) fn list(&mut self, listing: Listing) {
        let state = &mut self.state;
        state.listing_revision += 1;
        state.listing = listing;
        state.match_query = Query::default();
        state.preferences.tab = Some(Tab::Matches);
    }

    pub(super) fn watch_open_file(&mut self) {
        self.watch = self.state.tree.source.path().and_then(|path| Watch::new(&self.ctx, path));
    }

    pub(super) fn add_recent(&mut self, path: &Path) {
        let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
        self.state.recent.retain(|other| *other != path);
        self.state.recent.insert(0, path);
        self.state.recent.truncate(RECENT_FILES);
    }
}

fn opened(tree: MatchTree) -> Action {
    Action::Opened(Box::new(tree))
}

/// Opens the matches in `text` from a copy in the autosave folder. Text that is no match is not
/// kept.
pub fn open_text_kept(
    config: Option<&Path>,
    title: &str,
    extension: &str,
    text: &str,
    league: Option<League>,
    progress: &Progress,
) -> Result<Vec<Action>> {
    let (index, replay) =
        ReplayFile::from_text(text.to_owned(), league, progress)?.read_first(progress)?;
    Ok(match autosave(config, title, extension, text) {
        Ok(path) => vec![opened(Source::File { path, index }.load(None, league, progress)?)],
        Err(error) => {
            let tree =
                MatchTree::new(Source::Unsaved(title.to_owned()), Line::from_home_side(replay));
            vec![
                opened(tree),
                Action::Fail(
                    error.context("this match has no copy on disk, so save it to keep it"),
                ),
            ]
        }
    })
}

/// The files among `paths`, and those in the folders among them. There is at least one.
pub fn files_of(paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for path in paths {
        let path = std::path::absolute(path).context("the path is empty")?;
        files.extend(if path.is_dir() { files_in(&path)? } else { vec![path] });
    }
    anyhow::ensure!(!files.is_empty(), "that folder has no files");
    Ok(files)
}

/// Opens the first file. Several go into the table of matches, even if the first cannot be read.
fn open_paths(
    paths: &[PathBuf],
    league: Option<League>,
    progress: &Progress,
) -> Result<Vec<Action>> {
    let files = files_of(paths)?;
    let first = load_first(&files[0], league, progress).map_or_else(Action::Fail, opened);
    let listing = (files.len() > 1).then(|| Action::List(Listing::Files(files)));
    Ok(listing.into_iter().chain([first]).collect())
}
