//! Bringing a match into the window: from a file, from a paste, or from the table of matches.

use std::path::{Path, PathBuf};

use anyhow::{ensure, Context, Result};

use super::Control;
use crate::analysis::what_if::engine::Values;
use crate::app::action::{Action, Job};
use crate::app::model::document::autosave::keep_text;
use crate::app::model::document::file_stamp::{FileChanges, FileStamp};
use crate::app::model::document::source::{load_first, Loaded, Source, Spot};
use crate::app::model::document::Storage;
use crate::app::model::open_match::OpenMatch;
use crate::app::model::opening::{Departure, Opening};
use crate::app::model::settings::Tab;
use crate::app::tasks::watch::Watch;
use crate::replay::read::open::{files_in, ReplayFile};
use crate::support::progress::Progress;
use crate::support::typed::typed_path;

impl Control {
    pub(super) fn storage(&self) -> Storage {
        Storage { config: self.config.clone(), league: self.state.library.league }
    }

    pub(super) fn open(&mut self, source: Source) {
        let storage = self.storage();
        self.jobs.replace(Job::Opening, move |progress| {
            let loaded = source.load(None, storage.league, progress)?;
            Ok(vec![opened(loaded, &storage, progress)?])
        });
    }

    pub(super) fn open_paths(&mut self, paths: Vec<PathBuf>) {
        self.close_dialog_keeping_note();
        let storage = self.storage();
        self.jobs.replace(Job::Opening, move |progress| open_paths(&paths, &storage, progress));
    }

    pub(super) fn open_pasted(&mut self, text: String) {
        let storage = self.storage();
        self.jobs.replace(Job::Opening, move |progress| {
            let as_path = typed_path(&text);
            if !text.trim().contains('\n') && as_path.exists() {
                return open_paths(&[as_path], &storage, progress);
            }
            open_text_kept(&storage, "pasted", "txt", &text, progress)
                .context("cannot open the pasted text")
        });
    }

    pub(super) fn open_listed(&mut self, source: Source, spot: Spot) {
        self.state.library.open_row = Some(source.clone());
        let known = self.state.open.document.file.clone();
        let storage = self.storage();
        self.jobs.replace(Job::Opening, move |progress| {
            let loaded = source.load(known, storage.league, progress)?;
            let opening = Opening::new(loaded, spot, None, &storage, progress)?;
            Ok(vec![Action::Opened(Box::new(opening))])
        });
    }

    /// Opens the row that is `step` places from the open one in the table, or else its first.
    pub(super) fn step_through_table(&mut self, step: isize) {
        let library = &self.state.library;
        let Some(table) = library.table() else { return };
        let place = match library.open_row.as_ref().and_then(|source| table.place_of(source)) {
            Some(here) => here.checked_add_signed(step),
            None => Some(0),
        };
        if let Some(row) = place.and_then(|place| table.row(place)) {
            self.open_listed(row.source.clone(), Spot::default());
        }
    }

    /// Reads the open file again. One reload runs at a time, and it never gets in the way of an
    /// Open.
    pub(super) fn reload_if_changed(&mut self) {
        if self.jobs.is_running(Job::Reloading) {
            return;
        }
        if !self.file_watch.as_mut().is_some_and(Watch::has_changed) {
            return;
        }
        let document = &self.state.open.document;
        let source = document.source.clone();
        let storage = self.storage();
        self.jobs.enqueue(Job::Reloading, Some(document.id), move |progress| {
            let loaded = source.load(None, storage.league, progress)?;
            let opening = Opening::new(loaded, Spot::default(), None, &storage, progress)?;
            Ok(vec![Action::Reloaded(Box::new(opening))])
        });
    }

    /// Opening the open match again keeps its lines, edits and undo steps.
    pub(super) fn receive_opened(&mut self, opening: Opening) {
        if !self.is_open_match(&opening) {
            return self.leave(Departure::Open(Box::new(opening)));
        }
        let cursor = opening.view.cursor();
        self.update_match(opening);
        self.state.open.view.take_side(cursor.side);
        self.jump_to(cursor.turn, cursor.pac);
    }

    pub(super) fn receive_reloaded(&mut self, opening: Opening) {
        self.state.library.listing_revision += 1;
        if self.is_open_match(&opening) {
            self.update_match(opening);
        } else {
            self.leave(Departure::Replaced(Box::new(opening)));
        }
    }

    /// Whether that is the open match, perhaps with more turns.
    fn is_open_match(&self, Opening { document, .. }: &Opening) -> bool {
        let open = &self.state.open.document;
        document.source == open.source && document.tree.original.continues(&open.tree.original)
    }

