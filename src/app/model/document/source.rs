//! Where a match comes from, and how it is read from there.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::annotations::{Branch, LineId};
use super::file_stamp::FileStamp;
use super::line::Line;
use super::stored_line::StoredLine;
use super::tree::MatchTree;
use super::tree_file::read_tree;
use crate::analysis::what_if::engine::Values;
use crate::app::model::shared::Shared;
use crate::arena::experiments::game_result::GameResult;
use crate::arena::experiments::series::Series;
use crate::arena::open::{open_any, Opened};
use crate::bot::forced_move::Move;
use crate::game::league::League;
use crate::game::pac::{Pac, PacId, Player};
use crate::game::turn::Turn;
use crate::replay::samples::{Sample, SAMPLES};
use crate::replay::tree_file::TreeFile;
use crate::replay::Replay;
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

/// A match as its source has it.
pub struct Loaded {
    pub source: Source,
    pub file: Option<OpenFile>,
    pub tree: MatchTree,
    /// False for a match that could not be had again once it is closed.
    pub is_on_disk: bool,
    /// The weight edits that were saved with it.
    pub weights: Values,
    pub opens_on: Spot,
}

/// A place to open a match on. What it leaves out stays as it is.
#[derive(Clone, Copy, Debug, Default)]
pub struct Spot {
    /// The line's number, where 0 is the original.
    pub line: Option<usize>,
    pub side: Option<Player>,
    pub turn: Option<Turn>,
    pub pac: Option<PacId>,
}

/// A file that has been read once, so that each of its matches opens without reading it again.
#[derive(Clone)]
pub struct OpenFile {
    pub path: PathBuf,
    /// As it was just before it was read.
    pub stamp: Option<FileStamp>,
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
            Self::File { path, index } => {
                let name = path.file_name().unwrap_or_default().display();
                match index {
                    0 => name.to_string(),
                    _ => format!("{name} #{}", index + 1),
                }
            }
        }
    }

    /// The name without its extension.
    pub fn stem(&self) -> String {
        Path::new(&self.name()).with_extension("").display().to_string()
    }

    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::File { path, .. } => Some(path),
            Self::Sample(_) | Self::Unsaved(_) => None,
        }
    }

    pub fn sample(&self) -> Option<&'static Sample> {
        let Self::Sample(name) = self else { return None };
        SAMPLES.iter().find(|sample| sample.file_name == name)
    }

    /// Reads the match. `known` is used instead of the disk if it is the same file, unchanged or
    /// gone.
    pub fn load(
        self,
        known: Option<OpenFile>,
        league: Option<League>,
        progress: &Progress,
    ) -> Result<Loaded> {
        let Self::File { path, index } = &self else {
            let sample = self.sample().context("that match is no longer there")?;
            let mut loaded = Loaded::new(self, sample.open()?);
            loaded.opens_on.turn = Some(sample.turn);
            loaded.opens_on.pac = PacId::new(sample.pac).ok();
            return Ok(loaded);
        };
        let file = match known {
            Some(known) if known.path == *path && !known.has_changed() => known,
            _ => OpenFile::open(path, league, progress)?,
        };
        progress.check()?;
        file.read(*index, progress)
    }
}

impl Loaded {
    /// A saved branch opens on its fork.
    pub fn new(source: Source, replay: Replay) -> Self {
        Self::of_tree(source, MatchTree::new(Line::from_home_side(replay)))
    }

    fn of_tree(source: Source, tree: MatchTree) -> Self {
        let fork = tree.original.fork();
        let opens_on = Spot {
            side: fork.map(|fork| fork.player),
            turn: fork.map(|fork| fork.turn),
            ..Spot::default()
        };
        Self { source, file: None, tree, is_on_disk: true, weights: Values::default(), opens_on }
    }

