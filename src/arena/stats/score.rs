//! Scores and Elo with honest error bars.
//!
//! The games of one seed share a map, so they are not independent. One *seed* is therefore one
//! observation: a pair of games against one opponent, or all its pairs against several.

use std::fmt;

use serde::{Deserialize, Serialize};

/// The standard deviations that hold 95% of a normal distribution.
pub const Z: f64 = 1.959_963_984_540_054;
/// A score of 0 or 1 has no finite Elo, so scores are kept this far from them: about 1200 Elo.
const SCORE_MARGIN: f64 = 1e-3;

/// A measured value and its 95% interval.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Estimate {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

/// The scores of a number of seeds. It holds whole numbers only, so the order of adding makes no
/// difference.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sample {
    seeds: u64,
    pairs: u64,
    half_points: u64,
    squares: u64,
}

/// The mean score, and the variance of that mean.
#[derive(Clone, Copy, Debug)]
pub struct Moments {
    pub mean: f64,
    pub variance: f64,
}

impl Sample {
    /// Adds a seed on which `pairs` pairs, the same number each time, gave 2 for a win and 1 for a
    /// draw.
    pub fn add_seed(&mut self, half_points: u64, pairs: usize) {
        self.seeds += 1;
        self.pairs += pairs as u64;
        self.half_points += half_points;
        self.squares += half_points * half_points;
    }

    /// The share of the points that was won, from 0 to 1.
    pub fn score(&self) -> Estimate {
        if self.pairs == 0 {
            return Estimate { value: 0.5, low: 0.0, high: 1.0 };
        }
        let value = self.half_points as f64 / (4 * self.pairs) as f64;
        let Moments { mean, variance } = self.moments();
        let reach = Z * variance.sqrt();
        Estimate {
            value,
            low: (mean - reach).clamp(0.0, value),
            high: (mean + reach).clamp(value, 1.0),
        }
    }

    pub fn elo(&self) -> Estimate {
        self.score().map(elo_from_score)
    }

    /// The moments after adding about two won and two lost pairs, as Agresti and Coull's interval
    /// does.
    ///
    /// Without them, a few equal results would claim certainty.
    pub fn moments(&self) -> Moments {
        let pairs_per_seed = self.pairs.max(1) as f64 / self.seeds.max(1) as f64;
        let most = 4.0 * pairs_per_seed;
        let added = Z * Z / 2.0 / pairs_per_seed;
        let count = self.seeds as f64 + 2.0 * added;
        let mean = (self.half_points as f64 / most + added) / count;
        let mean_square = (self.squares as f64 / (most * most) + added) / count;
        Moments { mean, variance: (mean_square - mean * mean) / count }
    }
}

impl Estimate {
    /// The same estimate on another scale. `convert` must keep the order of numbers.
    pub fn map(self, convert: impl Fn(f64) -> f64) -> Self {
        Self { value: convert(self.value), low: convert(self.low), high: convert(self.high) }
    }

    /// `[low, high]`, as the JSON reports have it.
    pub fn interval(self) -> [f64; 2] {
        [self.low, self.high]
    }

    pub fn percent(self) -> Self {
        self.map(|share| 100.0 * share)
    }
}

/// `12.3 (10.1 to 14.5)`. The precision and the sign flag apply to all three.
impl fmt::Display for Estimate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (number, after) in [(self.value, " ("), (self.low, " to "), (self.high, ")")] {
            number.fmt(f)?;
            f.write_str(after)?;
        }
        Ok(())
    }
}

pub fn elo_from_score(score: f64) -> f64 {
    let score = score.clamp(SCORE_MARGIN, 1.0 - SCORE_MARGIN);
    400.0 * (score / (1.0 - score)).log10()
}

pub fn score_from_elo(elo: f64) -> f64 {
    1.0 / (1.0 + 10_f64.powf(-elo / 400.0))
}
