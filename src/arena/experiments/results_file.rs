//! The result file: a header line, then a line for each game, appended as the games finish.
//!
//! The players in a header are only compared and named. No command in it is ever run.

use std::collections::btree_map::{BTreeMap, Entry};
use std::fs::File;
use std::io::Write;
use std::path::Path;

use anyhow::{ensure, Context, Result};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::game_result::GameResult;
use super::series::{Round, Series};
use super::standings::Standings;
use crate::arena::stats::sprt::Sprt;
use crate::game::random::Seed;
use crate::replay::json::{one_line, JsonFile};
use crate::replay::match_file::Match;
use crate::replay::Problem;
use crate::support::progress::Progress;
use crate::support::save::{save, Existing};
use crate::support::text::read_text;

/// What a run is about. Runs with equal headers can be merged.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Header {
    #[serde(flatten)]
    pub series: Series,
    pub sprt: Option<Sprt>,
}

impl JsonFile for Header {
    const KIND: &'static str = "arena";
    const VERSION: u32 = 1;
}

/// The whole rounds of one run, or of several merged.
#[derive(Debug)]
pub struct Results {
    pub header: Header,
    pub rounds: BTreeMap<Seed, Round>,
    pub problems: Vec<Problem>,
}

/// A result file that is being written.
pub struct ResultsWriter(File);

impl Results {
    pub fn new(header: Header) -> Self {
        Self { header, rounds: BTreeMap::new(), problems: Vec::new() }
    }

    pub fn read(path: &Path) -> Result<Self> {
        read_text(path)
            .and_then(|text| Self::parse(&text))
            .with_context(|| format!("cannot read {}", path.display()))
    }

    /// Reads one file's text, or several files' joined. A seed that lacks a game is left out.
    pub fn parse(text: &str) -> Result<Self> {
        let mut lines = (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty());
        let (_, first) =
            lines.find(|(_, line)| line.contains("\"pacscope\"")).context("it has no header line")?;
        let mut results = Self::new(Header::from_json(first).context("cannot read its header line")?);
        let pairings: Vec<_> = results.header.series.pairings().collect();
        ensure!(!pairings.is_empty(), "its header has no opponent");
        let mut games = Vec::new();
        for (number, line) in lines {
            match (serde_json::from_str::<GameResult>(line), serde_json::from_str::<Value>(line)) {
                (Ok(game), _) => games.push((number, game)),
                (_, Ok(value)) if value.get("pacscope").is_some() => {
                    results
                        .check_header(&Header::from_value(&value)?)
                        .with_context(|| format!("line {number}"))?;
                }
                _ => results.problems.push(Problem::at(number, "this is not a whole game, and is left out")),
            }
        }
        let pairing = |game: &GameResult| (game.opponent, game.side);
        for run in games.chunk_by(|(_, a), (_, b)| a.seed == b.seed && pairing(a) < pairing(b)) {
            let (number, GameResult { seed, .. }) = run[0];
            if run.iter().map(|(_, game)| pairing(game)).eq(pairings.iter().copied()) {
                results.insert(seed, run.iter().map(|(_, game)| game.clone()).collect());
            } else {
                results
                    .problems
                    .push(Problem::at(number, format!("seed {seed} lacks a game, and is left out")));
            }
        }
        Ok(results)
    }

    /// Fails unless `other` is about the same games.
    pub fn check_header(&self, other: &Header) -> Result<()> {
        let (ours, theirs) = (&self.header.series, &other.series);
        ensure!(ours.player == theirs.player, "the first player or its weights differ");
        ensure!(ours.opponents == theirs.opponents, "the opponents or their weights differ");
        ensure!(ours.rules == theirs.rules, "the league or the time limit differs");
        ensure!(self.header.sprt == other.sprt, "the sequential test differs");
        Ok(())
    }

    pub fn merge(&mut self, other: Self) -> Result<()> {
        self.check_header(&other.header)?;
        for (seed, round) in other.rounds {
            self.insert(seed, round);
        }
        Ok(())
    }

    /// Every game, by seed. Game numbers count these from 1.
    pub fn games(&self) -> impl Iterator<Item = &GameResult> {
        self.rounds.values().flatten()
    }

    /// Plays the game with this number again, with debug records.
    pub fn rebuild(&self, number: usize, progress: &Progress) -> Result<Match> {
        let game = number.checked_sub(1).and_then(|index| self.games().nth(index));
        let missing = || format!("there is no game {number}; the results have {}", self.games().count());
        self.header.series.rebuild(game.with_context(missing)?, progress)
    }

    pub fn standings(&self) -> Standings {
        let mut standings = Standings::new(&self.header.series);
        self.rounds.values().for_each(|round| standings.add_round(round));
        standings
    }

    pub fn to_text(&self) -> Result<String> {
        Ok(one_line(&self.header.stamped())? + "\n" + &game_lines(self.games())?)
    }

    fn insert(&mut self, seed: Seed, round: Round) {
        match self.rounds.entry(seed) {
            Entry::Vacant(entry) => drop(entry.insert(round)),
            Entry::Occupied(_) => {
                self.problems.push(Problem::new(format!("seed {seed} comes twice, and counts once")))
            }
        }
    }
}

impl ResultsWriter {
    /// Writes the results so far to `path`, and keeps it open for more.
    pub fn start(path: &Path, results: &Results, existing: Existing) -> Result<Self> {
        save(path, results.to_text()?, existing)?;
        let file = File::options().append(true).open(path);
        Ok(Self(file.with_context(|| format!("cannot write to {}", path.display()))?))
    }

    pub fn append(&mut self, round: &[GameResult]) -> Result<()> {
        self.0.write_all(game_lines(round.iter())?.as_bytes()).context("cannot write the results")
    }
}

fn game_lines<'a>(games: impl Iterator<Item = &'a GameResult>) -> Result<String> {
    games.map(|game| Ok(one_line(game)? + "\n")).collect()
}
