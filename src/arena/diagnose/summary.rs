//! What the list of experiments keeps of a diagnosis, beside each part's gain and games.

use serde::{Deserialize, Serialize};

use super::report::{Profiles, Report};

/// The most examples that are named of each part.
const EXAMPLES: usize = 4;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    pub setting: String,
    pub conclusion: String,
    pub warnings: Vec<String>,
    /// For each measured trial, the numbers of some games that end better with `champion`.
    pub examples: Vec<Vec<usize>>,
    pub profiles: Profiles,
    /// The score of the bot's own belief, in words.
    pub belief: Option<String>,
}

impl Summary {
    pub fn of(report: &Report) -> Self {
        let examples = report
            .measured_trials()
            .map(|trial| trial.examples().take(EXAMPLES).map(|(number, _)| number).collect());
        Self {
            setting: report.setting(),
            conclusion: report.conclusion(),
            warnings: report.warnings(),
            examples: examples.collect(),
            profiles: report.profiles.clone(),
            belief: report.belief.as_ref().map(ToString::to_string),
        }
    }
}
