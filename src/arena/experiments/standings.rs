//! Adds up the games of a series, in constant memory.

use std::cmp::Ordering;

use super::game_result::{GameResult, SideResult};
use super::series::Series;
use crate::arena::stats::score::Sample;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Standings {
    /// In the order of the series' opponents.
    pub against: Vec<Tally>,
    pub total: Tally,
}

/// The sums over some games, as the player under test saw them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tally {
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
    pub sample: Sample,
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
    pub timeouts: u64,
    pub invalid_answers: u64,
    pub slowest_ms: f64,
    /// Why it first timed out or was disqualified.
    pub first_failure: Option<String>,
}

impl Standings {
    pub fn new(series: &Series) -> Self {
        Self { against: vec![Tally::default(); series.opponents.len()], total: Tally::default() }
    }

    pub fn add_round(&mut self, round: &[GameResult]) {
        self.total.add_seed(round);
        for (tally, pair) in self.against.iter_mut().zip(round.chunks(2)) {
            tally.add_seed(pair);
        }
    }
}

impl Tally {
    /// Adds the pairs of games that were played on one seed.
    pub fn add_seed(&mut self, games: &[GameResult]) {
        self.sample.add_seed(games.iter().map(GameResult::half_points).sum(), games.len() / 2);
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

    pub fn per_game(&self, sum: u64) -> f64 {
        sum as f64 / self.games().max(1) as f64
    }

    pub fn mean_margin(&self) -> f64 {
        self.per_game(self.ours.points) - self.per_game(self.theirs.points)
    }
}

impl SideTotals {
    fn add(&mut self, side_result: &SideResult, game: &GameResult) {
        self.points += u64::from(side_result.score);
        self.deaths += u64::from(side_result.deaths);
        self.freezes += u64::from(side_result.freezes);
        self.timeouts += u64::from(side_result.timeout.is_some());
        self.invalid_answers += u64::from(side_result.invalid.is_some());
        self.slowest_ms = self.slowest_ms.max(side_result.slowest_ms);
        if let Some(cause) = side_result.timeout.as_ref().or(side_result.invalid.as_ref()) {
            self.first_failure
                .get_or_insert_with(|| format!("seed {}, turn {}: {cause}", game.seed, game.turns));
        }
    }
}
