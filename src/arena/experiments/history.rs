//! Past tests, kept so that an edit is not tested twice and a good one is not lost.

use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use super::ab_test::{AbTest, AbTestReport, Verdict};
use crate::arena::players::player_spec::PlayerSpec;
use crate::arena::stats::score::Estimate;
use crate::bot::weights::Weights;
use crate::replay::json::JsonFile;
use crate::replay::stored::Stored;

const MAX_TESTS: usize = 500;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct History {
    /// The newest comes first.
    #[serde(rename = "trials")]
    pub tests: Vec<PastTest>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PastTest {
    /// When it ended, in seconds since 1970.
    pub unix_time: u64,
    pub edited: Weights,
    pub unedited: Weights,
    pub opponents: Vec<String>,
    pub games: usize,
    /// In percentage points of score.
    pub gain: Estimate,
}

impl JsonFile for History {
    const KIND: &'static str = "history";
    const VERSION: u32 = 1;
}

impl Stored for History {}

impl History {
    pub fn record(&mut self, ab_test: &AbTest, report: &AbTestReport) {
        let past = PastTest {
            unix_time: SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs(),
            edited: ab_test.edited.clone(),
            unedited: ab_test.unedited.clone(),
            opponents: report.series.opponents.iter().map(PlayerSpec::name).collect(),
            games: report.games.len(),
            gain: report.gain(),
        };
        self.tests.insert(0, past);
        self.tests.truncate(MAX_TESTS);
    }
}

impl PastTest {
    pub fn verdict(&self) -> Verdict {
        Verdict::of(self.gain)
    }
}
