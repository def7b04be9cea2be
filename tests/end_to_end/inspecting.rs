//! `inspect` and `check`, the samples, and the program with no display.

use std::process::Stdio;

use serde_json::json;

use crate::sandbox::{project_file, Sandbox};

fn sample(name: &str) -> String {
    format!("'{}'", project_file(&format!("replays/{name}")))
}

#[test]
fn every_sample_reproduces_and_shows_what_its_title_says() {
    let sandbox = Sandbox::new();
    let samples = [
        ("crowd.json", 44, "kill", "caught"),
        ("freeze.json", 12, "freeze", "repelled"),
        ("reserved.log", 18, "freeze", "reserved"),
        ("duel.json", 8, "duel_lock", "blocked_by_enemy"),
        ("ambush.json", 33, "death", "killer_unseen"),
    ];
    assert_eq!(std::fs::read_dir(project_file("replays")).unwrap().count(), samples.len());
    for (name, turn, kind, cause) in samples {
        let report = sandbox.json(&format!("inspect {}", sample(name)));
        assert_eq!(json!([report["reproduces"], report["problems"]]), json!([true, []]), "{name}");
        let mut incidents = report["incidents"].as_array().unwrap().iter();
        assert!(
            incidents.any(|found| json!([found["turn"], found["kind"], found["cause"]])
                == json!([turn, kind, cause])),
            "{name}"
        );
    }
}

#[test]
fn one_decision_is_explained_with_and_without_an_edit() {
    let sandbox = Sandbox::new();
    let moment = format!("inspect {} --turn 12 --pac 1", sample("freeze.json"));
    let text = sandbox.ok(&moment);
    assert!(text.contains("Going up leads to a cell that is off limits after the duel there"));
    assert!(text.contains("going down is not worth it because of enemy 2."));
    assert!(
        text.contains("It goes up with duel_") && text.contains("It goes down with "),
        "{text}"
    );

    let report = sandbox.json(&format!("{moment} --set predator_3=5 --through 15,6"));
    let pac = &report["turn"]["pacs"][0];
    let last_total = pac["ledger"].as_array().unwrap().last().unwrap()["total"].as_f64().unwrap();
    assert_eq!(last_total * pac["factor"].as_f64().unwrap(), pac["score"]);
    assert_eq!(pac["alternatives"].as_array().unwrap().last().unwrap()["name"], "through (15,6)");
    assert!(report["changed"]
        .as_array()
        .unwrap()
        .iter()
        .any(|change| change["turn"] == 12 && change["from"] == "WAIT"));
    assert!(sandbox
        .error(&format!("inspect {} --turn 99", sample("freeze.json")))
        .contains("from 1 to 54"));
}

#[test]
fn many_files_are_totalled_and_a_bad_one_does_not_stop_the_rest() {
    let sandbox = Sandbox::new();
    sandbox.write("notes.txt", "hello");
    let run = sandbox.command(&format!("inspect notes.txt {}", sample(""))).output().unwrap();
    let (stdout, stderr) =
        (String::from_utf8(run.stdout).unwrap(), String::from_utf8(run.stderr).unwrap());
    assert!(stdout.contains("in 5 matches") && stdout.contains("killer_unseen"), "{stdout}");
    assert!(!run.status.success() && stderr.contains("notes.txt"), "{stderr}");
}

#[test]
fn control_characters_from_a_file_never_reach_the_terminal() {
    let sandbox = Sandbox::new();
    let text = std::fs::read_to_string(project_file("replays/freeze.json")).unwrap();
    sandbox.write("m.json", text.replacen("hunter", "\\u001b[2J\\u009b", 1));
    for line in ["inspect m.json", "inspect m.json --json"] {
        assert!(sandbox.ok(line).contains("\\u001b[2J\\u009b"));
    }
}

#[test]
fn a_closed_pipe_is_a_quiet_exit() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let run = Sandbox::new()
        .command(&format!("inspect {}", sample("")))
        .stdout(writer)
        .stderr(Stdio::piped())
        .output()
        .unwrap();
    assert!(run.status.success() && run.stderr.is_empty());
}

#[test]
fn check_passes_with_the_fix_and_fails_without_it() {
    let (sandbox, pins) = (Sandbox::new(), project_file("tests/fixtures/pins.json"));
    let kept = sandbox.json(&format!("check '{pins}' --preset classic --set predator_3=0"));
    assert_eq!(
        json!([kept["turn"], kept["pac"], kept["note"], kept["holds"]]),
        json!([12, 1, "no freeze", true])
    );
    assert!(sandbox
        .error(&format!("check '{pins}' --preset classic"))
        .contains("1 of 1 pins are broken"));
    assert!(sandbox.error("check").contains("there are no pins yet"));
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_display_it_points_to_the_subcommands() {
    let run = Sandbox::new()
        .command("")
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY")
        .output()
        .unwrap();
    assert_eq!(run.status.code(), Some(1));
    assert!(String::from_utf8(run.stderr).unwrap().contains("The subcommands need no window"));
}
