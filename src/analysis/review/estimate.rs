//! A mean with the interval that it is known to.

/// The half-width of a 95% interval, in standard errors.
const Z_95: f64 = 1.96;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Estimate {
    pub mean: f64,
    pub standard_error: f64,
}

impl Estimate {
    /// The mean of at least two `samples`.
    pub fn of(samples: &[f64]) -> Self {
        let count = samples.len() as f64;
        let mean = samples.iter().sum::<f64>() / count;
        let squares: f64 = samples.iter().map(|sample| (sample - mean).powi(2)).sum();
        Self { mean, standard_error: (squares / (count - 1.0) / count).sqrt() }
    }

    /// The same for differences between two results, which run from -1 to 1.
    ///
    /// Samples that all agree do not prove that every game would. So the error is that of the
    /// samples with one more of each extreme.
    pub fn of_paired_results(differences: &[f64]) -> Self {
        let padded = Self::of(&[differences, &[-1.0, 1.0]].concat());
        Self { standard_error: padded.standard_error, ..Self::of(differences) }
    }

    /// The half-width of the 95% interval.
    pub fn margin(self) -> f64 {
        Z_95 * self.standard_error
    }

    pub fn low(self) -> f64 {
        self.mean - self.margin()
    }

    pub fn high(self) -> f64 {
        self.mean + self.margin()
    }
}
