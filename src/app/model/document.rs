//! An open match, with what has been worked out about each side.

use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use crate::analysis::incidents::{self, Incident};
use crate::analysis::study::{Reproduction, Study};
use crate::analysis::what_if::changes::{changes_by_engine, Change};
use crate::arena::experiments::results_file::Results;
use crate::arena::open::{open_any, Opened};
use crate::game::cell::Cell;
use crate::game::league::League;
use crate::game::pac::{PacId, Player};
use crate::game::turn::Turn;
use crate::replay::match_file::Fork;
use crate::replay::read::open::open_file;
use crate::replay::samples::SAMPLES;
use crate::replay::Replay;
use crate::support::progress::Progress;

/// The file in the configuration folder that keeps a pasted or newly played match for the next run.
pub const UNSAVED_FILE: &str = "unsaved-match";

/// Where a match came from, and can be read again.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Source {
    /// By file name.
    Sample(String),
    /// `index` counts the matches in the file from 0.
    File { path: PathBuf, index: usize },
    /// By title.
    Unsaved(String),
}

pub struct Document {
    pub source: Source,
    pub replay: Arc<Replay>,
    /// How many matches its file holds.
    pub siblings: usize,
    home: Side,
    away: Option<Side>,
}

pub struct Side {
    pub study: StudyRef,
    pub reproduction: Reproduction,
    pub incidents: Vec<Incident>,
    pub engine_changes: Vec<Change>,
}

/// A shared study. Two are equal only if they are the same one, which makes it a cheap tag for results.
#[derive(Clone)]
pub struct StudyRef(Arc<Study>);

/// Where the user is in a match.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cursor {
    pub side: Player,
    pub turn: Turn,
    pub pac: Option<PacId>,
    /// The cell of "why not there?".
    pub probe: Option<Cell>,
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
                let name = path.file_name().unwrap_or_default().to_string_lossy();
                if *index == 0 {
                    name.into_owned()
                } else {
                    format!("{name} #{}", index + 1)
                }
            }
        }
    }
}

impl Document {
    pub fn load(source: Source, league: Option<League>, home: Option<&Path>) -> Result<Self> {
        let (replays, index) = match &source {
            Source::Sample(name) => {
                let sample = SAMPLES.iter().find(|sample| sample.file_name == name).unwrap_or(&SAMPLES[0]);
                (vec![sample.open()?], 0)
            }
            Source::File { path, index } => match open_any(path, league)? {
                Opened::Matches(replays) => (replays, *index),
                Opened::Results(results) => return Self::arena_game(&results, *index, source),
            },
            Source::Unsaved(_) => {
                (open_file(&home.context("there is no home folder")?.join(UNSAVED_FILE), league)?, 0)
            }
        };
        let siblings = replays.len();
        let missing = || format!("the file has no match {}; it holds {siblings}", index + 1);
        Ok(Self { siblings, ..Self::new(source, replays.into_iter().nth(index).with_context(missing)?) })
    }

    /// Plays one game of a result file again, to be seen by the player under test.
    fn arena_game(results: &Results, index: usize, source: Source) -> Result<Self> {
        let replay = results.rebuild(index + 1, &Progress::default())?.rebuild()?;
        let side = results.games().nth(index).map(|game| game.side).unwrap_or_default();
        Ok(Self { siblings: results.games().count(), ..Self::seen_by(side, source, replay) })
    }

    pub fn new(source: Source, replay: Replay) -> Self {
        Self::seen_by(replay.home_side(), source, replay)
    }

    /// A document that opens on the side `home`, which must have a view.
    pub fn seen_by(home: Player, source: Source, replay: Replay) -> Self {
        let replay = Arc::new(replay);
        let away = replay.views[home.opponent()].is_some().then(|| Side::new(&replay, home.opponent()));
        Self { source, home: Side::new(&replay, home), away, replay, siblings: 1 }
    }

    pub fn name(&self) -> String {
        self.source.name()
    }

    /// That player's side, or the only one that a log has.
    pub fn side(&self, player: Player) -> &Side {
        self.away.as_ref().filter(|away| away.study.side == player).unwrap_or(&self.home)
    }

    pub fn fork(&self) -> Option<&Fork> {
        self.replay.truth.as_ref()?.record.fork.as_ref()
    }

    /// A sample opens on its point of interest, a branch on its fork, and anything else at the start.
    pub fn opening_cursor(&self) -> Cursor {
        let sample = SAMPLES
            .iter()
            .find(|sample| matches!(&self.source, Source::Sample(name) if name == sample.file_name));
        let (side, turn) = match self.fork() {
            Some(fork) => (fork.player, fork.turn),
            None => (self.home.study.side, sample.map_or(Turn::FIRST, |sample| sample.turn)),
        };
        let pac = PacId::new(sample.map_or(0, |sample| sample.pac)).ok();
        self.fitted(Cursor { side, turn, pac, probe: None })
    }

    /// The nearest cursor that is inside this match.
    pub fn fitted(&self, cursor: Cursor) -> Cursor {
        let turn = cursor.turn.min(self.replay.last_turn());
        Cursor { side: self.side(cursor.side).study.side, turn, pac: cursor.pac, probe: None }
    }
}

impl Side {
    fn new(replay: &Arc<Replay>, player: Player) -> Self {
        let study = Study::new(replay.clone(), player);
        let (reproduction, incidents, engine_changes) =
            (study.reproduction(), incidents::find(&study), changes_by_engine(&study));
        Self { study: StudyRef(Arc::new(study)), reproduction, incidents, engine_changes }
    }
}

impl Deref for StudyRef {
    type Target = Study;

    fn deref(&self) -> &Study {
        &self.0
    }
}

impl PartialEq for StudyRef {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}
