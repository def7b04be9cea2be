//! A figure with the interval that it is known to.

/// The half-width of a 95% interval, in standard errors.
const Z_95: f64 = 1.96;
/// The share of a cost that is allowed for the difference between the real bots and their
/// stand-ins.
const STAND_IN_ERROR: f64 = 0.4;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Estimate {
    pub mean: f64,
    pub low: f64,
    pub high: f64,
}

impl Estimate {
    pub fn exactly(mean: f64) -> Self {
        Self { mean, low: mean, high: mean }
    }

    /// The same figure on another scale, which `convert` must not turn round.
    pub fn map(self, convert: impl Fn(f64) -> f64) -> Self {
        Self { mean: convert(self.mean), low: convert(self.low), high: convert(self.high) }
    }

    /// The mean of at least two `samples`, with its 95% interval.
    pub fn of(samples: impl IntoIterator<Item = f64>) -> Self {
        let samples: Vec<f64> = samples.into_iter().collect();
        let count = samples.len() as f64;
        let mean = samples.iter().sum::<f64>() / count;
        let variance =
            samples.iter().map(|sample| (sample - mean).powi(2)).sum::<f64>() / (count - 1.0);
        let margin = Z_95 * (variance / count).sqrt();
        Self { mean, low: mean - margin, high: mean + margin }
    }

    /// A difference between rollouts as a part of `chance`, the win chance that there was to lose.
    ///
    /// Rollouts that all agree prove only that the stand-ins do, so the interval is widened for
    /// their error.
    pub(super) fn out_of(self, chance: f64) -> Self {
        let mean = self.mean.clamp(0.0, chance);
        let margin = (self.high - self.mean).hypot(STAND_IN_ERROR * mean);
        Self { mean, low: (mean - margin).max(0.0), high: (mean + margin).min(1.0) }
    }
}
