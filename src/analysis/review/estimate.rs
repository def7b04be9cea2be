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

    /// The same for differences that come from `kinds` kinds of game, in turn.
    ///
    /// The real players are of yet another kind. So where the kinds disagree by more than chance,
    /// that spread is added to the error.
    pub fn across_kinds(differences: &[f64], kinds: usize) -> Self {
        let whole = Self::of_paired_results(differences);
        let mut means = Vec::new();
        let mut chance_variance = 0.0;
        for kind in 0..kinds {
            let samples: Vec<f64> = differences[kind..].iter().copied().step_by(kinds).collect();
            let of_kind = Self::of(&samples);
            means.push(of_kind.mean);
            chance_variance += of_kind.standard_error.powi(2) / kinds as f64;
        }
        let variance = Self::of(&means).standard_error.powi(2) * kinds as f64;
        let spread = (variance - chance_variance).max(0.0).sqrt();
        Self { standard_error: whole.standard_error.hypot(spread), ..whole }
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
