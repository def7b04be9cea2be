//! `cmd:` players, well and badly behaved. The bots here are shell scripts.
#![allow(clippy::unwrap_used, reason = "a failure here should fail the test")]

use std::os::unix::fs::PermissionsExt;
use std::process::{Command, Stdio};

use serde_json::Value;

use crate::sandbox::{eventually, interrupt, Sandbox, PACSCOPE, PATIENT};

/// Plays `script` as player 1, and gives the reason why it is out.
fn reason_out(sandbox: &Sandbox, script: &str, options: &str) -> String {
    sandbox.write("bot.sh", script);
    let result =
        sandbox.json(&format!("play --seed 1 --p0 classic --p1 'cmd:sh bot.sh' {options}"));
    assert!(result["scores"][0].as_u64() > result["scores"][1].as_u64());
    assert!(result["out"][0].is_null());
    result["out"][1].as_str().unwrap_or_default().to_owned()
}

#[test]
fn a_program_plays_like_the_linked_engine_and_its_stderr_is_kept_by_turn() {
    let sandbox = Sandbox::new();
    let script = r#"it's a "ボット" \ here"#;
    sandbox.write(script, format!("#!/bin/sh\n'{PACSCOPE}' bot --preset classic\n"));
    std::fs::set_permissions(sandbox.path(script), PermissionsExt::from_mode(0o755)).unwrap();
    let linked = sandbox.json("play --seed 4 --p0 classic --p1 hunter");
    let player = shlex::try_quote(&format!("cmd:./{script}")).unwrap().into_owned();
    let result =
        sandbox.json(&format!("play --seed 4 --p0 {player} --p1 hunter {PATIENT} -o m.json"));
    assert_eq!((&result["scores"], &result["turns"]), (&linked["scores"], &linked["turns"]));

    let record: Value = serde_json::from_str(&sandbox.read("m.json")).unwrap();
    for (turn, replies) in (1..).zip(record["turns"].as_array().unwrap()) {
        let last_line = replies[0]["stderr"].as_str().unwrap().lines().last().unwrap();
        assert!(
            last_line.starts_with(&format!("@pac {{\"turn\":{turn},")),
            "turn {turn}: {last_line}"
        );
    }
}

#[test]
fn a_bot_that_cannot_start_is_an_error() {
    let sandbox = Sandbox::new();
    sandbox.write("wrapper.sh", "./no-such-bot");
    for command in ["./no-such-bot", "sh typo.sh", "python3 typo.py", "sh wrapper.sh", "sh \"open"]
    {
        let error =
            sandbox.error(&format!("play --seed 1 --p0 classic --p1 'cmd:{command}' {PATIENT}"));
        assert!(error.contains(&format!("cannot start `{command}`")), "{error}");
    }
    assert!(sandbox.error("play --seed 1 --p0 classic --p1 cmd:").contains("needs a command"));
}

#[test]
fn a_bot_that_misbehaves_loses_with_the_reason_shown() {
    let sandbox = Sandbox::new();
    assert!(reason_out(&sandbox, "exit 3", PATIENT).contains("exit status: 3"));
    assert!(reason_out(&sandbox, "echo WAIT 0; kill -KILL $$", PATIENT).contains("signal: 9"));
    assert!(reason_out(&sandbox, "exit 3", PATIENT).starts_with("crashed"));
    assert!(reason_out(&sandbox, "sleep 600", "").contains("no answer within 1000 ms"));
    assert!(reason_out(&sandbox, "cat /dev/zero", PATIENT).contains("longer than 10000 bytes"));
    assert!(reason_out(&sandbox, "yes", PATIENT).contains("`y` is not a command"));
    // It never reads, and in a league without fog its stdin is soon full.
    assert_eq!(reason_out(&sandbox, "yes 'WAIT 0'", &format!("--league 1 {PATIENT}")), "");
}

#[test]
fn a_flood_of_stderr_is_cut_short() {
    let sandbox = Sandbox::new();
    reason_out(&sandbox, "yes | head -c 5000000 >&2", &format!("{PATIENT} -o m.json"));
    let record = sandbox.read("m.json");
    assert!(record.len() < 500_000 && record.contains("4737856 more bytes of stderr were dropped"));
}

#[test]
fn ctrl_c_ends_the_whole_process_tree() {
    let sandbox = Sandbox::new();
    assert!(Command::new("mkfifo").arg(sandbox.path("lifeline")).status().unwrap().success());
    sandbox.write("wrapper.sh", "sleep 600 > lifeline & wait");
    let mut play =
        sandbox.command("play --seed 1 --p0 classic --p1 'cmd:sh wrapper.sh' --turn-ms 600000");
    let run = play.stderr(Stdio::null()).spawn().unwrap();
    // Opening returns once the grandchild runs, and reading once it is gone.
    let lifeline = std::fs::File::open(sandbox.path("lifeline")).unwrap();
    interrupt(run);
    let reader = std::thread::spawn(|| std::io::read_to_string(lifeline));
    eventually("the grandchild ended", || reader.is_finished());
}
