//! A diagnosis as an entry of the list: each part is a version, and the bot is their baseline.

use super::experiment::{Experiment, Finding, Kind};
use crate::arena::diagnose::report::Report;
use crate::arena::diagnose::summary::Summary;
use crate::arena::diagnose::trial::Trial;
use crate::arena::experiments::lineup::Lineup;
use crate::arena::experiments::test::Test;

/// The entry, and the test that has its games. A part that is not measured is only warned of.
pub fn entry_of(report: &Report) -> (Experiment, Test) {
    let versions = report.measured_trials().map(|trial| trial.series.player.clone()).collect();
    let lineup = Lineup { versions, ..Lineup::of(&report.all_parts.series) };
    let games = report.measured_trials().map(|trial| report.results(&trial.series, &trial.games));
    let test = Test::resumed(lineup, report.guard.clone(), games.collect());
    let experiment = Experiment {
        findings: report.measured_trials().filter_map(finding).collect(),
        diagnosis: Some(Summary::of(report)),
        ..Experiment::of(Kind::Diagnose, report.series.player.label(), &test)
    };
    (experiment, test)
}

/// Unlike a test's finding, it leaves forfeited games out.
fn finding(trial: &Trial) -> Option<Finding> {
    Some(Finding {
        name: trial.name().to_owned(),
        games: (trial.games.len() - trial.left_out) as u64,
        gain: trial.gain()?,
        margin: trial.margin_change(),
        conclusion: trial.definition().to_owned(),
        warnings: Vec::new(),
    })
}
