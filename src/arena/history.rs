//! Past trials, kept so that an edit is not tested twice and a good one is not lost.

use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use super::entrant::Entrant;
use super::stats::Estimate;
use super::stored::Stored;
use super::trial::{Trial, TrialReport, Verdict};
use crate::bot::params::Params;
use crate::replay::json::Document;

const MAX_TRIALS: usize = 500;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct History {
    /// The newest comes first.
    pub trials: Vec<PastTrial>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PastTrial {
    /// When it ended, in seconds since 1970.
    pub unix_time: u64,
    pub edited: Params,
    pub unedited: Params,
    pub opponents: Vec<String>,
    pub games: usize,
    /// In percentage points of score.
    pub gain: Estimate,
}

impl Document for History {
    const KIND: &'static str = "history";
    const VERSION: u32 = 1;
}

impl Stored for History {}

impl History {
    pub fn record(&mut self, trial: &Trial, report: &TrialReport) {
        let past = PastTrial {
            unix_time: SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs(),
            edited: trial.edited.clone(),
            unedited: trial.unedited.clone(),
            opponents: report.series.opponents.iter().map(Entrant::name).collect(),
            games: report.games.len(),
            gain: report.gain(),
        };
        self.trials.insert(0, past);
        self.trials.truncate(MAX_TRIALS);
    }
}

impl PastTrial {
    pub fn verdict(&self) -> Verdict {
        Verdict::of(self.gain)
    }
}
