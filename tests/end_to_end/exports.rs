//! `bundle` and `referee`: what pacscope gives to the platform and to other arenas.

use std::process::Command;

use serde_json::{json, Value};

use crate::sandbox::{Sandbox, PACSCOPE, PATIENT};

#[test]
fn the_submission_compiles_alone_and_plays_like_the_linked_engine() {
    let sandbox = Sandbox::new();
    sandbox.ok("params --preset champion --set mate_penalty=0.123456789 -o mine.json");
    sandbox.ok("bundle --preset mine.json -o bot.rs");
    let source = sandbox.read("bot.rs");
    assert!(source.chars().count() < 100_000);
    for needless in ["lost its last pac", "cfg(", "///", "doc=\"", "never revisits"] {
        assert!(!source.contains(needless), "{needless}");
    }
    let mut rustc = Command::new("rustc");
    let built = rustc
        .args(["--edition", "2021", "-O", "bot.rs"])
        .current_dir(sandbox.path(""))
        .output()
        .unwrap();
    assert!(built.status.success(), "{}", String::from_utf8_lossy(&built.stderr));

    for (seed, league) in [(1, 4), (2, 4), (3, 2)] {
        let answers = |player: &str| {
            sandbox.ok(&format!(
                "play --seed {seed} --league {league} --p0 {player} --p1 hunter {PATIENT} -o m.json --force"
            ));
            let record: Value = serde_json::from_str(&sandbox.read("m.json")).unwrap();
            record["turns"]
                .as_array()
                .unwrap()
                .iter()
                .map(|turn| turn[0]["answer"].clone())
                .collect::<Value>()
        };
        assert_eq!(answers("mine.json"), answers("cmd:./bot"));
        let report = sandbox.json("inspect m.json --player 0");
        assert_eq!((&report["reproduces"], &report["problems"]), (&json!(true), &json!([])));
    }
}

#[test]
fn the_referee_speaks_as_local_arenas_expect() {
    let sandbox = Sandbox::new();
    let players = format!(
        "-p1 '\"{PACSCOPE}\" bot --preset hunter' -p2 '\"{PACSCOPE}\" bot --preset classic' {PATIENT}"
    );
    let scores =
        sandbox.json("play --seed -9 --league 3 --p0 hunter --p1 classic")["scores"].clone();
    sandbox.write("game.json", "");
    for seed in ["-d seed=-9", "-seed -9"] {
        let run = sandbox
            .command(&format!("referee {players} {seed} -league 3 -l game.json"))
            .output()
            .unwrap();
        assert_eq!(
            String::from_utf8(run.stdout).unwrap(),
            format!("{}\n{}\nseed=-9\n", scores[0], scores[1])
        );
        assert!(run.stderr.is_empty());
    }
    let game: Value = serde_json::from_str(&sandbox.read("game.json")).unwrap();
    assert_eq!(game["scores"], json!({"0": scores[0], "1": scores[1]}));
    assert!(game["errors"]["1"][2].as_str().unwrap().starts_with("@pac"));
    let report = sandbox.json("inspect game.json");
    assert_eq!(
        [&report["scores"], &report["reproduces"], &report["problems"]],
        [&scores, &json!(true), &json!([])]
    );

    let crash = sandbox.json(&format!(
        "referee -p1 '\"{PACSCOPE}\" -V' -p2 '\"{PACSCOPE}\" bot' -seed 1 {PATIENT}"
    ));
    assert_eq!([&crash["ranks"], &crash["errors"]], [&json!([1, 0]), &json!([1, 0])]);

    sandbox.write("notes.txt", "mine");
    assert!(sandbox.error(&format!("referee {players} -l notes.txt")).contains("already exists"));
}
