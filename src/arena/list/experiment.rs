//! One entry of the list: who played whom on which seeds, and what was found.

use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use super::version::Version;
use crate::arena::diagnose::summary::Summary;
use crate::arena::experiments::forfeits::warnings;
use crate::arena::experiments::lineup::Lineup;
use crate::arena::experiments::series::Rules;
use crate::arena::experiments::test::{Test, Trial};
use crate::arena::experiments::verdict::Verdict;
use crate::arena::players::player_spec::PlayerSpec;
use crate::arena::stats::score::Estimate;
use crate::game::random::Seed;
use crate::replay::json::{as_text, JsonFile};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Experiment {
    /// Its place in the list, counted from 1. It is 0 until it is stored.
    #[serde(skip)]
    pub number: u32,
    /// When it was last played, in seconds since 1970.
    pub unix_time: u64,
    pub kind: Kind,
    pub title: String,
    pub baseline: Option<Version>,
    pub versions: Vec<Version>,
    pub opponents: Vec<Version>,
    #[serde(flatten)]
    pub rules: Rules,
    pub seeds: Option<Seeds>,
    /// One for each version.
    pub findings: Vec<Finding>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub diagnosis: Option<Summary>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Test,
    Sweep,
    Fix,
    Tune,
    Arena,
    Diagnose,
}

/// The first and the last seed that was played.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Seeds {
    #[serde(with = "as_text")]
    pub first: Seed,
    #[serde(with = "as_text")]
    pub last: Seed,
}

/// What the games of one version came to.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Finding {
    pub name: String,
    pub games: u64,
    /// In percentage points of score, over the baseline or else over an even score.
    pub gain: Estimate,
    /// The same for the margin, in the game's own points.
    pub margin: Option<Estimate>,
    pub conclusion: String,
    /// Forfeits, and opponents that do not repeat themselves, a sentence each.
    #[serde(default)]
    pub warnings: Vec<String>,
}

impl JsonFile for Experiment {
    const KIND: &'static str = "experiment";
    const VERSION: u32 = 1;
}

impl Kind {
    pub fn label(self) -> &'static str {
        match self {
            Self::Test => "Test",
            Self::Sweep => "Sweep",
            Self::Fix => "Fix",
            Self::Tune => "Tune",
            Self::Arena => "Arena",
            Self::Diagnose => "Diagnose",
        }
    }
}

impl Experiment {
    /// Those of its findings and of its diagnosis, each once.
    pub fn warnings(&self) -> Vec<&str> {
        let of_findings = self.findings.iter().flat_map(|finding| &finding.warnings);
        let of_diagnosis = self.diagnosis.iter().flat_map(|summary| &summary.warnings);
        let mut warnings = Vec::new();
        for warning in of_findings.chain(of_diagnosis) {
            if !warnings.contains(&warning.as_str()) {
                warnings.push(warning.as_str());
            }
        }
        warnings
    }

    /// Adds warnings about the whole run.
    pub fn warn(&mut self, warnings: Vec<String>) {
        if let Some(summary) = &mut self.diagnosis {
            summary.warnings.extend(warnings);
        } else if let Some(finding) = self.findings.first_mut() {
            finding.warnings.extend(warnings);
        }
    }

    /// An entry for `test` as it stands. Each finding is named after its version.
    pub fn of(kind: Kind, title: String, test: &Test) -> Self {
        let Lineup { versions, baseline, opponents, rules, .. } = &test.lineup;
        let version = |player| Version::of(player, &test.guard);
        let mut experiment = Self {
            number: 0,
            unix_time: 0,
            kind,
            title,
            baseline: baseline.as_ref().map(version),
            versions: versions.iter().map(version).collect(),
            opponents: opponents.iter().map(version).collect(),
            rules: *rules,
            seeds: None,
            findings: Vec::new(),
            diagnosis: None,
        };
        experiment.update(test);
        experiment
    }

    /// Takes in the games that `test` has played since. The findings keep their names.
    pub fn update(&mut self, test: &Test) {
        let mut findings: Vec<Finding> = test.trials.iter().map(Finding::of).collect();
        for (finding, earlier) in findings.iter_mut().zip(&self.findings) {
            finding.name.clone_from(&earlier.name);
        }
        self.findings = findings;
        self.unix_time = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
        let rounds = test.trials.iter().map(|trial| &trial.results.rounds);
        let first = rounds.clone().filter_map(|rounds| rounds.keys().next()).min();
        let last = rounds.filter_map(|rounds| rounds.keys().next_back()).max();
        self.seeds = first.zip(last).map(|(&first, &last)| Seeds { first, last });
    }

    /// Gives the findings these names, in place of their versions'.
    pub fn named(mut self, names: impl IntoIterator<Item = String>) -> Self {
        for (finding, name) in self.findings.iter_mut().zip(names) {
            finding.name = name;
        }
        self
    }

    /// The baseline is version 0, and the others count from 1.
    pub fn version(&self, number: usize) -> Option<&Version> {
        match number.checked_sub(1) {
            Some(index) => self.versions.get(index),
            None => self.baseline.as_ref(),
        }
    }

    pub fn all_players(&self) -> impl Iterator<Item = &Version> {
        self.versions.iter().chain(&self.opponents).chain(&self.baseline)
    }

    pub fn opponent_names(&self) -> Vec<String> {
        self.opponents.iter().map(|opponent| opponent.player.label()).collect()
    }

    /// The finding with the highest gain. Of a diagnosis, it is the first part, and not their sum.
    pub fn best(&self) -> Option<&Finding> {
        if self.diagnosis.is_some() {
            return self.findings.first();
        }
        self.findings.iter().max_by(|a, b| a.gain.value.total_cmp(&b.gain.value))
    }

    pub fn games(&self) -> u64 {
        self.findings.iter().map(|finding| finding.games).sum()
    }

    pub(super) fn lineup(&self, is_thinned: bool) -> Lineup {
        let players = |versions: &[Version]| -> Vec<PlayerSpec> {
            versions.iter().map(|version| version.player.clone()).collect()
        };
        Lineup {
            versions: players(&self.versions),
            baseline: self.baseline.as_ref().map(|baseline| baseline.player.clone()),
            opponents: players(&self.opponents),
            rules: self.rules,
            is_thinned,
        }
    }
}

impl Finding {
    pub fn of(trial: &Trial) -> Self {
        let series = &trial.results.header.series;
        Self {
            name: series.player.name(),
            games: trial.standings.total.games(),
            gain: trial.gain(),
            margin: Some(trial.standings.margin_gains.overall()),
            conclusion: trial.conclusion(),
            warnings: warnings(series, &trial.standings),
        }
    }

    pub fn verdict(&self) -> Verdict {
        Verdict::of(self.gain)
    }
}
