//! `review`, on a match, a folder and arena results.

use serde_json::json;

use crate::sandbox::{project_file, Sandbox};

#[test]
fn a_review_has_a_chance_for_each_turn_and_an_account_of_the_margin() {
    let sandbox = Sandbox::new();
    let played = sandbox.json("play --seed 42 --p0 classic --p1 classic -o m.json");
    let review = sandbox.json("review m.json --player 1 --turn 4 --pac 2");
    let list = |name: &str| review[name].as_array().unwrap().iter();
    assert_eq!(played["turns"], list("win_chance").len());
    assert_eq!(list("account").map(|entry| entry["points"].as_i64().unwrap()).sum::<i64>(), -10);
    assert!(review["summary"].as_str().unwrap().starts_with("Lost by 10."));
    assert!(list("moments").any(|moment| moment["turn"].as_u64() <= Some(4) && moment["pac"] == 2));
    assert_eq!(list("options").filter(|option| option["played"] == true).count(), 1);
    assert!(sandbox.error("review m.json --turn 9 --pac 2").contains("no living pac 2 on turn 9"));
}

#[test]
fn the_losses_of_a_run_are_ranked_by_what_recurs() {
    let sandbox = Sandbox::new();
    sandbox.ok("arena greedy classic --games 6 -o run.jsonl");
    let ranking = sandbox.json("review run.jsonl --losses 2 --ranking");
    let themes = ranking["recurring"].as_array().unwrap();
    assert_eq!(ranking["matches"], 2);
    assert!(themes.is_sorted_by_key(|theme| -theme["total_cost"].as_f64().unwrap()));
    assert_eq!(themes[0]["examples"][0]["file"], "run.jsonl");
}

#[test]
fn the_first_sample_leads_from_its_costliest_moment_to_a_win_and_a_fix_as_the_guide_says() {
    let sandbox = Sandbox::new();
    std::fs::copy(project_file("replays/crowd.json"), sandbox.path("m.json")).unwrap();
    let moment = &sandbox.json("review m.json")["moments"][0];
    assert_eq!(json!([moment["turn"], moment["pac"], moment["better"]]), json!([42, 1, "up"]));
    assert_eq!(sandbox.json("play-on m.json --turn 42 --force 1=up")["scores"], json!([143, 139]));
    let fixes = sandbox.json("fix m.json --turn 42 --pac 1 --want up");
    assert_eq!(fixes["fixes"][0]["set"], json!({ "late_factor": 1.4 }));
}
