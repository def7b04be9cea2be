//! A diagnosis as JSON.

use serde_json::{json, Map, Value};

use super::files::Files;
use crate::arena::diagnose::profile::{Measure, Profile};
use crate::arena::diagnose::report::{Profiles, Report, NOT_TOLD};
use crate::arena::diagnose::trial::Trial;
use crate::arena::players::part::Phase;
use crate::arena::stats::score::Estimate;
use crate::cli::common::belief::BeliefReport;

pub fn report(report: &Report, files: &Files<'_>) -> Value {
    let Profiles { bot, opponent, champion } = &report.profiles;
    let win_rate = report.standings.total.sample.score().percent();
    json!({
        "player": report.series.player.name(),
        "opponents": report.series.opponents.iter().map(|player| player.name()).collect::<Value>(),
        "games": report.games.len(),
        "win_rate": win_rate.value,
        "win_rate_interval": interval(win_rate),
        "forfeits": report.standings.total.ours.forfeits(),
        "parts": report.parts.iter().map(|part| trial(part, files)).collect::<Value>(),
        "all": trial(&report.all_parts, files),
        "profile": {
            "games": bot.games,
            "bot": profile(bot),
            "opponent": profile(opponent),
            "champion": profile(champion),
        },
        "belief": report.belief.clone().map(BeliefReport),
        "conclusion": report.conclusion(),
        "warnings": report.warnings(),
        "caveat": NOT_TOLD,
    })
}

fn trial(trial: &Trial, files: &Files<'_>) -> Value {
    let totals = &trial.standings.total.ours;
    let examples = trial.examples().map(|(number, game)| {
        json!({ "game": number, "seed": game.seed.to_string(), "parts_on": game.parts_on })
    });
    let file = trial.part.and_then(|part| files.path_of(part));
    json!({
        "name": trial.name(),
        "definition": trial.definition(),
        "gain": trial.gain().map(|gain| gain.value),
        "gain_interval": trial.gain().map(interval),
        "margin_change": trial.margin_change().map(|change| change.value),
        "margin_change_interval": trial.margin_change().map(interval),
        "games": trial.games.len() - trial.left_out,
        "left_out": trial.left_out,
        "crashes": totals.crashes,
        "timeouts": totals.timeouts - totals.crashes,
        "invalid_answers": totals.invalid_answers,
        "file": file.map(|path| path.to_string_lossy().into_owned()),
        "examples": examples.collect::<Value>(),
    })
}

fn profile(profile: &Profile) -> Value {
    let mut phases = Map::new();
    for phase in Phase::ALL {
        let values = Measure::ALL.map(|measure| (measure.key(), profile.value(measure, phase)));
        phases.insert(phase.part().name().to_owned(), values.into_iter().collect());
    }
    phases.into()
}

fn interval(estimate: Estimate) -> [f64; 2] {
    [estimate.low, estimate.high]
}
