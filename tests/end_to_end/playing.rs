//! `bot`, `play`, `inputs` and `params`.

use std::fs::File;

use serde_json::Value;

use crate::sandbox::Sandbox;

#[test]
fn the_bot_on_stdin_gives_the_answers_of_the_linked_engine_in_every_league() {
    let sandbox = Sandbox::new();
    for league in 1..=4 {
        sandbox.ok(&format!(
            "play --seed -5 --league {league} --p0 hunter --p1 classic -o m.json --force"
        ));
        let input = sandbox.ok("inputs m.json --player 1");
        sandbox.write("input", &input);
        let run = sandbox
            .command("bot --preset classic")
            .stdin(File::open(sandbox.path("input")).unwrap())
            .output()
            .unwrap();

        let record: Value = serde_json::from_str(&sandbox.read("m.json")).unwrap();
        let answers = record["turns"]
            .as_array()
            .unwrap()
            .iter()
            .map(|turn| turn[1]["answer"].as_str().unwrap());
        assert_eq!(
            String::from_utf8(run.stdout).unwrap().lines().collect::<Vec<_>>(),
            answers.collect::<Vec<_>>()
        );
        sandbox.write("bot.log", run.stderr);
        assert_eq!(sandbox.ok("inputs bot.log"), input, "the log holds the exact input");
    }
}

#[test]
fn a_bad_parameter_is_named_with_its_cause() {
    let sandbox = Sandbox::new();
    assert!(sandbox.error("params --set deep_dept=3").contains("did you mean `deep_depth`"));
    assert!(sandbox
        .error("params --set deep_depth=99")
        .contains("a whole number from 0 to 30, not 99"));
    assert!(sandbox.error("params --set super_value=NaN").contains("NaN"));
    assert!(sandbox.error("params --preset nope").contains("neither a preset"));
}

#[test]
fn a_saved_preset_plays_like_the_values_in_it() {
    let sandbox = Sandbox::new();
    sandbox.ok("params --preset hunter -o mine.json");
    let scores = |player| {
        sandbox.json(&format!("play --seed 3 --p0 {player} --p1 classic"))["scores"].clone()
    };
    assert_eq!(scores("mine.json"), scores("hunter"));
    assert!(sandbox.error("params -o mine.json").contains("already exists"));
}
