//! The formats that came after version 0.1.0 keep opening. Their fixtures are never made again.
#![allow(clippy::unwrap_used, reason = "a failure here should fail the test")]

use serde_json::{json, Value};

use crate::sandbox::Sandbox;

#[test]
fn a_match_without_a_seed_and_a_tree_with_an_edited_line_open_whole() {
    let sandbox = Sandbox::with_fixtures();
    let summary = |file: &str| -> Value {
        let reports = sandbox.ok(&format!("inspect {file} --json"));
        let facts = |report: Value| {
            json!([report["turns"], report["scores"], report["problems"].as_array().unwrap().len()])
        };
        reports.lines().map(|line| facts(line.parse().unwrap())).collect()
    };
    assert_eq!(summary("match-from-paste.json"), json!([[2, [1, 1], 1]]));
    assert_eq!(summary("tree.json"), json!([[2, [1, 13], 0], [2, [23, 1], 0]]));
    assert_eq!(summary("match-from-log.json"), json!([[3, [27, 36], 1]]));
    assert_eq!(summary("tree-from-log.json"), json!([[2, [0, 0], 0], [3, [27, 36], 1]]));
    assert_eq!(summary("declared-weights.log"), json!([[1, [0, 0], 0]]));
}

#[test]
fn a_damaged_match_is_named_and_the_others_are_inspected_under_their_own_numbers() {
    let sandbox = Sandbox::with_fixtures();
    let whole = sandbox.read("match.json");
    sandbox.write(
        "three.json",
        [&whole, &whole.replacen("\"league\":4", "\"league\":?", 1), &whole]
            .map(String::as_str)
            .concat(),
    );
    let run = sandbox.command("inspect three.json --json").output().unwrap();
    let numbers: Vec<Value> = String::from_utf8(run.stdout)
        .unwrap()
        .lines()
        .map(|line| line.parse::<Value>().unwrap()["match"].clone())
        .collect();
    assert!(run.status.success() && numbers == [1, 3]);
    assert!(String::from_utf8(run.stderr).unwrap().contains("match 2, from line 27"));
    assert!(sandbox.error("inspect three.json --match 2").contains("its JSON is damaged"));
}
