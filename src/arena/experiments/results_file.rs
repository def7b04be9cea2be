//! The result file: a header line, and a line for each game, in any order.
//!
//! The players in a header are only compared and named. No command in it is ever run.

use std::collections::btree_map::{BTreeMap, Entry};
use std::ops::RangeInclusive;
use std::path::Path;

use anyhow::{bail, ensure, Context, Result};
use serde::{Deserialize, Serialize};

use super::game_result::{GameResult, StderrBudget};
use super::series::{Round, Series};
use super::standings::Standings;
use crate::arena::players::builds::Builds;
use crate::arena::players::player_spec::PlayerSpec;
use crate::arena::stats::sprt::Sprt;
use crate::game::pac::Player;
use crate::game::random::Seed;
use crate::replay::json::{one_line, JsonFile};
use crate::replay::{Problem, Replay};
use crate::support::progress::Progress;
use crate::support::text::read_text;

/// Problems past this many are only counted.
const MAX_PROBLEMS: usize = 20;

/// What a run is about. Runs whose headers agree can be merged.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Header {
    #[serde(flatten)]
    pub series: Series,
    pub sprt: Option<Sprt>,
    #[serde(default)]
    pub builds: Builds,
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
    /// The games of seeds that lack one. They do not count, but are kept.
    strays: BTreeMap<Seed, Round>,
    /// The lines that could not be read. They are kept too, since their owner may be able to mend
    /// them.
    damaged_lines: String,
    pub problems: Vec<Problem>,
    problems_left_out: usize,
}

impl Header {
    /// Fails unless `other` is about the same games. Names are only labels, and may differ.
    pub fn reconcile(&mut self, other: &Self) -> Result<()> {
        let ours = &self.series;
        let theirs = &other.series;
        ensure!(ours.player.plays_like(&theirs.player), "the first player or its weights differ");
        ensure!(
            are_alike(&ours.opponents, &theirs.opponents),
            "the opponents or their weights differ"
        );
        ensure!(
            are_alike(ours.baseline.as_slice(), theirs.baseline.as_slice()),
            "the baseline differs"
        );
        ensure!(ours.rules == theirs.rules, "the league or the time limit differs");
        ensure!(ours.is_thinned == theirs.is_thinned, "one is an arena run, and the other a test");
        ensure!(self.sprt == other.sprt, "the sequential test differs");
        self.builds.reconcile(&other.builds, ours.players())
    }
}

impl Results {
    pub fn new(header: Header) -> Self {
        Self {
            header,
            rounds: BTreeMap::new(),
            strays: BTreeMap::new(),
            damaged_lines: String::new(),
            problems: Vec::new(),
            problems_left_out: 0,
        }
    }

    pub fn read(path: &Path) -> Result<Self> {
        read_text(path)
            .and_then(|text| Self::parse(&text))
            .with_context(|| format!("cannot read {}", path.display()))
    }

    /// Reads one file's text, or several files' joined. A seed that lacks a game does not count.
    pub fn parse(text: &str) -> Result<Self> {
        let first = text.lines().find(|line| is_header(line)).context("it has no header line")?;
        let header = Header::from_json(first).context("cannot read its header line")?;
        ensure!(!header.series.opponents.is_empty(), "its header has no opponent");
        let mut results = Self::new(header);
        for (number, line) in (1..).zip(text.split_inclusive('\n')) {
            if !line.trim().is_empty() {
                results.read_line(number, line).with_context(|| format!("line {number}"))?;
            }
        }
        for seed in Vec::from_iter(results.strays.keys().copied()) {
            results.report(Problem::new(format!("seed {seed} lacks a game, and is left out")));
        }
        Ok(results)
    }

    fn read_line(&mut self, number: usize, line: &str) -> Result<()> {
        match serde_json::from_str::<GameResult>(line) {
            Ok(game) if self.has_place_for(&game) => self.add(game),
            _ if is_header(line) => self.header.reconcile(&Header::from_json(line)?)?,
            read => {
                self.report(Problem::at(number, "this is not a whole game, and is left out"));
                // A run that is killed leaves half a line, which holds nothing worth keeping.
                let is_cut_off = !line.ends_with('\n') && read.is_err_and(|error| error.is_eof());
                if !is_cut_off {
                    self.damaged_lines += &format!("{}\n", line.trim_end());
                }
            }
        }
        Ok(())
    }

    pub fn merge(&mut self, other: Self) -> Result<()> {
        self.header.reconcile(&other.header)?;
        for game in other.rounds.into_values().chain(other.strays.into_values()).flatten() {
            self.add(game);
        }
        self.damaged_lines += &other.damaged_lines;
        Ok(())
    }

