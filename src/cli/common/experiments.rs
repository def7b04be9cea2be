//! Plays a test with a progress bar, adds it to the list of experiments, and prints its findings.

use anyhow::Result;
use serde_json::{json, Value};

use super::interrupt;
use super::many_games::progress_bar;
use super::output::{columns, print_json, print_line, warn_of};
use crate::arena::experiments::test::{Length, Test};
use crate::arena::experiments::workers::Workers;
use crate::arena::list::experiment::{Experiment, Finding};
use crate::arena::list::store::{warnings_of, ExperimentList};
use crate::arena::list::version::Version;
use crate::support::config::config_folder;
use crate::support::label::inline;

/// The progress bar's number of steps.
const STEPS: u64 = 100;

pub fn experiment_list() -> Result<ExperimentList> {
    Ok(ExperimentList::in_folder(&config_folder()?))
}

/// Plays `test` and lists it. After Ctrl+C it succeeds, with the games so far.
pub fn play(
    experiment: &mut Experiment,
    test: &mut Test,
    length: Length,
    workers: &Workers,
) -> Result<()> {
    warn_of(test.guard.warnings());
    let bar = progress_bar("%", 0, STEPS)?;
    let played = test.play(length, workers, |test| {
        bar.set_position((test.share_done(length) * STEPS as f32) as u64);
    });
    drop(bar);
    experiment.update(test);
    if experiment.games() == 0 {
        return played;
    }
    add_to_list(experiment, test);
    if interrupt::has_happened() {
        return Ok(());
    }
    played
}

/// A result is still worth printing where the list cannot be written.
pub fn add_to_list(experiment: &mut Experiment, test: &Test) {
    let saved = experiment_list().and_then(|list| list.save(experiment, test));
    warn_of(warnings_of(saved));
}

pub fn print(experiment: &Experiment, as_json: bool) -> Result<()> {
    print_warnings(experiment);
    if as_json {
        return print_json(&to_json(experiment));
    }
    let rows = (1..).zip(&experiment.findings).map(|(version, finding)| {
        [
            finding.name.clone(),
            format!("{}.{version}", experiment.number),
            finding.games.to_string(),
            format!("{:+.1}", finding.gain),
            finding.margin.map(|margin| format!("{margin:+.1}")).unwrap_or_default(),
            finding.verdict().label().to_owned(),
        ]
    });
    print_line(columns(
        ["Version", "Number", "Games", "Gain (95%)", "Margin (95%)", "Verdict"],
        rows,
    ))?;
    if !experiment.opponents.is_empty() {
        print_line(format_args!("Opponents: {}", experiment.opponent_names().join(", ")))?;
    }
    if let Some(diagnosis) = &experiment.diagnosis {
        print_line(inline(&diagnosis.conclusion))?;
    } else if let [only] = &experiment.findings[..] {
        print_line(inline(&only.conclusion))?;
    }
    Ok(())
}

pub fn print_warnings(experiment: &Experiment) {
    warn_of(experiment.warnings());
}

pub fn to_json(experiment: &Experiment) -> Value {
    let mut versions = Vec::new();
    for (version, finding) in experiment.versions.iter().zip(&experiment.findings) {
        let mut json = finding_json(finding);
        json["version"] = version_json(version);
        versions.push(json);
    }
    json!({
        "number": experiment.number,
        "unix_time": experiment.unix_time,
        "kind": experiment.kind,
        "title": experiment.title,
        "baseline": experiment.baseline.as_ref().map(version_json),
        "opponents": experiment.opponents.iter().map(version_json).collect::<Value>(),
        "seeds": experiment.seeds,
        "findings": versions,
        "warnings": experiment.warnings(),
    })
}

pub fn finding_json(finding: &Finding) -> Value {
    json!({
        "name": finding.name,
        "games": finding.games,
        "gain": finding.gain.value,
        "gain_interval": finding.gain.interval(),
        "margin_gain": finding.margin.map(|margin| margin.value),
        "margin_gain_interval": finding.margin.map(|margin| margin.interval()),
        "verdict": finding.verdict(),
        "conclusion": finding.conclusion,
        "warnings": finding.warnings,
    })
}

fn version_json(version: &Version) -> Value {
    json!({"player": version.player, "build": version.build.id()})
}
