//! A match with all its lines, notes and edits, which is saved as one file.
//!
//! Lines are numbered from 0, which is the original. Each is rebuilt only when it is asked for.

use std::collections::BTreeMap;
use std::iter::successors;

use anyhow::{bail, ensure, Context, Result};
use serde::{Deserialize, Serialize};

use super::json::{turn_per_line, JsonFile};
use super::match_file::{Fork, Match, Reply, Start, MAX_MATCH_BYTES};
use super::position_edit::TurnEdits;
use super::Replay;
use crate::game::league::League;
use crate::game::pac::{PerPlayer, Player};
use crate::game::turn::Turn;

/// With the original. More lines of 200 turns would pass the limit on a document's values.
const MAX_LINES: usize = 400;

/// Weights' values by name.
pub type WeightValues = BTreeMap<String, f64>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TreeFile {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) owner: Option<Player>,
    original: Original,
    #[serde(default)]
    lines: Vec<Line>,
    #[serde(default)]
    pub notes: Vec<Note>,
    /// The weights that the user has set and not yet played with.
    #[serde(default)]
    pub weight_edits: WeightValues,
    #[serde(default)]
    pub position_edits: Vec<PositionEdits>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Original {
    Match(Box<Match>),
    /// The text of a log or a paste that has no truth.
    Log(String),
}

/// A match that was played on from another.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Line {
    pub name: String,
    /// The number of an earlier line.
    pub parent: usize,
    /// The values that it was played with.
    pub weights: WeightValues,
    /// Present if its parent is a log on that turn, and so has another start or none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    own_start: Option<(Start, League)>,
    names: PerPlayer<String>,
    fork: Option<Fork>,
    edits: Vec<TurnEdits>,
    /// How many turns it has in common with its parent, which are not stored again.
    shared_turns: usize,
    turns: Vec<PerPlayer<Reply>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Note {
    pub line: usize,
    pub turn: Turn,
    pub text: String,
}

/// Edits to a position that have not been played.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PositionEdits {
    pub line: usize,
    #[serde(flatten)]
    pub edits: TurnEdits,
}

impl Line {
    /// `None` if neither it nor its parent has a start.
    fn record_after(&self, parent: Option<Match>) -> Option<Match> {
        let mut record = match self.own_start.clone() {
            Some((start, league)) => Match::new(start, league, PerPlayer::default()),
            None => parent?,
        };
        record.turns.truncate(self.shared_turns);
        record.turns.extend_from_slice(&self.turns);
        Some(Match {
            names: self.names.clone(),
            fork: self.fork.clone(),
            edits: self.edits.clone(),
            unfinished: None,
            ..record
        })
    }
}

impl JsonFile for TreeFile {
    const KIND: &'static str = "tree";
    const VERSION: u32 = 1;
}

impl TreeFile {
    pub fn new(original: &Replay) -> Result<Self> {
        let stored = match &original.truth {
            Some(truth) => Original::Match(Box::new(truth.record.clone())),
            None => Original::Log(original.to_file_text()?),
        };
        Ok(Self {
            owner: original.owner,
            original: stored,
            lines: Vec::new(),
            notes: Vec::new(),
            weight_edits: WeightValues::new(),
            position_edits: Vec::new(),
        })
    }

    /// Reads a file's JSON, and checks that its parts fit together.
    pub fn read(json: &str) -> Result<Self> {
        let tree = Self::from_plain_json(json)?;
        tree.check().context("this tree file is damaged")?;
        Ok(tree)
    }

    /// The text to save. With nothing but the original, that is a plain match file or log.
    pub fn to_file_text(&self) -> Result<String> {
        self.check()?;
        let is_plain = self.lines.is_empty()
            && self.notes.is_empty()
            && self.weight_edits.is_empty()
            && self.position_edits.is_empty();
        let text = match &self.original {
            Original::Match(record) if is_plain => return record.to_json(),
            Original::Log(text) if is_plain => return Ok(text.clone()),
            _ => turn_per_line(&self.stamped())?,
        };
        let limit = MAX_MATCH_BYTES >> 20;
        ensure!(
            text.len() <= MAX_MATCH_BYTES,
            "the lines take more than {limit} MiB, and would not open again"
        );
        Ok(text)
    }

    /// Lines 1 and up, in order.
    pub fn lines(&self) -> &[Line] {
        &self.lines
    }

    /// Adds `record`, which was played on from the line `parent`, and gives its number.
    pub fn add_line(
        &mut self,
        name: String,
        parent: usize,
        record: &Match,
        weights: WeightValues,
    ) -> Result<usize> {
        let before = self.record(parent).ok();
        let before = before.filter(|it| it.start == record.start && it.league == record.league);
        let fits = before.is_some() || record.drawn_start().is_some();
        ensure!(fits, "`{name}` is a line of another match");
        let shared_turns = before.as_ref().map_or(0, |before| before.turns_in_common(record));
        self.lines.push(Line {
            name,
            parent,
            weights,
            own_start: before.is_none().then(|| (record.start.clone(), record.league)),
            names: record.names.clone(),
            fork: record.fork.clone(),
            edits: record.edits.clone(),
            shared_turns,
            turns: record.turns[shared_turns..].to_vec(),
        });
        Ok(self.lines.len())
    }

    /// The text of the original, if that is a log or a paste with no truth.
    pub(super) fn original_log(&self) -> Option<&str> {
        match &self.original {
            Original::Log(text) => Some(text),
            Original::Match(_) => None,
        }
    }

    pub(super) fn record(&self, number: usize) -> Result<Match> {
        ensure!(number <= self.lines.len(), "there is no line {number}");
        let line = |number: usize| self.lines.get(number.checked_sub(1)?);
        let ancestry: Vec<&Line> = successors(line(number), |child| line(child.parent)).collect();
        let mut record = match &self.original {
            Original::Match(original) => Some(Match::clone(original)),
            Original::Log(_) => None,
        };
        for line in ancestry.into_iter().rev() {
            record = line.record_after(record);
        }
        record.context("a line of a log has no start")
    }

    fn check(&self) -> Result<()> {
        ensure!(self.lines.len() < MAX_LINES, "a file keeps at most {MAX_LINES} lines");
        let mut lengths = match &self.original {
            Original::Match(record) => vec![record.turns.len()],
            Original::Log(_) => vec![0],
        };
        for Line { name, parent, shared_turns, turns, .. } in &self.lines {
            let length = lengths
                .get(*parent)
                .with_context(|| format!("the parent of `{name}` is no earlier match"))?;
            ensure!(shared_turns <= length, "`{name}` shares more turns than its parent has");
            lengths.push(shared_turns + turns.len());
        }
        let noted = self.notes.iter().map(|note| note.line);
        let mut named = noted.chain(self.position_edits.iter().map(|edits| edits.line));
        match named.find(|&line| line > self.lines.len()) {
            Some(line) => bail!("a note or an edit is on line {line}, which does not exist"),
            None => Ok(()),
        }
    }
}
