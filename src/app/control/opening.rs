//! Bringing a match into the window: from a file, from a paste, or by playing it.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::watch::Watch;
use super::Control;
use crate::app::action::{Action, Arrival};
use crate::app::model::dialog::typed_path;
use crate::app::model::document::{Cursor, Document, Source, UNSAVED_FILE};
use crate::app::model::settings::Tab;
use crate::app::model::Line;
use crate::game::pac::Player;
use crate::replay::read::open::{files_in, open_text};
use crate::replay::Replay;
use crate::support::progress::Progress;
use crate::support::save::{save, Existing};

const OPENING: &str = "Opening";
/// The newest branch is kept under this name in the configuration folder, so that a stray click cannot lose it.
pub const LAST_BRANCH_FILE: &str = "last-branch.json";
const RECENT_FILES: usize = 10;

impl Control {
    pub(super) fn open(&mut self, source: Source) {
        self.load(source, Arrival::New);
    }

    pub(super) fn reload(&mut self) {
        self.load(self.state.original.source.clone(), Arrival::Reloaded);
    }

    fn load(&mut self, source: Source, arrival: Arrival) {
        let (league, home) = (self.state.league, self.home.clone());
        self.tasks.start(&self.ctx, OPENING, move |_| {
            Ok(Action::Opened(Box::new(Document::load(source, league, home.as_deref())?), arrival))
        });
    }

    pub(super) fn open_paths(&mut self, paths: &[PathBuf]) -> Result<()> {
        let first = self.list_paths(paths)?;
        self.open(first);
        Ok(())
    }

    /// Puts several files, or a folder's, into the table of matches. Gives the one to open first.
    pub(super) fn list_paths(&mut self, paths: &[PathBuf]) -> Result<Source> {
        let mut files = Vec::new();
        for path in paths {
            let path = std::path::absolute(path).context("the path is empty")?;
            files.extend(if path.is_dir() { files_in(&path)? } else { vec![path] });
        }
        let first = Source::file(files.first().context("that folder has no files")?);
        if files.len() > 1 {
            self.show_match_list(files);
        }
        Ok(first)
    }

    fn show_match_list(&mut self, files: Vec<PathBuf>) {
        self.state.match_list_revision += 1;
        (self.state.match_list, self.state.preferences.tab) = (files, Some(Tab::Matches));
    }

    pub(super) fn open_pasted(&mut self, text: String) -> Result<()> {
        let as_path = typed_path(&text);
        if !text.trim().contains('\n') && as_path.exists() {
            return self.open_paths(&[as_path]);
        }
        let (league, copy) = (self.state.league, self.home_file(UNSAVED_FILE).ok());
        self.tasks.start(&self.ctx, OPENING, move |_| {
            let mut replays = open_text(&text, league).context("cannot open the pasted text")?;
            let is_kept = copy.as_ref().is_some_and(|copy| save(copy, &text, Existing::Replace).is_ok());
            // As a file, text with several matches can offer each.
            Ok(match copy.filter(|_| is_kept && replays.len() > 1) {
                Some(copy) => Action::Open(Source::file(&copy)),
                None => Action::Opened(
                    Box::new(Document::new(Source::Unsaved("pasted".to_owned()), replays.remove(0))),
                    Arrival::New,
                ),
            })
        });
        Ok(())
    }

    /// Opens the match that `play` gives, on `side` if that matters, and keeps a copy for the next run.
    pub(super) fn open_played(
        &mut self,
        title: String,
        side: Option<Player>,
        play: impl FnOnce(&Progress) -> Result<Replay> + Send + 'static,
    ) {
        let copy = self.home_file(UNSAVED_FILE).ok();
        self.tasks.start(&self.ctx, "Playing", move |progress| {
            let replay = play(progress)?;
            if let Some(copy) = copy {
                save(&copy, replay.to_file_text()?, Existing::Replace)?;
            }
            let home = side.unwrap_or_else(|| replay.home_side());
            Ok(Action::Opened(
                Box::new(Document::seen_by(home, Source::Unsaved(title), replay)),
                Arrival::New,
            ))
        });
    }

    pub(super) fn receive(&mut self, document: Document, arrival: Arrival) {
        let state = &mut self.state;
        (state.playback, state.hovered) = (None, None);
        match arrival {
            Arrival::Branch => {
                state.cursor = Cursor { pac: state.cursor.pac, ..document.opening_cursor() };
                (state.branch, state.line) = (Some(document), Line::Branch);
                if let Ok(copy) = self.home_file(LAST_BRANCH_FILE) {
                    self.add_recent(&copy);
                }
            }
            Arrival::Reloaded => {
                state.branch.take_if(|branch| branch.replay.maze != document.replay.maze);
                state.match_list_revision += 1;
                let cursor = document.fitted(state.cursor);
                state.replace_original(document, cursor);
            }
            Arrival::New => {
                let cursor = document.opening_cursor();
                state.replace_original(document, cursor);
                state.branch = None;
                state.fit_requests += 1;
                self.introduce_original();
            }
        }
    }

    /// Brings up whatever the drawer should show about a match that has just been opened.
    fn introduce_original(&mut self) {
        let state = &mut self.state;
        state.preferences.tab = match (state.preferences.tab, state.original.replay.problems.is_empty()) {
            (Some(Tab::Problems), true) => Some(Tab::Incidents),
            (tab @ Some(Tab::Matches), _) | (tab, true) => tab,
            (_, false) => Some(Tab::Problems),
        };
        self.watch_open_file();
        if let Some(path) = self.state.open_path().cloned() {
            self.add_recent(&path);
            if self.state.original.siblings > 1 && !self.state.match_list.contains(&path) {
                self.show_match_list(vec![path]);
            }
        }
    }

    pub(super) fn watch_open_file(&mut self) {
        self.watch = self.state.open_path().and_then(|path| Watch::new(&self.ctx, path));
    }

    pub(super) fn add_recent(&mut self, path: &Path) {
        let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
        self.state.recent.retain(|other| *other != path);
        self.state.recent.insert(0, path);
        self.state.recent.truncate(RECENT_FILES);
    }
}