    /// Drops what there is of unfinished rounds on `seeds`, which are about to be played again.
    pub fn forget_unfinished(&mut self, seeds: &RangeInclusive<Seed>) {
        self.strays.retain(|seed, _| !seeds.contains(seed));
    }

    /// Every game, by seed. Game numbers count these from 1.
    pub fn games(&self) -> impl Iterator<Item = &GameResult> {
        self.rounds.values().flatten()
    }

    pub fn game(&self, number: usize) -> Result<&GameResult> {
        let game = number.checked_sub(1).and_then(|index| self.games().nth(index));
        game.with_context(|| {
            format!("there is no game {number}; the results have {}", self.games().count())
        })
    }

    /// Plays the game with this number again, to be seen by the player under test.
    pub fn replay(&self, number: usize, progress: &Progress) -> Result<Replay> {
        let game = self.game(number)?;
        let replay = self.header.series.rebuild(game, progress)?.rebuild()?;
        Ok(Replay { owner: Some(game.side), ..replay })
    }

    /// The first game that can be played again, with its number. Those before it are among its
    /// problems.
    pub fn first_replay(&self, progress: &Progress) -> Result<(usize, Replay)> {
        let mut failures = Vec::new();
        for number in 1..=self.games().take(MAX_PROBLEMS).count() {
            match self.replay(number, progress) {
                Ok(mut replay) => {
                    replay.problems.extend(self.problems.iter().cloned().chain(failures));
                    return Ok((number, replay));
                }
                Err(error) => {
                    failures.push(Problem::new(format!("game {number} does not open: {error:#}")))
                }
            }
        }
        bail!("{}", failures.first().map_or("the results have no game", |failure| &failure.text))
    }

    pub fn standings(&self) -> Standings {
        let mut standings = Standings::new(&self.header.series);
        for round in self.rounds.values() {
            standings.add_round(round);
        }
        standings
    }

    pub fn to_text(&self, budget: &mut StderrBudget) -> Result<String> {
        let games = game_lines(self.games().chain(self.strays.values().flatten()), budget)?;
        Ok(one_line(&self.header.stamped())? + "\n" + &games + &self.damaged_lines)
    }

    /// Takes the problems that have been found so far.
    pub fn take_problems(&mut self) -> Vec<Problem> {
        self.problems_left_out = 0;
        std::mem::take(&mut self.problems)
    }

    fn has_place_for(&self, game: &GameResult) -> bool {
        let series = &self.header.series;
        if game.opponent >= series.opponents.len() {
            return false;
        }
        match &game.baseline {
            Some(twin) => {
                series.baseline.is_some() && twin.seed == game.seed && twin.place() == game.place()
            }
            None => series.baseline.is_none() || series.is_thinned,
        }
    }

    fn add(&mut self, game: GameResult) {
        let seed = game.seed;
        let place = game.place();
        if self.header.series.is_thinned {
            // Its rounds have no fixed size, and its files are written whole.
            insert_in_place(self.rounds.entry(seed).or_default(), game);
            return;
        }
        let Entry::Vacant(unfinished) = self.rounds.entry(seed) else {
            if place == (0, Player::Red) {
                self.report(Problem::new(format!("seed {seed} comes twice, and counts once")));
            }
            return;
        };
        let round = self.strays.entry(seed).or_default();
        insert_in_place(round, game);
        if round.len() == self.header.series.games_per_seed() {
            unfinished.insert(std::mem::take(round));
            self.strays.remove(&seed);
        }
    }

    fn report(&mut self, problem: Problem) {
        if self.problems.len() < MAX_PROBLEMS {
            self.problems.push(problem);
            return;
        }
        self.problems_left_out += 1;
        self.problems.truncate(MAX_PROBLEMS);
        self.problems
            .push(Problem::new(format!("and {} more such problems", self.problems_left_out)));
    }
}

/// Adds `game`, unless the round has it already.
fn insert_in_place(round: &mut Round, game: GameResult) {
    if let Err(index) = round.binary_search_by_key(&game.place(), GameResult::place) {
        round.insert(index, game);
    }
}

fn is_header(line: &str) -> bool {
    line.contains("\"pacscope\":") || line.contains("\"pacscope\" :")
}

fn are_alike(ours: &[PlayerSpec], theirs: &[PlayerSpec]) -> bool {
    ours.len() == theirs.len() && ours.iter().zip(theirs).all(|(a, b)| a.plays_like(b))
}

pub(super) fn game_lines<'a>(
    games: impl Iterator<Item = &'a GameResult>,
    budget: &mut StderrBudget,
) -> Result<String> {
    games.map(|game| Ok(one_line(&budget.admit(game))? + "\n")).collect()
}
