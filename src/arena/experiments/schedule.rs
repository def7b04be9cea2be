//! Which opponents are played on which seeds.
//!
//! Against an opponent that is nearly always beaten, or nearly never, few results can change. It
//! counts as much as any other, but a third of the seeds measure it as well as the close ones.

use std::ops::RangeInclusive;

use super::standings::Standings;
use crate::game::random::Seed;

/// A lopsided opponent is played on one seed in this many.
pub const THINNING: Seed = 3;
/// The scores, from 0 to 1, of an opponent that is not lopsided.
const CLOSE: RangeInclusive<f64> = 0.1..=0.9;

#[derive(Clone, Debug)]
pub struct Schedule {
    /// For each opponent.
    is_lopsided: Vec<bool>,
}

/// One seed, and the opponents to play on it.
#[derive(Clone, Debug)]
pub struct Fixture {
    pub seed: Seed,
    pub opponents: Vec<usize>,
}

impl Schedule {
    /// Every opponent on every seed.
    pub fn full(opponents: usize) -> Self {
        Self { is_lopsided: vec![false; opponents] }
    }

    /// Thins out the opponents that are lopsided for every version, unless all of them are.
    pub fn after<'a>(opponents: usize, versions: impl Iterator<Item = &'a Standings>) -> Self {
        let mut is_lopsided = vec![true; opponents];
        for standings in versions {
            for (opponent, tally) in standings.against.iter().enumerate() {
                let score = tally.sample.score().value;
                let baseline_score = score - standings.gains.against(opponent).value / 100.0;
                let has_close_baseline =
                    standings.baseline.is_some() && CLOSE.contains(&baseline_score);
                if CLOSE.contains(&score) || has_close_baseline {
                    is_lopsided[opponent] = false;
                }
            }
        }
        if !is_lopsided.contains(&false) {
            return Self::full(opponents);
        }
        Self { is_lopsided }
    }

    pub fn fixture(&self, seed: Seed) -> Fixture {
        let is_whole = seed.rem_euclid(THINNING) == 0;
        let opponents =
            (0..self.is_lopsided.len()).filter(|&index| is_whole || !self.is_lopsided[index]);
        Fixture { seed, opponents: opponents.collect() }
    }
}
