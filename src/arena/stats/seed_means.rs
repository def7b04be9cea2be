//! The mean of a figure that is measured seed by seed against several opponents.
//!
//! Every opponent counts the same, even if some are played on fewer seeds. The games of one seed
//! share a map, so the interval allows for their moving together.

use super::score::{Estimate, Z};

/// With this many seeds or fewer, their spread says nothing.
const TOO_FEW_SEEDS: f64 = 3.0;

/// What a figure can be.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scale {
    /// It is never further from 0 than this.
    pub limit: f64,
    /// One result this far from the mean is assumed for each opponent, beside the real ones.
    /// Without it, a run in which nothing has differed yet would claim certainty.
    pub surprise: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct SeedMeans {
    scale: Scale,
    /// For each two opponents, the sums over the seeds on which both were played.
    sums: Vec<Vec<Sums>>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Sums {
    seeds: f64,
    first: f64,
    second: f64,
    products: f64,
}

impl Scale {
    /// A difference of scores in percentage points. The surprise is one game of a pair flipping.
    pub const GAIN: Self = Self { limit: 100.0, surprise: 50.0 };
    /// A margin in the game's own points, or a difference of two.
    pub const MARGIN: Self = Self { limit: 999.0, surprise: 0.0 };
}

impl SeedMeans {
    pub fn new(scale: Scale, opponents: usize) -> Self {
        Self { scale, sums: vec![vec![Sums::default(); opponents]; opponents] }
    }

    /// Adds the figure against each opponent that was played on one seed.
    pub fn add_seed(&mut self, figures: &[(usize, f64)]) {
        for &(opponent, first) in figures {
            for &(other, second) in figures {
                let sums = &mut self.sums[opponent][other];
                sums.seeds += 1.0;
                sums.first += first;
                sums.second += second;
                sums.products += first * second;
            }
        }
    }

    /// The mean over all the opponents that have been played.
    pub fn overall(&self) -> Estimate {
        self.estimate(&self.played())
    }

    pub fn against(&self, opponent: usize) -> Estimate {
        self.estimate(&[opponent])
    }

    /// How many seeds against every opponent would be as precise as the seeds so far.
    pub fn effective_seeds(&self) -> f64 {
        let played = self.played();
        let mut variance_of_one_seed = 0.0;
        for &opponent in &played {
            for &other in &played {
                let seeds = self.sums[opponent][other].seeds.max(1.0);
                variance_of_one_seed += self.scatter(opponent, other) / seeds;
            }
        }
        let seeds = played.iter().map(|&opponent| self.seeds(opponent));
        let fewest = seeds.clone().reduce(f64::min).unwrap_or(0.0);
        let most = seeds.fold(0.0, f64::max);
        let variance = self.variance_of_sum(&played);
        if variance <= 0.0 {
            return fewest;
        }
        (variance_of_one_seed / variance).clamp(fewest, most)
    }

    fn played(&self) -> Vec<usize> {
        (0..self.sums.len()).filter(|&opponent| self.seeds(opponent) > 0.0).collect()
    }

    fn seeds(&self, opponent: usize) -> f64 {
        self.sums[opponent][opponent].seeds
    }

    fn mean(&self, opponent: usize) -> f64 {
        self.sums[opponent][opponent].first / self.seeds(opponent).max(1.0)
    }

    fn estimate(&self, opponents: &[usize]) -> Estimate {
        let limit = self.scale.limit;
        let count = opponents.len().max(1) as f64;
        let value =
            opponents.iter().map(|&opponent| self.mean(opponent)).sum::<f64>() / count + 0.0;
        let seeds = opponents.iter().map(|&opponent| self.seeds(opponent)).fold(0.0, f64::max);
        if seeds <= TOO_FEW_SEEDS {
            return Estimate { value, low: -limit, high: limit };
        }
        // This widens the interval of a short run about as Student's distribution does.
        let widening = seeds / (seeds - TOO_FEW_SEEDS);
        let reach = Z * (widening * self.variance_of_sum(opponents).max(0.0)).sqrt() / count;
        Estimate { value, low: (value - reach).max(-limit), high: (value + reach).min(limit) }
    }

    /// The variance of the sum of these opponents' means.
    fn variance_of_sum(&self, opponents: &[usize]) -> f64 {
        let mut variance = 0.0;
        for &opponent in opponents {
            for &other in opponents {
                variance +=
                    self.scatter(opponent, other) / self.seeds(opponent) / self.seeds(other);
            }
        }
        variance
    }

    /// The sum of the products of two opponents' deviations from their means.
    fn scatter(&self, opponent: usize, other: usize) -> f64 {
        let Sums { seeds, first, second, products } = self.sums[opponent][other];
        let mean = self.mean(opponent);
        let other_mean = self.mean(other);
        let scatter = products - other_mean * first - mean * second + seeds * mean * other_mean;
        if opponent == other {
            return scatter + self.scale.surprise.powi(2);
        }
        scatter
    }
}
