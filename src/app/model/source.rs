//! Where a match comes from, and how it is read from there.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::line::Line;
use super::match_tree::MatchTree;
use super::shared::Shared;
use crate::arena::open::{open_any, Opened};
use crate::game::league::League;
use crate::replay::samples::{Sample, SAMPLES};
use crate::support::progress::Progress;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Source {
    /// By file name.
    Sample(String),
    /// `index` counts the matches in the file from 0.
    File { path: PathBuf, index: usize },
    /// By title. It was pasted or played, and is in no file.
    Unsaved(String),
}

/// A file that has been read once, so that each of its matches opens without reading it again.
#[derive(Clone)]
pub struct OpenFile {
    pub path: PathBuf,
    contents: Shared<Opened>,
}

impl Source {
    pub fn file(path: &Path) -> Self {
        Self::File { path: std::path::absolute(path).unwrap_or_else(|_| path.to_owned()), index: 0 }
    }

    pub fn first_sample() -> Self {
        Self::Sample(SAMPLES[0].file_name.to_owned())
    }

    pub fn name(&self) -> String {
        match self {
            Self::Sample(name) | Self::Unsaved(name) => name.clone(),
            Self::File { path, index: 0 } => path.file_name().unwrap_or_default().display().to_string(),
            Self::File { path, index } => {
                format!("{} #{}", path.file_name().unwrap_or_default().display(), index + 1)
            }
        }
    }

    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::File { path, .. } => Some(path),
            Self::Sample(_) | Self::Unsaved(_) => None,
        }
    }

    pub fn sample(&self) -> Option<&'static Sample> {
        SAMPLES.iter().find(|sample| matches!(self, Self::Sample(name) if name == sample.file_name))
    }

    /// Reads the match. `known` is used instead of the disk if it is the same file.
    pub fn load(
        self,
        known: Option<OpenFile>,
        league: Option<League>,
        progress: &Progress,
    ) -> Result<MatchTree> {
        let Self::File { path, index } = &self else {
            let replay = self.sample().context("that match is no longer there")?.open()?;
            let home = replay.home_side();
            return Ok(MatchTree::new(self, Line::new(replay, home)));
        };
        let file = match known.filter(|known| known.path == *path) {
            Some(known) => known,
            None => OpenFile::open(path, league, progress)?,
        };
        progress.check()?;
        let line = file.line(*index, progress)?;
        Ok(MatchTree { file: Some(file), ..MatchTree::new(self, line) })
    }
}

/// Opens a file on the first of its matches that can be read.
pub fn load_first(path: &Path, league: Option<League>, progress: &Progress) -> Result<MatchTree> {
    let file = OpenFile::open(path, league, progress)?;
    let Opened::Matches(matches) = &*file.contents else {
        return Source::file(path).load(Some(file), league, progress);
    };
    let (index, replay) = matches.read_first(progress)?;
    let home = replay.home_side();
    let tree = MatchTree::new(Source::File { path: path.to_owned(), index }, Line::new(replay, home));
    Ok(MatchTree { file: Some(file), ..tree })
}

impl OpenFile {
    fn open(path: &Path, league: Option<League>, progress: &Progress) -> Result<Self> {
        Ok(Self { path: path.to_owned(), contents: Shared::new(open_any(path, league, progress)?) })
    }

    pub fn match_count(&self) -> usize {
        match &*self.contents {
            Opened::Matches(file) => file.match_count(),
            Opened::Results(results) => results.games().count(),
        }
    }

    /// An arena game is played again, and seen by the player under test.
    fn line(&self, index: usize, progress: &Progress) -> Result<Line> {
        let missing = || format!("the file has no match {}; it holds {}", index + 1, self.match_count());
        Ok(match &*self.contents {
            Opened::Matches(file) => {
                let replay = file.read(index, progress)?;
                let home = replay.home_side();
                Line::new(replay, home)
            }
            Opened::Results(results) => {
                let side = results.games().nth(index).with_context(missing)?.side;
                Line::new(results.rebuild(index + 1, progress)?.rebuild()?, side)
            }
        })
    }
}
