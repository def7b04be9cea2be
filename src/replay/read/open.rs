//! Opens a file or pasted text once, and reads each of its matches when it is asked for.

use std::path::{Path, PathBuf};

use anyhow::{ensure, Context, Result};

pub use super::index::ArenaResults;
use super::index::Index;
use crate::game::league::League;
use crate::replay::tree_file::TreeFile;
use crate::replay::{Problem, Replay};
use crate::support::progress::Progress;
use crate::support::text::{check_size, read_exact_text};

/// The error for a replay's address.
pub const SAVING_ADVICE: &str = "pacscope does not open addresses. For a game of your own, run \
    `pacscope site fetch NUMBER`, or use File > My losses on CodinGame. For any other, open the \
    replay in your browser, signed in, press F12, choose Network, and reload the page. Save the \
    response of the request findByGameId or findInformationById as a file, and open that file";

/// An open file of one or more matches. It keeps their text, and threads may share it.
pub struct ReplayFile {
    /// Pasted text has none.
    path: Option<PathBuf>,
    index: Index,
}

impl ReplayFile {
    /// `league` is for formats that do not store it.
    pub fn open(path: &Path, league: Option<League>, progress: &Progress) -> Result<Self> {
        ensure!(path.exists() || !is_replay_address(&path.to_string_lossy()), "{SAVING_ADVICE}");
        let failure = || format!("cannot open {}", path.display());
        let text = read_exact_text(path, progress).with_context(failure)?;
        let file = Self::from_text(text, league, progress).with_context(failure)?;
        Ok(Self { path: Some(path.to_owned()), ..file })
    }

    pub fn from_text(text: String, league: Option<League>, progress: &Progress) -> Result<Self> {
        check_size(text.len() as u64)?;
        ensure!(!is_replay_address(&text), "{SAVING_ADVICE}");
        Ok(Self { path: None, index: Index::new(text, league, progress)? })
    }

    /// At least 1. A damaged match counts, and keeps its number.
    pub fn match_count(&self) -> usize {
        self.index.match_count()
    }

    /// The match with its lines, notes and edits, if that is what the file holds. Its lines are the
    /// file's matches.
    pub fn tree(&self) -> Option<&TreeFile> {
        self.index.tree()
    }

    /// The match at `index`, counted from 0.
    pub fn read(&self, index: usize, progress: &Progress) -> Result<Replay> {
        let replay = self.index.read(index, progress);
        match &self.path {
            Some(path) => replay.with_context(|| format!("cannot open {}", path.display())),
            None => replay,
        }
    }

    /// The first match that can be read, with its index, and a problem for each one before it. With
    /// none, the first error.
    pub fn read_first(&self, progress: &Progress) -> Result<(usize, Replay)> {
        let mut skipped = Vec::new();
        for index in 0..self.match_count() {
            match self.index.read(index, progress) {
                Ok(mut replay) => {
                    replay.problems.extend(skipped);
                    return Ok((index, replay));
                }
                Err(error) => {
                    skipped.push(Problem::new(format!("another match is left out: {error:#}")))
                }
            }
        }
        Ok((0, self.read(0, progress)?))
    }
}

/// Every match of a text that has no damaged one.
#[cfg(test)]
pub fn open_text(text: &str, league: Option<League>) -> Result<Vec<Replay>> {
    let file = ReplayFile::from_text(text.to_owned(), league, &Progress::default())?;
    (0..file.match_count()).map(|index| file.read(index, &Progress::default())).collect()
}

/// Like [`open_text`], for a file.
#[cfg(test)]
pub fn open_file(path: &Path, league: Option<League>) -> Result<Vec<Replay>> {
    open_text(&read_exact_text(path, &Progress::default())?, league)
}

/// The files directly in `folder`, by name, without hidden ones.
pub fn files_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries =
        std::fs::read_dir(folder).with_context(|| format!("cannot list {}", folder.display()))?;
    let mut files = Vec::new();
    for entry in entries.flatten() {
        let is_hidden = entry.file_name().to_string_lossy().starts_with('.');
        if !is_hidden && entry.path().is_file() {
            files.push(entry.path());
        }
    }
    files.sort();
    Ok(files)
}

/// Each of `paths` that is a file, and the files in each that is a folder. There is at least one.
pub fn files_at(paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for path in paths {
        if path.is_dir() {
            files.extend(files_in(path)?);
        } else {
            files.push(path.clone());
        }
    }
    let first = paths.first().context("no file is named")?;
    ensure!(!files.is_empty(), "there are no files in {}", first.display());
    Ok(files)
}

fn is_replay_address(text: &str) -> bool {
    let mut words = text.split_whitespace();
    words.next().is_some_and(|word| word.contains("codingame.com/") && !word.starts_with('{'))
        && words.next().is_none()
}
