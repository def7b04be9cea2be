//! Version 0.1.0 kept the findings of its tests, without their games, in one file.

use anyhow::Result;
use serde::{Deserialize, Serialize};
use serde_json::{json, Value};

use crate::bot::weights::Weights;
use crate::game::league::League;
use crate::replay::json::JsonFile;

pub const FILE_NAME: &str = "history.json";

#[derive(Serialize, Deserialize)]
struct History {
    trials: Vec<PastTest>,
}

#[derive(Serialize, Deserialize)]
struct PastTest {
    unix_time: u64,
    edited: Weights,
    unedited: Weights,
    /// The edited and the unedited version, if either is a program.
    names: Option<[String; 2]>,
    opponents: Vec<String>,
    games: u64,
    gain: Gain,
    /// The end of the verdict's sentence.
    caveat: Option<String>,
}

#[derive(Serialize, Deserialize)]
struct Gain {
    value: f64,
    low: f64,
    high: f64,
}

impl JsonFile for History {
    const KIND: &'static str = "history";
    const VERSION: u32 = 1;
}

/// Each test as an entry of the list of experiments, the newest first.
pub fn experiments(text: &str) -> Result<Vec<Value>> {
    Ok(History::from_json(text)?.trials.iter().map(experiment).collect())
}

fn experiment(past: &PastTest) -> Value {
    let [edited, unedited] =
        past.names.clone().unwrap_or_else(|| ["edited", "unedited"].map(str::to_owned));
    let title = match past.names {
        Some(_) => format!("{edited} against {unedited}"),
        None => differences(&past.unedited, &past.edited),
    };
    let conclusion = format!(
        "The win rate changes by {:+.1} percentage points over {} games against {}{}.",
        past.gain.value,
        past.games,
        past.opponents.join(", "),
        past.caveat.as_deref().unwrap_or_default()
    );
    json!({
        "unix_time": past.unix_time,
        "kind": "test",
        "title": title,
        "baseline": version(&unedited, &past.unedited),
        "versions": [version(&edited, &past.edited)],
        "opponents": [],
        "league": League::default(),
        "findings": [
            {"name": title, "games": past.games, "gain": past.gain, "conclusion": conclusion},
        ],
    })
}

/// Which build played was not stored.
fn version(name: &str, weights: &Weights) -> Value {
    let player = match name.strip_prefix("cmd:") {
        Some(command) => json!({"command": command}),
        None => json!({"name": name, "params": weights}),
    };
    json!({"player": player, "build": "unknown"})
}

fn differences(base: &Weights, edited: &Weights) -> String {
    let changes = edited.differences(base);
    let changes = changes.map(|(spec, to)| format!("{} {} → {to}", spec.name, spec.value_in(base)));
    changes.collect::<Vec<_>>().join(", ")
}
