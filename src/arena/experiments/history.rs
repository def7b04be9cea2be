//! Past tests, kept so that an edit is not tested twice and a good one is not lost.

use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use super::ab_test::{AbTest, AbTestReport};
use super::verdict::{gain_caveat, Verdict};
use crate::analysis::what_if::engine::Values;
use crate::analysis::words::differences;
use crate::arena::players::player_spec::PlayerSpec;
use crate::arena::stats::score::Estimate;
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
    /// The linked engine's weights. A program's values are in its name.
    pub edited: Values,
    pub unedited: Values,
    /// The edited and the unedited version, if either is a program.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub names: Option<[String; 2]>,
    pub opponents: Vec<String>,
    pub games: usize,
    /// In percentage points of score.
    pub gain: Estimate,
    /// The end of the verdict's sentence, if forfeits could explain it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub caveat: Option<String>,
}

impl JsonFile for History {
    const KIND: &'static str = "history";
    const VERSION: u32 = 1;
}

impl Stored for History {}

impl History {
    pub fn record(&mut self, ab_test: &AbTest, report: &AbTestReport) {
        let versions = [&ab_test.edited, &ab_test.unedited];
        let [edited, unedited] = versions.map(|version| match version {
            PlayerSpec::Engine { weights, .. } => Values::from(&**weights),
            PlayerSpec::Program { .. } => Values::default(),
        });
        let past = PastTest {
            unix_time: SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs(),
            edited,
            unedited,
            names: versions
                .iter()
                .any(|version| version.command().is_some())
                .then(|| versions.map(PlayerSpec::name)),
            opponents: report.series.opponents.iter().map(PlayerSpec::name).collect(),
            games: report.games.len(),
            gain: report.gain(),
            caveat: gain_caveat(&report.series, &report.standings),
        };
        self.tests.insert(0, past);
        self.tests.truncate(MAX_TESTS);
    }
}

impl PastTest {
    /// What was tested: `predator_3 -3 to 0`, or `cmd:PAC_fear=3 ./bot against cmd:./bot`.
    pub fn subject(&self) -> String {
        match &self.names {
            Some([edited, unedited]) => format!("{edited} against {unedited}"),
            None => differences(
                &self.unedited.as_stored().to_weights(),
                &self.edited.as_stored().to_weights(),
            ),
        }
    }

    pub fn verdict(&self) -> Verdict {
        Verdict::of(self.gain)
    }
}