    fn update_match(&mut self, opening: Opening) {
        let OpenMatch { document, view, .. } = &mut self.state.open;
        document.update(opening.document);
        view.follow(&document.tree);
    }

    pub(super) fn replace_match(&mut self, Opening { document, view, weights }: Opening) {
        self.jobs.cancel(Job::Reloading);
        self.state.open = OpenMatch::new(&self.ctx, document, view);
        self.take_saved_weights(weights);
        self.introduce_match();
    }

    /// Lays the edits that were saved with the open match over the user's own.
    pub(super) fn take_saved_weights(&mut self, saved: Values) {
        let edits = self.state.setup.weights.of_mut(self.state.open.home_seat());
        *edits = edits.overlaid(&saved);
    }

    /// The user stays on the turn that they were looking at.
    pub(super) fn replace_match_in_place(&mut self, mut opening: Opening) {
        let cursor = self.state.open.cursor();
        opening.view.take_side(cursor.side);
        opening.view.go_to(cursor.turn);
        opening.view.select(cursor.pac);
        self.replace_match(opening);
    }

    /// Follows a match that has just been opened, and brings up what the drawer should say of it.
    pub(super) fn introduce_match(&mut self) {
        let state = &mut self.state;
        let has_problems = !state.open.replay().problems.is_empty();
        state.preferences.tab = match state.preferences.tab {
            tab @ Some(Tab::Matches | Tab::Recurring) => tab,
            _ if has_problems => Some(Tab::Problems),
            Some(Tab::Problems | Tab::Lines) => Some(Tab::Review),
            tab => tab,
        };
        for copy in std::mem::take(&mut state.open.document.set_aside) {
            self.announce_set_aside(&copy);
        }
        self.watch_open_file();

        let document = &self.state.open.document;
        let library = &mut self.state.library;
        library.open_row = Some(document.source.clone());
        let Some(path) = document.source.path().map(Path::to_owned) else { return };
        library.add_recent(&path);
        if document.shares_its_file() && !library.listed_files.contains(&path) {
            self.list(vec![path]);
        }
    }

    pub(super) fn list(&mut self, files: Vec<PathBuf>) {
        self.state.library.list(files);
        self.state.preferences.tab = Some(Tab::Matches);
    }

    pub(super) fn watch_open_file(&mut self) {
        let document = &self.state.open.document;
        self.file_watch = document.source.path().map(|path| {
            let stamp = match &document.file {
                Some(file) => file.stamp.clone(),
                None => FileStamp::of(path),
            };
            let mut changes = FileChanges::since(path.to_owned(), stamp);
            Watch::new(&self.ctx, move || changes.look())
        });
    }
}

fn opened(loaded: Loaded, storage: &Storage, progress: &Progress) -> Result<Action> {
    let opening = Opening::new(loaded, Spot::default(), None, storage, progress)?;
    Ok(Action::Opened(Box::new(opening)))
}

/// Opens the matches in `text` from a copy in the autosave folder. Text that is no match is not
/// kept.
pub fn open_text_kept(
    storage: &Storage,
    title: &str,
    extension: &str,
    text: &str,
    progress: &Progress,
) -> Result<Vec<Action>> {
    let file = ReplayFile::from_text(text.to_owned(), storage.league, progress)?;
    let (index, replay) = file.read_first(progress)?;
    let loaded = match keep_text(storage.config.as_deref(), title, extension, text) {
        Ok(path) => Source::File { path, index }.load(None, storage.league, progress)?,
        // The autosave of the open match tries again, and tells the user if it fails too.
        Err(_) => {
            Loaded { is_on_disk: false, ..Loaded::new(Source::Unsaved(title.to_owned()), replay) }
        }
    };
    Ok(vec![opened(loaded, storage, progress)?])
}

/// The files among `paths`, and those in the folders among them. There is at least one.
pub fn files_of(paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for path in paths {
        let path = std::path::absolute(path).context("the path is empty")?;
        if path.is_dir() {
            files.extend(files_in(&path)?);
        } else {
            files.push(path);
        }
    }
    ensure!(!files.is_empty(), "that folder has no files");
    Ok(files)
}

/// Opens the first file. Several go into the table of matches, even if the first cannot be read.
fn open_paths(paths: &[PathBuf], storage: &Storage, progress: &Progress) -> Result<Vec<Action>> {
    let files = files_of(paths)?;
    let first = load_first(&files[0], storage.league, progress)
        .and_then(|loaded| opened(loaded, storage, progress));
    let mut actions = Vec::new();
    if files.len() > 1 {
        actions.push(Action::List(files));
    }
    actions.push(first.unwrap_or_else(Action::Fail));
    Ok(actions)
}
