//! The mean difference between two versions' games, of which some may have to be left out.

use crate::arena::stats::score::{Estimate, Z};

/// The games of one seed share a map, so a seed is one observation, however many games it has.
#[derive(Clone, Debug, Default)]
pub struct PairedSample {
    /// For each seed, the sum of its differences and their number.
    seeds: Vec<(f64, f64)>,
}

impl PairedSample {
    pub fn add_seed(&mut self, differences: &[f64]) {
        if !differences.is_empty() {
            self.seeds.push((differences.iter().sum(), differences.len() as f64));
        }
    }

    /// The mean and its 95% interval, or `None` without a game.
    ///
    /// The spread counts two more games that differ by `typical`, one each way. Without them, a few
    /// equal results would claim certainty.
    pub fn mean(&self, typical: f64) -> Option<Estimate> {
        if self.seeds.is_empty() {
            return None;
        }
        let games: f64 = self.seeds.iter().map(|(_, games)| games).sum();
        let value = self.seeds.iter().map(|(sum, _)| sum).sum::<f64>() / games;
        let squares: f64 =
            self.seeds.iter().map(|(sum, count)| (sum - value * count).powi(2)).sum();
        let reach = Z * (squares + 2.0 * typical * typical).sqrt() / games;
        Some(Estimate { value, low: value - reach, high: value + reach })
    }
}
