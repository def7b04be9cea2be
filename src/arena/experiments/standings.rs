//! Adds up the games of a series, without keeping them.

use std::cmp::Ordering;

use super::game_result::{GameResult, SideResult};
use super::series::Series;
use crate::arena::stats::score::{Estimate, Sample};
use crate::game::pac::Player;
use crate::game::random::Seed;
use crate::game::turn::Turn;
use crate::replay::match_file::FailureKind;
use crate::support::label::label;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Standings {
    /// In the order of the series' opponents.
    pub against: Vec<Tally>,
    pub total: Tally,
    /// The same for the baseline's games.
    pub baseline: Option<Box<Standings>>,
    pub flipped: Vec<FlippedGame>,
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
    /// These games, together with the baseline's as its opponents saw them.
    paired: Sample,
    pub turn_limits: u64,
    pub ours: SideTotals,
    pub theirs: SideTotals,
}

/// The sums for one side.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SideTotals {
    pub points: u64,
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
        let empty =
            Self { against: vec![Tally::default(); series.opponents.len()], ..Self::default() };
        Self { baseline: series.baseline.as_ref().map(|_| Box::new(empty.clone())), ..empty }
    }

    pub fn add_round(&mut self, round: &[GameResult]) {
        for (number, game) in (self.total.games() + 1..).zip(round) {
            let Some(baseline) = game.baseline.as_ref().filter(|_| game.is_flipped()) else {
                continue;
            };
            let GameResult { seed, opponent, side, parts_on, .. } = *game;
            let (margin, baseline_margin) = (game.margin(), baseline.margin());
            self.flipped.push(FlippedGame {
                number,
                seed,
                opponent,
                side,
                margin,
                baseline_margin,
                parts_on,
            });
        }
        let baseline_round =
            Vec::from_iter(round.iter().filter_map(|game| game.baseline.as_deref().cloned()));
        if let Some(baseline) = self.baseline.as_mut().filter(|_| !baseline_round.is_empty()) {
            baseline.add_round(&baseline_round);
        }
        self.total.add_seed(round);
        for pair in round.chunks(2) {
            self.against[pair[0].opponent].add_seed(pair);
        }
    }
}

impl Tally {
    /// Adds the pairs of games that were played on one seed.
    pub fn add_seed(&mut self, games: &[GameResult]) {
        let won: u64 = games.iter().map(GameResult::half_points).sum();
        // A deferred game of the baseline against itself counts as a draw.
        let conceded: u64 = games
            .iter()
            .map(|game| game.baseline.as_ref().map_or(1, |game| 2 - game.half_points()))
            .sum();
        self.sample.add_seed(won, games.len() / 2);
        self.paired.add_seed(won + conceded, games.len());
        for game in games {
            match game.result() {
                Ordering::Greater => self.wins += 1,
                Ordering::Equal => self.draws += 1,
                Ordering::Less => self.losses += 1,
            }
            self.turn_limits += u64::from(game.reached_turn_limit());
            self.ours.add(&game.ours, game);
            self.theirs.add(&game.theirs, game);
        }
    }

    pub fn games(&self) -> u64 {
        self.wins + self.draws + self.losses
    }

    /// In a series with a baseline: the player's score less the baseline's, in percentage points.
    pub fn gain(&self) -> Estimate {
        self.paired.score().map(|score| 2.0 * score - 1.0).percent()
    }

    pub fn per_game(&self, sum: u64) -> f64 {
        sum as f64 / self.games().max(1) as f64
    }

    pub fn mean_margin(&self) -> f64 {
        self.per_game(self.ours.points) - self.per_game(self.theirs.points)
    }
}

impl SideTotals {
    pub fn forfeits(&self) -> u64 {
        self.timeouts + self.invalid_answers
    }

    fn add(&mut self, side_result: &SideResult, game: &GameResult) {
        self.points += u64::from(side_result.score);
        self.deaths += u64::from(side_result.deaths);
        self.freezes += u64::from(side_result.freezes);
        self.slowest_ms = self.slowest_ms.max(side_result.slowest_ms);
        let cause = if let Some(failure) = side_result.failure() {
            self.timeouts += 1;
            self.crashes += u64::from(failure.kind == FailureKind::Crash);
            failure.reason
        } else if let Some(invalid) = &side_result.invalid {
            self.invalid_answers += 1;
            invalid.clone()
        } else {
            return;
        };
        if self.first_failure.is_none() {
            let GameResult { seed, turns, .. } = game;
            let stderr = side_result.end_of_stderr();
            self.first_failure =
                Some(format!("seed {seed}, turn {turns}: {}{stderr}", label(&cause)));
        }
    }
}