    /// It opens on the fork of the line with the number `shown`, or else on an edited position.
    fn of_tree_file(
        source: Source,
        file: &TreeFile,
        shown: usize,
        progress: &Progress,
    ) -> Result<Self> {
        let mut loaded = Self::of_tree(source, read_tree(file, progress)?);
        loaded.weights = Values(file.weight_edits.clone());
        let annotations = &loaded.tree.annotations;
        if let Some(branch) = annotations.branch(LineId(shown)) {
            loaded.opens_on.line = Some(shown);
            loaded.opens_on.turn = Some(branch.fork_turn);
        } else if let Some(position) = &annotations.position {
            loaded.opens_on.line = Some(position.place.line.0);
            loaded.opens_on.side = Some(position.place.side);
            loaded.opens_on.turn = Some(position.place.turn);
        }
        Ok(loaded)
    }
}

impl Spot {
    /// This place, filled in from `other`.
    pub fn or(self, other: Self) -> Self {
        Self {
            line: self.line.or(other.line),
            side: self.side.or(other.side),
            turn: self.turn.or(other.turn),
            pac: self.pac.or(other.pac),
        }
    }
}

/// Opens a file on the first of its matches that can be read.
pub fn load_first(path: &Path, league: Option<League>, progress: &Progress) -> Result<Loaded> {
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
) -> Result<Loaded> {
    let original = Line::new(series.rebuild(game, progress)?.rebuild()?, game.side);
    let mut loaded = Loaded::of_tree(source, MatchTree::new(original));
    if game.is_flipped() {
        let replay = series.rebuild_baseline(game, progress)?.rebuild()?;
        let line = StoredLine::new(loaded.tree.handle(LineId::ORIGINAL), &replay)?;
        let turn = game.parts_on.unwrap_or(line.fork_turn);
        loaded.opens_on.turn = Some(turn);
        loaded.opens_on.pac =
            first_pac_to_differ([&loaded.tree.original.replay, &replay], game.side, turn);
        let [name, baseline_name] = match series.player.assistance() {
            Some(_) => ["With champion's help", "The bot alone"],
            None => ["With the change", "Without the change"],
        };
        let branch = Branch::new(LineId::ORIGINAL, baseline_name.into(), Values::default(), line);
        loaded.tree.original_name = name;
        loaded.tree.annotations.add_branch(branch);
    }
    Ok(loaded)
}

/// The first pac of `side` that makes another move on `turn` in one replay than in the other.
fn first_pac_to_differ(replays: [&Replay; 2], side: Player, turn: Turn) -> Option<PacId> {
    let [ours, theirs] = replays.map(|replay| replay.view_turn(side, turn)?.orders);
    let (ours, theirs) = ours.zip(theirs)?;
    let maze = &replays[0].maze;
    let mut pacs = replays[0].observation(side, turn)?.my_pacs();
    let differs =
        |pac: &Pac| Move::of(maze, pac, ours[pac.id]) != Move::of(maze, pac, theirs[pac.id]);
    pacs.find(differs).map(|pac| pac.id)
}

impl OpenFile {
    fn open(path: &Path, league: Option<League>, progress: &Progress) -> Result<Self> {
        let stamp = FileStamp::of(path);
        let contents = Shared::new(open_any(path, league, progress)?);
        Ok(Self { path: path.to_owned(), stamp, contents })
    }

    /// A match with lines counts as one.
    pub fn match_count(&self) -> usize {
        match &*self.contents {
            Opened::Matches(file) if file.tree().is_some() => 1,
            Opened::Matches(file) => file.match_count(),
            Opened::Results(results) => results.games().count(),
        }
    }

    /// Whether the file on disk is no longer the one that was read.
    pub fn has_changed(&self) -> bool {
        let now = FileStamp::of(&self.path);
        now.is_some() && now != self.stamp
    }

    fn read(self, index: usize, progress: &Progress) -> Result<Loaded> {
        let source = Source::File { path: self.path.clone(), index };
        let loaded = match &*self.contents {
            Opened::Matches(file) => match file.tree() {
                // Every line of a tree belongs to the same match.
                Some(tree) => {
                    Loaded::of_tree_file(Source::file(&self.path), tree, index, progress)?
                }
                None => Loaded::new(source, file.read(index, progress)?),
            },
            Opened::Results(results) => {
                load_game(source, &results.header.series, results.game(index + 1)?, progress)?
            }
        };
        Ok(Loaded { file: Some(self), ..loaded })
    }
}
