//! Adds up the games of a series, without keeping them.

use std::cmp::Ordering;

use super::game_result::{GameResult, SideResult};
use super::series::Series;
use crate::arena::stats::score::{Estimate, Sample};
use crate::arena::stats::seed_means::{Scale, SeedMeans};
use crate::game::pac::Player;
use crate::game::random::Seed;
use crate::game::turn::Turn;
use crate::replay::match_file::FailureKind;
use crate::support::label::label;

#[derive(Clone, Debug, PartialEq)]
pub struct Standings {
    /// In the order of the series' opponents.
    pub against: Vec<Tally>,
    pub total: Tally,
    /// The player's own points less its opponent's.
    pub margins: SeedMeans,
    /// The player's score less the baseline's, in percentage points. A game that the baseline did
    /// not play counts as its draw.
    pub gains: SeedMeans,
    /// The player's margin less the baseline's.
    pub margin_gains: SeedMeans,
    /// The same for the baseline's games.
    pub baseline: Option<Box<Standings>>,
    pub flipped: Vec<FlippedGame>,
    /// The games in which some command was not as in the baseline's game.
    pub parted_games: u64,
}

/// A game that the baseline did not end in the same way.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FlippedGame {
    /// Counted from 1, in the order in which the games were added.
    pub number: u64,
    pub seed: Seed,
    pub opponent: usize,
    pub side: Player,
    pub margin: i32,
    pub baseline_margin: i32,
    pub parts_on: Option<Turn>,
}

/// The sums over some games, as the player under test saw them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tally {
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
    pub sample: Sample,
    pub turn_limits: u64,
    /// The games in which the opponent did not repeat what it did against the baseline.
    pub erratic_games: u64,
    pub ours: SideTotals,
    pub theirs: SideTotals,
}

/// The sums for one side.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SideTotals {
    pub deaths: u64,
    pub freezes: u64,
    /// The games in which it gave no answer, as the platform counts them: crashes included.
    pub timeouts: u64,
    pub crashes: u64,
    pub invalid_answers: u64,
    pub slowest_ms: f64,
    /// Why it first timed out or was disqualified.
    pub first_failure: Option<String>,
}

impl Standings {
    pub fn new(series: &Series) -> Self {
        let mut standings = Self::against(series.opponents.len());
        if series.baseline.is_some() {
            standings.baseline = Some(Box::new(standings.clone()));
        }
        standings
    }

    fn against(opponents: usize) -> Self {
        Self {
            against: vec![Tally::default(); opponents],
            total: Tally::default(),
            margins: SeedMeans::new(Scale::MARGIN, opponents),
            gains: SeedMeans::new(Scale::GAIN, opponents),
            margin_gains: SeedMeans::new(Scale::MARGIN, opponents),
            baseline: None,
            flipped: Vec::new(),
            parted_games: 0,
        }
    }

    /// In a series with a baseline: the player's score less the baseline's, in percentage points.
    pub fn gain(&self) -> Estimate {
        self.gains.overall()
    }

    pub fn add_round(&mut self, round: &[GameResult]) {
        if round.is_empty() {
            return;
        }
        for (number, game) in (self.total.games() + 1..).zip(round) {
            self.flipped.extend(FlippedGame::of(number, game));
            self.parted_games += u64::from(game.parts_on.is_some());
        }
        if let Some(baseline) = &mut self.baseline {
            let controls = round.iter().filter_map(|game| game.baseline.as_deref().cloned());
            baseline.add_round(&Vec::from_iter(controls));
        }
        self.total.add_seed(round);
        for pair in pairs(round) {
            self.against[pair[0].opponent].add_seed(pair);
        }
        self.margins.add_seed(&pair_means(round, |game| game.margin().into()));
        self.gains.add_seed(&pair_means(round, |game| {
            game.percent() - game.baseline.as_ref().map_or(50.0, |control| control.percent())
        }));
        self.margin_gains.add_seed(&pair_means(round, |game| {
            (game.margin() - game.baseline.as_ref().map_or(0, |control| control.margin())).into()
        }));
    }
}

fn pairs(round: &[GameResult]) -> impl Iterator<Item = &[GameResult]> {
    round.chunk_by(|a, b| a.opponent == b.opponent)
}

/// Each opponent of a round, with the mean of `figure` over its games.
fn pair_means(round: &[GameResult], figure: impl Fn(&GameResult) -> f64) -> Vec<(usize, f64)> {
    let mut means = Vec::new();
    for pair in pairs(round) {
        means.push((pair[0].opponent, pair.iter().map(&figure).sum::<f64>() / pair.len() as f64));
    }
    means
}

impl FlippedGame {
    fn of(number: u64, game: &GameResult) -> Option<Self> {
        if !game.is_flipped() {
            return None;
        }
        Some(Self {
            number,
            seed: game.seed,
            opponent: game.opponent,
            side: game.side,
            margin: game.margin(),
            baseline_margin: game.baseline.as_ref()?.margin(),
            parts_on: game.parts_on,
        })
    }
}

impl Tally {
    /// Adds the pairs of games that were played on one seed.
    fn add_seed(&mut self, games: &[GameResult]) {
        let half_points = games.iter().map(GameResult::half_points).sum();
        self.sample.add_seed(half_points, games.len().div_ceil(2));
        for game in games {
            match game.result() {
                Ordering::Greater => self.wins += 1,
                Ordering::Equal => self.draws += 1,
                Ordering::Less => self.losses += 1,
            }
            self.turn_limits += u64::from(game.reached_turn_limit());
            self.erratic_games += u64::from(game.is_opponent_erratic);
            self.ours.add(&game.ours, game);
            self.theirs.add(&game.theirs, game);
        }
    }

    pub fn games(&self) -> u64 {
        self.wins + self.draws + self.losses
    }

    pub fn per_game(&self, sum: u64) -> f64 {
        sum as f64 / self.games().max(1) as f64
    }
}

impl SideTotals {
    pub fn forfeits(&self) -> u64 {
        self.timeouts + self.invalid_answers
    }

    fn add(&mut self, side_result: &SideResult, game: &GameResult) {
        self.deaths += u64::from(side_result.deaths);
        self.freezes += u64::from(side_result.freezes);
        self.slowest_ms = self.slowest_ms.max(side_result.slowest_ms);
        if let Some(failure) = side_result.failure() {
            self.timeouts += 1;
            self.crashes += u64::from(failure.kind == FailureKind::Crash);
        }
        self.invalid_answers += u64::from(side_result.invalid.is_some());
        if self.first_failure.is_none() {
            self.first_failure = forfeit_in_words(side_result, game);
        }
    }
}

/// `seed 3, turn 17: no answer within 50 ms`, and the end of the side's stderr.
pub fn forfeit_in_words(side_result: &SideResult, game: &GameResult) -> Option<String> {
    let failure = side_result.failure().map(|failure| failure.reason);
    let cause = label(&failure.or_else(|| side_result.invalid.clone())?);
    let stderr = side_result.end_of_stderr();
    Some(format!("seed {}, turn {}: {cause}{stderr}", game.seed, game.turns))
}
