//! What a release has promised: its play, and the fields of its `--json` output.
#![allow(clippy::unwrap_used, reason = "a failure here should fail the test")]

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{json, Value};

use crate::sandbox::{project_file, Sandbox, PACSCOPE};

fn answers(record: &Value) -> Vec<[&Value; 2]> {
    record["turns"]
        .as_array()
        .unwrap()
        .iter()
        .map(|turn| [&turn[0]["answer"], &turn[1]["answer"]])
        .collect()
}

#[test]
fn the_released_champion_plays_its_frozen_matches_move_for_move() {
    let sandbox = Sandbox::with_fixtures();
    for (seed, opponent) in [(12, "classic"), (4, "hunter"), (27, "champion.json"), (5, "classic")]
    {
        let frozen: Value = sandbox.read(&format!("champion-seed-{seed}.json")).parse().unwrap();
        let league = &frozen["league"];
        sandbox.ok(&format!(
            "play --seed {seed} --league {league} --p0 champion.json --p1 {opponent} -o {seed}"
        ));
        let played: Value = sandbox.read(&seed.to_string()).parse().unwrap();
        assert_eq!(answers(&played), answers(&frozen), "seed {seed}");
    }
}

#[test]
fn the_log_of_each_released_champion_reproduces_every_route_and_score() {
    for log in ["champion.log", "champion-with-lateness.log"] {
        let report = Sandbox::with_fixtures().json(&format!("inspect {log}"));
        assert_eq!(json!([report["reproduces"], report["problems"]]), json!([true, []]), "{log}");
        assert!(report["turns"].as_u64() > Some(30));
    }
}

/// Adds `path: type` for everything in `value`. `any` stands for a field that was null when it was
/// frozen.
fn collect_fields(value: &Value, path: &str, fields: &mut BTreeSet<String>) {
    let kind = match value {
        Value::Null => "any",
        Value::Bool(_) => "boolean",
        Value::Number(_) => "number",
        Value::String(_) => "string",
        Value::Array(items) => {
            items.iter().for_each(|item| collect_fields(item, &format!("{path}[]"), fields));
            "list"
        }
        Value::Object(members) => {
            members.iter().for_each(|(name, member)| {
                collect_fields(member, &format!("{path}.{name}"), fields)
            });
            "object"
        }
    };
    fields.extend([format!("{path}: {kind}"), format!("{path}: any")]);
}

/// Each `json-fields*.json` maps command lines to the fields that a release printed for them.
#[test]
fn every_subcommand_keeps_its_json_fields() {
    let sandbox = Sandbox::with_fixtures();
    std::fs::copy(project_file("replays/freeze.json"), sandbox.path("freeze.json")).unwrap();
    let log = sandbox.read("compact.log");
    sandbox.write("cut.log", &log[..log.len() - 40]);

    let names = std::fs::read_dir(project_file("tests/fixtures")).unwrap();
    let names = names.map(|file| file.unwrap().file_name().into_string().unwrap());
    let mut released: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
    for name in names.filter(|name| name.starts_with("json-fields")) {
        released.append(&mut serde_json::from_str(&sandbox.read(&name)).unwrap());
    }
    assert!(released.len() >= 10);

    for (line, promised) in released {
        let mut printed = BTreeSet::new();
        collect_fields(
            &sandbox.json(&line.replace("'pacscope", &format!("'\"{PACSCOPE}\""))),
            "",
            &mut printed,
        );
        let missing: Vec<_> = promised.difference(&printed).collect();
        assert!(missing.is_empty(), "`{line} --json` has lost {missing:?}");
    }
}
