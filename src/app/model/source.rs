//! Where a match comes from, and how it is read from there.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::line::Line;
use super::match_tree::{Branch, LineId, MatchTree};
use super::shared::Shared;
use super::tree_file::read_tree;
use crate::analysis::what_if::engine::Values;
use crate::arena::experiments::game_result::GameResult;
use crate::arena::experiments::series::Series;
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
            Self::File { path, index: 0 } => {
                path.file_name().unwrap_or_default().display().to_string()
            }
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
            return Ok(MatchTree::new(self, Line::from_home_side(replay)));
        };
        let file = match known.filter(|known| known.path == *path) {
            Some(known) => known,
            None => OpenFile::open(path, league, progress)?,
        };
        progress.check()?;
        file.read(*index, progress)
    }
}

/// Opens a file on the first of its matches that can be read.
pub fn load_first(path: &Path, league: Option<League>, progress: &Progress) -> Result<MatchTree> {
    let file = OpenFile::open(path, league, progress)?;
    let index = match &*file.contents {
        _ if file.match_count() == 1 => 0,
        Opened::Matches(matches) => matches.read_first(progress)?.0,
        Opened::Results(results) => results.first_replay(progress)?.0 - 1,
    };
    file.read(index, progress)
}

/// Plays an arena game again. One whose result is not the baseline's has that game as a line, and
/// opens where they part.
pub fn load_game(
    source: Source,
    series: &Series,
    game: &GameResult,
    progress: &Progress,
) -> Result<MatchTree> {
    let mut tree =
        MatchTree::new(source, Line::new(series.rebuild(game, progress)?.rebuild()?, game.side));
    if game.is_flipped() {
        let line = Line::new(series.rebuild_baseline(game, progress)?.rebuild()?, game.side);
        let branch = Branch::new(
            &tree.original,
            LineId::ORIGINAL,
            "baseline".to_owned(),
            Values::default(),
            line,
        );
        tree.opens_on = Some((LineId::ORIGINAL, game.parts_on.unwrap_or(branch.fork_turn)));
        tree.annotations.branches.push(Branch { id: tree.unused_id(), ..branch });
    }
    Ok(tree)
}

impl OpenFile {
    fn open(path: &Path, league: Option<League>, progress: &Progress) -> Result<Self> {
        Ok(Self { path: path.to_owned(), contents: Shared::new(open_any(path, league, progress)?) })
    }

    /// A match with lines counts as one.
    pub fn match_count(&self) -> usize {
        match &*self.contents {
            Opened::Matches(file) => file.tree().map_or(file.match_count(), |_| 1),
            Opened::Results(results) => results.games().count(),
        }
    }

    fn read(self, index: usize, progress: &Progress) -> Result<MatchTree> {
        let source = Source::File { path: self.path.clone(), index };
        let tree = match &*self.contents {
            Opened::Matches(file) => match file.tree() {
                Some(tree) => read_tree(tree, source, index, progress)?,
                None => MatchTree::new(source, Line::from_home_side(file.read(index, progress)?)),
            },
            Opened::Results(results) => {
                load_game(source, &results.header.series, results.game(index + 1)?, progress)?
            }
        };
        Ok(MatchTree { file: Some(self), ..tree })
    }
}
