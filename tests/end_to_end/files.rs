//! Files from outside: old ones keep opening, and hostile ones do no harm.
//!
//! `tests/fixtures` holds a file of each kind as version 0.1.0 wrote it. They are never made again.
#![allow(clippy::unwrap_used, reason = "a failure here should fail the test")]

use std::process::Stdio;

use serde_json::json;

use crate::sandbox::Sandbox;

#[test]
fn old_replays_open_whole_and_reproduce() {
    let sandbox = Sandbox::with_fixtures();
    for (file, turns) in [
        ("compact.log", 25),
        ("full.log", 2),
        ("match.json", 25),
        ("branch.json", 25),
        ("game.json", 25),
    ] {
        let report = sandbox.json(&format!("inspect {file}"));
        let found = [&report["turns"], &report["reproduces"], &report["problems"]];
        assert_eq!(found, [&json!(turns), &json!(true), &json!([])], "{file}");
    }
}

#[test]
fn old_presets_results_fields_and_checkpoints_still_work() {
    let sandbox = Sandbox::with_fixtures();
    assert_eq!(
        sandbox.ok("params --preset preset.json"),
        sandbox.ok("params --preset classic --set predator_1=-5")
    );

    assert_eq!(sandbox.json("results arena.jsonl")["games"], 4);
    for game in 1..=4 {
        assert_eq!(
            sandbox.json(&format!("inspect arena.jsonl --match {game}"))["problems"],
            json!([])
        );
    }

    let field = sandbox.command("field").env("PACSCOPE_CONFIG", sandbox.path("")).output().unwrap();
    assert_eq!(String::from_utf8(field.stdout).unwrap(), "classic\ncmd:python3 bot.py\n");

    let tune =
        "tune classic --preset classic --params mate_penalty --steps 2 --step-seeds 1 --confirm-seeds 1";
    assert_eq!(
        sandbox.json(&format!("{tune} -o tuned.json --resume"))["changes"][0]["name"],
        "mate_penalty"
    );
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let sandbox = Sandbox::with_fixtures();
    let record = sandbox.read("match.json").replace("classic", "\\u001b[2J\\u009b");
    sandbox.write("hostile.json", record);
    sandbox.write("hostile.log", "@pac {\"format\":1,\"maze\":[\"\\u001b]0;x\\u0007\"]}");
    for text in [sandbox.ok("inspect hostile.json"), sandbox.error("inspect hostile.log")] {
        assert!(
            text.contains("\\u001b") && !text.contains(['\u{1b}', '\u{9b}', '\u{7}']),
            "{text}"
        );
    }
}

#[test]
fn a_closed_pipe_is_a_quiet_exit() {
    let sandbox = Sandbox::with_fixtures();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let run = sandbox
        .command("inputs match.json")
        .stdout(writer)
        .stderr(Stdio::piped())
        .output()
        .unwrap();
    assert!(run.status.success() && run.stderr.is_empty());
}
