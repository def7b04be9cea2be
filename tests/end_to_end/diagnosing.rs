//! `diagnose`: its ranking, its files, and bots that fail.
#![allow(clippy::unwrap_used, reason = "a failure here should fail the test")]

use serde_json::{json, Value};

use crate::sandbox::{Sandbox, PACSCOPE, PATIENT};

fn part<'a>(report: &'a Value, name: &str) -> &'a Value {
    report["parts"].as_array().unwrap().iter().find(|part| part["name"] == name).unwrap()
}

#[test]
fn a_program_that_never_uses_speed_is_told_so_and_its_examples_open() {
    let sandbox = Sandbox::new();
    let bot = format!("'cmd:\"{PACSCOPE}\" bot --preset classic --set use_speed=0'");
    let report = sandbox.json(&format!("diagnose {bot} classic --games 8 {PATIENT} -o run.jsonl"));
    let abilities = part(&report, "abilities");
    let gain = abilities["gain"].as_f64().unwrap();
    assert!(gain > 0.0 && abilities["gain_interval"][0].as_f64().unwrap() < gain);
    assert!(report["profile"]["bot"]["harvest"]["speed_unused"].as_f64().unwrap() > 80.0);
    assert_eq!(sandbox.json("results run.jsonl")["games"], 8);

    let example = &abilities["examples"][0];
    assert_eq!(example["parts_on"], 1);
    let game = &example["game"];
    let opened = sandbox.json(&format!("inspect run.abilities.jsonl --match {game} --turn 1"));
    assert_eq!(opened["problems"], json!([]));
    assert_eq!(opened["decisions"][0]["note"], "champion decides the abilities");
    sandbox.ok(&format!("results run.abilities.jsonl --game {game} --baseline -o own.json"));

    std::fs::remove_file(sandbox.path("run.jsonl")).unwrap();
    let refusal = sandbox.error("diagnose classic -o run.jsonl");
    assert!(refusal.contains("run.opening.jsonl already exists"), "{refusal}");
}

/// It always waits, and dies as soon as one of its pacs is not where it started.
#[cfg(unix)]
#[test]
fn a_bot_that_crashes_when_it_is_moved_shows_neither_gain_nor_loss() {
    let sandbox = Sandbox::new();
    let script = r#"
        read width height
        for row in $(seq $height); do read line; done
        while read scores; do
            read count; places=
            for pac in $(seq $count); do
                read id mine x y rest
                [ $mine = 1 ] && places="$places $x,$y"
            done
            read count
            for pellet in $(seq $count); do read line; done
            [ "${start:=$places}" = "$places" ] || { echo "lost my place" >&2; exit 3; }
            echo
        done"#;
    sandbox.write("bot.sh", script);
    let report = sandbox.json(&format!("diagnose 'cmd:sh bot.sh' greedy --games 2 {PATIENT}"));
    let opening = part(&report, "opening");
    assert_eq!([&opening["gain"], &opening["gain_interval"]], [&Value::Null; 2]);
    assert_eq!(opening["crashes"], 2);
    assert_eq!(part(&report, "abilities")["gain"], 0.0);
    let warnings = report["warnings"].to_string();
    assert!(warnings.contains("opening replaced, the bot crashed in 2 of 2"), "{warnings}");
    assert!(warnings.contains("lost my place"), "{warnings}");
    assert_eq!(sandbox.json("experiments 1")["warnings"], report["warnings"]);

    let broken = sandbox.error(&format!("diagnose 'cmd:sh -c \"exit 3\"' greedy {PATIENT}"));
    assert!(broken.contains("never answers"), "{broken}");
}

#[cfg(unix)]
#[test]
fn a_rebuild_stops_a_diagnosis_with_the_games_so_far() {
    let sandbox = Sandbox::new();
    // It edits itself in its thirtieth game.
    let script = format!(
        r#"
        echo >> games.log
        [ $(wc -l < games.log) = 30 ] && echo '# edited' >> "$0"
        exec "{PACSCOPE}" bot --preset greedy --debug off
        "#
    );
    sandbox.write("bot.sh", script);
    let line = format!("diagnose 'cmd:sh bot.sh' greedy --jobs 1 {PATIENT} -o run.jsonl");
    assert!(sandbox.error(&line).contains("was rebuilt during the run"));
    assert!(sandbox.json("results run.jsonl")["games"].as_u64() > Some(0));
    assert_eq!(sandbox.json("experiments 1")["kind"], "diagnose");
}
