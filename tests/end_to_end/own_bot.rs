//! The user's own program as an engine: re-runs, weights, pins, fixes, branches, tuning and
//! baselines.
#![allow(clippy::unwrap_used, reason = "a failure here should fail the test")]

use serde_json::{json, Value};

use crate::sandbox::{project_file, Sandbox, PATIENT};

/// From a `zeal` of 5 it heads for the last pellet in its input, and below that it waits.
const BOT: &str = r#"
zeal=${PAC_zeal:-4}
echo '@pac {"format":1,"weights":{"zeal":{"value":'$zeal',"min":0,"max":10,"whole":true,"help":"Eagerness"}}}' >&2
read -r width rows
while [ $((rows -= 1)) -ge 0 ]; do read -r row; done
while read -r scores; do
  turn=$((turn + 1))
  read -r lines; while [ $((lines -= 1)) -ge 0 ]; do read -r pac; done
  read -r lines; while [ $((lines -= 1)) -ge 0 ]; do read -r x y points; done
  answer="WAIT 0"; [ $zeal -lt 5 ] || answer="MOVE 0 $x $y"
  # EDIT
  printf '@pac {"turn":%s,"plans":[{"pac":0,"score":%s,"note":"a\\nb","heat":{"food":[[%s,%s,2]]}}]}\n' $turn $zeal $x $y >&2
  echo $answer
done
"#;
const PLAYER: &str = "'cmd:sh bot.sh'";

/// A sandbox with the bot, and `lost.json`, in which it waits as player 1.
fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("bot.sh", BOT);
    sandbox.write(
        "idle",
        r#"{"pacscope":"preset","format":1,"params":{"shallow_depth":0,"deep_depth":0}}"#,
    );
    sandbox
        .ok(&format!("play --seed 2 --league 1 --p0 greedy --p1 {PLAYER} {PATIENT} -o lost.json"));
    sandbox
}

fn edit(sandbox: &Sandbox, code: &str) {
    sandbox.write("bot.sh", BOT.replace("# EDIT", code));
}

#[test]
fn a_re_run_lists_what_an_edit_of_code_or_weights_changes() {
    let sandbox = sandbox();
    let inspect = |options| sandbox.json(&format!("inspect lost.json --bot {PLAYER} {options}"));
    assert_eq!(json!([inspect("")["player"], inspect("")["changed"]]), json!([1, []]));
    let first = inspect("--set zeal=7")["changed"][0].clone();
    assert_eq!(
        json!([first["turn"], first["from"], first["score"], first["note"]]),
        json!([1, "WAIT", 7.0, "a\nb"])
    );
    assert_eq!(first["heat"]["food"][0][2], 2.0);

    edit(&sandbox, "[ $turn != 3 ] || answer='MOVE 0 1 1'");
    let report = inspect("");
    assert_eq!(
        json!([report["changed"].as_array().unwrap().len(), report["changed"][0]["to"]]),
        json!([1, "MOVE 1 1"])
    );
    assert_eq!(
        json!([report["approximate_from"], report["rerun"]["disagrees_from"]]),
        json!([4, null])
    );
    let text = sandbox.ok(&format!("inspect lost.json --bot {PLAYER} --turn 3 --pac 0"));
    assert!(
        text.contains("Pac 0: WAIT, score 4, \"a\\nb\"") && text.contains("Pac 0: MOVE 1 1"),
        "{text}"
    );
}

#[test]
fn a_re_run_says_when_the_bot_is_random_or_fails() {
    let sandbox = sandbox();
    let line = format!("inspect lost.json --bot {PLAYER}");
    edit(&sandbox, "[ $turn != 2 ] || ! mkdir once 2> /dev/null || answer='MOVE 0 1 1'");
    assert_eq!(sandbox.json(&line)["rerun"]["disagrees_from"], 2);
    edit(&sandbox, "[ $turn != 5 ] || { echo 'no plan' >&2; exit 3; }");
    let error = sandbox.error(&line);
    assert!(error.contains("crashed on turn 5") && error.contains("no plan"), "{error}");
    edit(&sandbox, "[ $turn != 5 ] || answer=JUMP");
    assert!(sandbox.error(&line).contains("disqualified on turn 5"));
}

