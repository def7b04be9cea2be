//! Past trials, kept so that an edit is not tested twice and a good one is not lost.

use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use super::entrant::Entrant;
use super::stats::Estimate;
use super::stored::Stored;
use super::trial::{Trial, TrialReport, Verdict};
use crate::bot::params::{Params, Spec};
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

/// One parameter that a trial's versions differ in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Change {
    pub spec: &'static Spec,
    pub from: f64,
    pub to: f64,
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
    pub fn changes(&self) -> impl Iterator<Item = Change> + '_ {
        let change =
            |(spec, to): (&'static Spec, f64)| Change { spec, from: spec.value_in(&self.unedited), to };
        self.edited.differences(&self.unedited).map(change)
    }

    pub fn verdict(&self) -> Verdict {
        Verdict::of(self.gain)
    }
}
