//! A figure with the interval that it is known to.

/// The half-width of a 95% interval, in standard errors.
const Z_95: f64 = 1.96;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Estimate {
    pub mean: f64,
    pub low: f64,
    pub high: f64,
}

impl Estimate {
    /// The mean of at least two `samples`, with its 95% interval.
    pub fn of(samples: impl IntoIterator<Item = f64>) -> Self {
        let samples: Vec<f64> = samples.into_iter().collect();
        let count = samples.len() as f64;
        let mean = samples.iter().sum::<f64>() / count;
        let variance = samples.iter().map(|sample| (sample - mean).powi(2)).sum::<f64>() / (count - 1.0);
        let margin = Z_95 * (variance / count).sqrt();
        Self { mean, low: mean - margin, high: mean + margin }
    }

    /// The same, for a figure that lies between 0 and 1.
    pub fn as_chance(self) -> Self {
        let [mean, low, high] = [self.mean, self.low, self.high].map(|value| value.clamp(0.0, 1.0));
        Self { mean, low, high }
    }
}
