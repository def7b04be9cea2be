//! The sequential probability ratio test, which stops a run as soon as its answer is clear.

use anyhow::{ensure, Result};
use serde::{Deserialize, Serialize};

use super::score::{score_from_elo, Moments, Sample};

/// The chance of either wrong answer, when the truth lies on a bound.
const ERROR_RATE: f64 = 0.05;
const MAX_ELO: f64 = 1000.0;

/// Asks whether a player's lead is `elo0` or `elo1`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sprt {
    pub elo0: f64,
    pub elo1: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Answer {
    /// The lead is less than `elo1`.
    Failed,
    /// The lead is more than `elo0`.
    Passed,
}

impl Sprt {
    pub fn new(elo0: f64, elo1: f64) -> Result<Self> {
        ensure!(
            elo0 < elo1,
            "the test's lower bound ({elo0}) must be below its upper bound ({elo1})"
        );
        ensure!(
            -MAX_ELO <= elo0 && elo1 <= MAX_ELO,
            "the test's bounds must be within {MAX_ELO} Elo of 0"
        );
        Ok(Self { elo0, elo1 })
    }

    /// The log-likelihood ratio at which the test ends, with either sign.
    pub fn threshold() -> f64 {
        ((1.0 - ERROR_RATE) / ERROR_RATE).ln()
    }

    /// The evidence for `elo1` over `elo0`, taking the mean score to be normally distributed.
    pub fn log_likelihood_ratio(&self, sample: &Sample) -> f64 {
        let score0 = score_from_elo(self.elo0);
        let score1 = score_from_elo(self.elo1);
        let Moments { mean, variance } = sample.moments();
        (score1 - score0) * (2.0 * mean - score0 - score1) / (2.0 * variance)
    }

    /// `None` while more games are needed.
    pub fn answer(&self, sample: &Sample) -> Option<Answer> {
        let ratio = self.log_likelihood_ratio(sample);
        let answer = if ratio > 0.0 { Answer::Passed } else { Answer::Failed };
        (*sample != Sample::default() && ratio.abs() >= Self::threshold()).then_some(answer)
    }
}
