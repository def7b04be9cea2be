//! Bots of several files, bots that ignore their weights, and rivals that cannot be run.
#![allow(clippy::unwrap_used, reason = "a failure here should fail the test")]

use serde_json::json;

use crate::sandbox::{Sandbox, PACSCOPE, PATIENT};

#[test]
fn an_edit_to_a_second_file_is_a_new_build_and_the_bots_own_output_is_not() {
    let sandbox = Sandbox::new();
    sandbox.write("bot.sh", "date +%N >> trace.txt; . ./brain.sh; echo WAIT $pac");
    sandbox.write("brain.sh", "pac=$(cat pac.txt)");
    sandbox.write("pac.txt", "0");
    sandbox.write("trace.txt", "begun");
    let arena = |games| format!("arena 'cmd:sh bot.sh' greedy {PATIENT} --games {games} -o run");
    sandbox.ok(&arena(2));
    sandbox.write("report.txt", "kept for later");
    sandbox.ok(&format!("{} --resume", arena(4)));

    sandbox.write("pac.txt", "1");
    let error = sandbox.error(&format!("{} --resume", arena(6)));
    assert!(error.contains("another build") && error.contains("pac.txt"), "{error}");
    sandbox.write("pac.txt", "0");
    sandbox.write("brain.sh", "pac=1");
    assert!(sandbox.error(&format!("{} --resume", arena(6))).contains("another build"));
}

#[test]
fn a_weight_that_the_bot_does_not_take_is_an_error() {
    let sandbox = Sandbox::new();
    let header = r#"@pac {"weights":{"pick":{"value":'${PAC_PICK:-2}',"min":0,"max":100}}}"#;
    sandbox.write("bot.sh", format!("echo '{header}' >&2; while read -r _; do echo WAIT 0; done"));
    sandbox.ok(&format!("play --seed 1 --p0 'cmd:sh bot.sh' --p1 greedy {PATIENT} -o m.json"));
    for line in [
        "arena 'cmd:sh bot.sh' greedy --set pick=2.1",
        "arena greedy 'cmd:PAC_pick=9 sh bot.sh'",
        "play --seed 1 --p0 'cmd:PAC_pick=9 sh bot.sh' --p1 greedy",
        "inspect m.json --bot 'cmd:sh bot.sh' --set pick=1",
        "tune --bot 'cmd:sh bot.sh' -o tuned.json",
    ] {
        let error = sandbox.error(line);
        assert!(error.contains("did not take a weight") && error.contains("PAC_pick"), "{error}");
    }
}

#[test]
fn a_rival_keeps_to_its_recorded_commands_only_while_its_input_is_the_same() {
    let sandbox = Sandbox::new();
    let rival = format!("'cmd:\"{PACSCOPE}\" bot --preset hunter --debug off'");
    let original = sandbox.json(&format!("play --seed 2 --p0 greedy --p1 {rival} {PATIENT} -o m"));
    let play_on = |options: &str| sandbox.json(&format!("play-on m --turn 1 {PATIENT} {options}"));
    for player in [0, 1] {
        let unchanged = play_on(&format!("--player {player}"));
        assert_eq!(unchanged["scores"], original["scores"]);
        assert_eq!(unchanged["fork"]["takeovers"], json!([null, null]));
    }

    let edit = "--player 0 --set use_speed=0";
    let stood_in = play_on(edit);
    let takeover = &stood_in["fork"]["takeovers"][1];
    assert_eq!(json!([takeover["name"], takeover["agreement"]]), json!(["hunter", 1.0]));
    let real = play_on(&format!("{edit} --opponent {rival}"));
    assert_eq!(real["fork"]["takeovers"][1]["turn"], takeover["turn"]);
    assert_eq!(real["fork"]["unreliable_from"], json!(null));
    assert!(real["scores"] == stood_in["scores"] && real["scores"] != original["scores"]);
}

/// It reads every turn's input, and then runs `answer`.
fn bot(weights: &str, answer: &str) -> String {
    format!(
        r#"echo '@pac {{"weights":{{{weights}}}}}' >&2
        read -r width rows
        while [ $((rows -= 1)) -ge 0 ]; do read -r row; done
        while read -r scores; do
          read -r lines; while [ $((lines -= 1)) -ge 0 ]; do read -r pac; done
          read -r lines; while [ $((lines -= 1)) -ge 0 ]; do read -r x y points; done
          {answer}
        done"#
    )
}

#[test]
fn tuning_reports_each_forfeit_with_its_weights_and_stderr() {
    let sandbox = Sandbox::new();
    let weight = r#""calm":{"value":'${PAC_calm:-1}',"min":0,"max":1,"whole":true}"#;
    let answer = "[ ${PAC_calm:-1} = 1 ] || { echo 'divided by 0' >&2; exit 1; }; echo WAIT 0";
    sandbox.write("bot.sh", bot(weight, answer));
    let options = format!("--league 1 --games 10 {PATIENT}");
    let tuned = sandbox.json(&format!("tune greedy --bot 'cmd:sh bot.sh' {options} -o tuned"));
    assert_eq!(tuned["forfeits"][0]["name"], "cmd:PAC_calm=0 sh bot.sh");
    assert!(tuned["forfeits"][0]["first"].as_str().unwrap().contains("divided by 0"));
    assert_eq!(json!([tuned["changes"], tuned["export"]]), json!([[], ""]));
}

#[test]
fn a_listed_build_still_plays_after_an_edit_and_an_erratic_opponent_is_named() {
    let sandbox = Sandbox::new();
    std::fs::create_dir(sandbox.path("bot")).unwrap();
    sandbox.write("bot/bot.sh", bot("", ". ./bot/answer.sh"));
    sandbox.write("bot/answer.sh", "echo WAIT 0");
    let options = format!("--league 1 --games 2 {PATIENT}");
    sandbox.ok(&format!("arena 'cmd:sh bot/bot.sh' greedy {options}"));
    sandbox.write("bot/answer.sh", "exit 1");
    let extended = sandbox.json("experiments 1 --extend 1");
    assert_eq!(
        json!([extended["findings"][0]["games"], extended["findings"][0]["warnings"]]),
        json!([4, []])
    );

    sandbox.write("bot/answer.sh", "echo MOVE 0 $(($$ % 20)) $(($$ / 20 % 9))");
    let line = format!("arena greedy 'cmd:sh bot/bot.sh' --baseline hunter {options}");
    let stderr = sandbox.command(&line).output().unwrap().stderr;
    assert!(String::from_utf8(stderr).unwrap().contains("does not repeat itself"));
}
