//! `review`, on a match, a folder and arena results.

use serde_json::json;

use crate::sandbox::{project_file, Sandbox};

/// Player 0's pac walks into a predator, with enough pellets to win behind it.
fn suicide() -> String {
    let start = json!({
        "rows": ["#............_________.#"],
        "teams": [[[13, 0, "ROCK", 0, 9]], [[15, 0, "PAPER", 0, 9]]],
        "scores": [0, 0],
    });
    let turn = json!([{"answer": "MOVE 0 14 0"}, {"answer": "MOVE 0 14 0"}]);
    let names = ["mine", "rival"];
    json!({"pacscope": "match", "format": 2, "start": start, "league": 4, "names": names, "turns": [turn]})
        .to_string()
}

#[test]
fn the_moment_the_options_and_the_curve_give_one_decision_the_same_figures() {
    let sandbox = Sandbox::new();
    sandbox.write("m.json", suicide());
    let review = sandbox.json("review m.json --turn 1 --pac 0");
    let list = |name: &str| review[name].as_array().unwrap().iter();
    assert_eq!(list("account").map(|entry| entry["points"].as_i64().unwrap()).sum::<i64>(), -13);
    assert!(review["summary"].as_str().unwrap().starts_with("Lost by 13."));

    let moment = &review["moments"][0];
    let better = list("options").find(|option| option["move"] == moment["better"]).unwrap();
    let played = list("options").find(|option| option["played"] == true).unwrap();
    assert_eq!([&better["gain"], &better["gain_interval"]], [&moment["cost"], &moment["interval"]]);
    assert_eq!(json!([played["win_chance"], better["win_chance"]]), json!([0.0, 1.0]));
    assert_eq!(review["win_chance"], json!([0.0]));
    assert!(sandbox.error("review m.json --turn 1 --pac 2").contains("no living pac 2 on turn 1"));
}

#[test]
fn the_losses_of_a_run_and_of_a_file_are_ranked_by_what_recurs() {
    let sandbox = Sandbox::new();
    let params = json!({"shallow_depth": 0, "deep_depth": 0, "use_speed": false});
    sandbox.write(
        "idle.json",
        json!({"pacscope": "preset", "format": 1, "params": params}).to_string(),
    );
    sandbox.ok("arena idle.json greedy --games 2 -o run.jsonl");
    sandbox.write("m.json", suicide());
    let ranking = sandbox.json("review run.jsonl m.json --losses 1 --ranking");
    let [danger, standing, ..] = &ranking["recurring"].as_array().unwrap()[..] else { panic!() };
    assert_eq!(
        json!([ranking["matches"], danger["theme"], danger["total_cost"]]),
        json!([2, "danger", 1.0])
    );
    assert_eq!([&standing["theme"], &standing["examples"][0]["file"]], ["standing", "run.jsonl"]);
}

#[test]
fn the_first_sample_leads_from_its_freeze_to_an_edit_and_a_win_as_the_guide_says() {
    let sandbox = Sandbox::new();
    std::fs::copy(project_file("replays/freeze.json"), sandbox.path("m.json")).unwrap();
    let ways_out = sandbox.ok("inspect m.json --turn 12 --pac 1");
    assert!(ways_out.contains("gave up a duel") && ways_out.contains("predator_3=-1"));
    let line = sandbox.json("play-on m.json --turn 12 --set predator_3=-1");
    assert_eq!(line["scores"], json!([115, 91]));
}