#[test]
fn a_recorded_command_is_never_run_unasked() {
    let sandbox = sandbox();
    edit(&sandbox, "touch ran");
    for line in [
        "inspect lost.json --turn 2",
        "play-on lost.json --turn 2",
        "play-on lost.json --turn 2 --player 0",
    ] {
        sandbox.ok(line);
    }
    assert!(!sandbox.path("ran").exists());
}

#[test]
fn declared_weights_are_listed_checked_tuned_and_exported() {
    let sandbox = sandbox();
    let weight = sandbox.json("params --bot 'cmd:PAC_zeal=6 sh bot.sh'")[0].clone();
    assert_eq!(
        json!([weight["name"], weight["kind"], weight["default"], weight["value"]]),
        json!(["zeal", "whole", 4.0, 6.0])
    );
    assert!(sandbox
        .error(&format!("params --bot {PLAYER} --set zeal=11"))
        .contains("from 0 to 10"));
    assert!(sandbox
        .error(&format!("params --bot {PLAYER} --set zael=1"))
        .contains("did you mean `zeal`"));
    assert!(sandbox.error("inspect lost.json --set zeal=5").contains("add --bot"));

    let frozen =
        shlex::try_quote(&project_file("tests/fixtures/program-preset.json")).unwrap().into_owned();
    assert_eq!(sandbox.json(&format!("params --bot {PLAYER} --preset {frozen}"))[0]["value"], 7.0);
    for (fields, error) in
        [(r#""params":{"zeal":1,"zeal":2}"#, "twice"), (r#""params":{},"zeal":2"#, "inside")]
    {
        sandbox.write("bad.json", format!(r#"{{"pacscope":"preset","format":1,{fields}}}"#));
        assert!(sandbox.error(&format!("params --bot {PLAYER} --preset bad.json")).contains(error));
    }

    let options = format!("--league 1 --games 60 --confirm-seeds 6 {PATIENT}");
    let tuned = sandbox.json(&format!("tune idle --bot {PLAYER} {options} -o tuned.json"));
    let zeal = tuned["changes"][0]["to"].as_f64().unwrap();
    assert!(zeal >= 5.0 && tuned["gain"].as_f64() > Some(0.0), "{tuned}");
    assert_eq!(
        sandbox.ok(&format!("params --bot {PLAYER} --preset tuned.json --export")),
        format!("whole_weight(\"zeal\", {zeal}, 0, 10, \"Eagerness\")\n")
    );
}

#[test]
fn pins_and_fixes_ask_the_program() {
    let sandbox = sandbox();
    let input = sandbox.ok("inputs lost.json");
    let lines: Vec<&str> = input.lines().collect();
    let height: usize = lines[0].split(' ').nth(1).unwrap().parse().unwrap();
    let turn = &lines[height + 1..];
    let turn = &turn[..5 + turn[4].parse::<usize>().unwrap()];
    let history = json!([{"turn": 1, "input": turn.join("|"), "sent": (["WAIT"; 5])}]);
    let maze: Vec<String> = lines[1..=height].iter().map(|row| row.replace(' ', ".")).collect();
    let pin = json!({"note": "x\ny", "source": "m", "pac": 0, "must": "WAIT", "foreign": true, "maze": maze, "history": history});
    sandbox.write("pins.json", json!({"pacscope": "pins", "format": 1, "pins": [pin]}).to_string());
    assert!(sandbox.error("check pins.json").contains("--bot"));
    assert_eq!(sandbox.ok(&format!("check pins.json --bot {PLAYER}")).lines().count(), 1);
    assert!(sandbox
        .error(&format!("check pins.json --bot {PLAYER} --set zeal=5"))
        .contains("1 of 1"));

    let changed =
        sandbox.json(&format!("inspect lost.json --bot {PLAYER} --set zeal=5"))["changed"].clone();
    let fix = |want: &str| {
        sandbox.json(&format!(
            "fix lost.json --turn 1 --pac 0 --want '{want}' --bot {PLAYER} --pins pins.json"
        ))
    };
    let best = fix(changed[0]["to"].as_str().unwrap())["fixes"][0].clone();
    assert_eq!(
        json!([best["set"], best["changes"]]),
        json!([{"zeal": 5.0}, changed.as_array().unwrap().len()])
    );
    assert_eq!(best["broken_pins"].as_array().unwrap().len(), 1);
    assert!(fix("SPEED")["obstacle"].as_str().unwrap().contains("no abilities"));
}

#[test]
fn a_program_plays_on_with_its_weights_or_a_forced_move() {
    let sandbox = sandbox();
    let play_on = |options: &str| {
        sandbox.json(&format!("play-on lost.json --turn 3 --bot {PLAYER} {PATIENT} {options}"))
    };
    assert_eq!(play_on("")["scores"], sandbox.json("inspect lost.json")["scores"]);
    let eager = play_on("--set zeal=9");
    assert!(
        eager["scores"][1].as_u64() > Some(0)
            && eager["names"] == json!(["greedy", "cmd:PAC_zeal=9 sh bot.sh"])
    );
    let forced = play_on("--force '0=MOVE 1 1' -o forced.json");
    assert!(
        forced["scores"][1] == 1 && forced["fork"]["forced"]["command"] == "MOVE 1 1",
        "{forced}"
    );
}

#[test]
fn built_in_players_go_on_as_they_were_and_an_edit_stays_on_its_side() {
    let sandbox = Sandbox::new();
    let original = sandbox.json("play --seed 2 --p0 classic --p1 classic -o m.json");
    assert_eq!(sandbox.json("play-on m.json --turn 9")["scores"], original["scores"]);
    sandbox.ok("play-on m.json --turn 1 --set use_speed=0 -o slow.json");
    let record: Value = sandbox.read("slow.json").parse().unwrap();
    assert_eq!(
        [0, 1].map(|side| record["turns"][0][side]["answer"].to_string().contains("SPEED")),
        [false, true]
    );
    assert!(sandbox.error("play-on m.json --turn 2 --force 0=SPEED").contains("cooldown is 9"));
    assert!(sandbox.error("play-on m.json --turn 1 -o slow.json").contains("--replace"));
}

#[test]
fn a_baseline_gives_the_gain_and_the_flipped_games_open_with_their_records() {
    let sandbox = sandbox();
    let line =
        format!("arena {PLAYER} idle --set zeal=9 --baseline {PLAYER} --league 1 --games 6 {PATIENT} -o run");
    let report = sandbox.json(&line);
    assert_eq!(
        json!([report["wins"], report["baseline"]["draws"], report["gain"]]),
        json!([6, 6, 50.0])
    );
    assert!(
        report["gain_interval"][0].as_f64() < Some(50.0)
            && report["flipped"].as_array().unwrap().len() == 6
    );
    assert_eq!(
        json!([report["flipped"][1]["game"], report["flipped"][1]["parts_on"]]),
        json!([2, 1])
    );
    assert_eq!(sandbox.json("results run")["flipped"], report["flipped"]);

    sandbox.ok("results run --game 2 --baseline -o old.json");
    let score =
        |file| sandbox.json(&format!("inspect {file} --turn 1"))["decisions"][0]["score"].clone();
    assert_eq!([score("run --match 2"), score("old.json")], [9.0, 4.0]);
}

#[test]
fn the_totals_of_a_run_lead_to_its_games() {
    let sandbox = Sandbox::new();
    sandbox.ok("arena greedy hunter --games 6 -o run");
    let totals = sandbox.json("inspect run")["totals"].as_array().unwrap().clone();
    let deaths = totals
        .iter()
        .filter(|total| total["kind"] == "death")
        .map(|total| total["count"].as_u64().unwrap());
    assert_eq!(sandbox.json("results run")["ours"]["deaths"], deaths.sum::<u64>());
    let (total, example) = (&totals[0], &totals[0]["games"][0]);
    let game = sandbox.json(&format!("inspect run --match {}", example["game"]));
    let is_it = |incident: &Value| {
        [&incident["kind"], &incident["turn"], &incident["player"]]
            == [&total["kind"], &example["turn"], &game["player"]]
    };
    assert!(game["incidents"].as_array().unwrap().iter().any(is_it));
}
