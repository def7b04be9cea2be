//! `arena`, `results`, `field` and `tune`.
#![allow(clippy::unwrap_used, reason = "a failure here should fail the test")]

use serde_json::{json, Value};

use crate::sandbox::Sandbox;

/// A sandbox with presets that search little, to keep the tests fast. `idle` does not search at
/// all.
fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    for (name, depth) in [("far", 9), ("near", 3), ("idle", 0)] {
        let params = json!({"shallow_depth": 0, "deep_depth": depth});
        sandbox
            .write(name, json!({"pacscope": "preset", "format": 1, "params": params}).to_string());
    }
    sandbox
}

/// Lines of JSON without their timings, which differ from run to run.
fn untimed(text: &str) -> String {
    let mut pieces = text.split("\"slowest_ms\":");
    let first = pieces.next().unwrap().to_owned();
    pieces.fold(first, |text, piece| {
        text + piece.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.')
    })
}

#[test]
fn results_depend_neither_on_jobs_nor_on_shards() {
    let sandbox = sandbox();
    let whole = sandbox.ok("arena far near idle --seeds -2..3 --jobs 1 -o whole --json");
    sandbox.ok("arena far near idle --seeds 1..3 --jobs 5 -o late");
    sandbox.ok("arena far near idle --seeds -2..1 --jobs 2 -o early");
    assert_eq!(untimed(&sandbox.ok("results late early -o merged --json")), untimed(&whole));
    assert_eq!(untimed(&sandbox.read("merged")), untimed(&sandbox.read("whole")));

    let report: Value = serde_json::from_str(&whole).unwrap();
    assert_eq!((&report["games"], &report["opponents"][1]["wins"]), (&json!(24), &json!(12)));
    assert!(report["opponents"][1]["theirs"]["freezes"].as_u64() >= Some(12));
    sandbox.ok("arena far near idle --seeds 4..4 --set deep_depth=5 -o other");
    assert!(sandbox
        .error("results whole other")
        .contains("the first player or its weights differ"));
}

#[test]
fn a_run_that_was_cut_anywhere_resumes_to_the_same_file() {
    let sandbox = sandbox();
    sandbox.ok("arena far near --games 8 -o whole");
    let whole = sandbox.read("whole");
    sandbox.write("cut", &whole[..whole.len() - 500]);
    assert!(sandbox.error("arena far near --games 8 -o cut").contains("add --resume"));
    assert!(sandbox.error("arena far idle --games 8 -o cut --resume").contains("opponents"));
    assert_eq!(sandbox.json("arena far near --games 8 -o cut --resume")["games"], 8);
    assert_eq!(untimed(&sandbox.read("cut")), untimed(&whole));
}

#[test]
fn a_game_opens_again_and_keeps_all_64_bits_of_its_seed() {
    let sandbox = sandbox();
    let seed = i64::MAX;
    sandbox.ok(&format!("arena far near --seeds {seed}..{seed} -o run"));
    assert!(sandbox.ok("results run --list").contains(&seed.to_string()));
    sandbox.ok("results run --game 2 -o game.json");
    sandbox.ok(&format!("play --seed {seed} --p0 near --p1 far -o played.json"));
    assert_eq!(sandbox.ok("inputs game.json"), sandbox.ok("inputs played.json"));
    assert_eq!(sandbox.ok("inputs run --match 2"), sandbox.ok("inputs played.json"));
    assert!(sandbox.error("inputs run").contains("--match N"));
    assert!(sandbox.error("results run --game 1 -o game.json").contains("already exists"));
}

#[test]
fn the_sequential_test_stops_with_a_plain_last_line() {
    let sandbox = sandbox();
    let last_line = |line: &str| sandbox.ok(line).lines().last().unwrap().to_owned();
    assert!(last_line("arena far idle --sprt --elo1 100")
        .starts_with("Passed: far is stronger than idle"));
    assert!(last_line("arena far far --sprt --elo1 100").starts_with("Failed"));
    assert!(last_line("arena far far --sprt --elo0 -5 --elo1 5 --games 4").starts_with("Undecided"));
    assert!(sandbox.error("arena far near --sprt --elo0 10 --elo1 0").contains("must be below"));
}

#[test]
fn the_saved_field_is_the_default_opposition() {
    let sandbox = sandbox();
    assert_eq!(sandbox.ok("field"), "classic\ngreedy\nhunter\n");
    sandbox.ok("field --add near --remove classic --remove greedy --remove hunter");
    std::fs::remove_file(sandbox.path("near")).unwrap();
    assert_eq!(sandbox.json("arena far --games 2")["opponents"][0]["name"], "near");
    assert!(sandbox.error("field --remove near").contains("last opponent"));
    sandbox.write("config/pacscope/field.json", "{");
    assert!(sandbox.error("arena far").contains("field.json"));
    assert_eq!(sandbox.ok("field --reset").lines().count(), 3);
}

#[test]
fn tuning_mends_a_bad_parameter() {
    let sandbox = sandbox();
    let result = sandbox.json("tune near --preset idle --params deep_depth --games 200 -o tuned");
    assert_eq!(result["verdict"], "stronger");
    assert!(result["edits"][0]["gain_interval"][0].as_f64() > Some(0.0));
    let preset: Value = serde_json::from_str(&sandbox.read("tuned")).unwrap();
    assert_eq!(preset["params"]["deep_depth"].as_f64(), result["changes"][0]["to"].as_f64());
    assert!(!sandbox.path("tuned.checkpoint").exists());
    assert_eq!(sandbox.json("experiments")[0]["findings"][0]["gain"], result["gain"]);
}

#[test]
fn tuning_hands_over_nothing_that_is_not_proven() {
    let sandbox = sandbox();
    let text = sandbox.ok("tune near --preset far --params use_speed --games 100 -o tuned");
    assert!(text.starts_with("No edit was proven stronger"), "{text}");
    assert_eq!(sandbox.json("params --preset tuned"), sandbox.json("params --preset far"));
}

#[test]
fn tuning_a_weight_that_changes_no_move_says_so_and_counts_only_the_games_played() {
    let result = sandbox().json("tune near --preset near --params doubt -o tuned");
    assert!(result["conclusion"].as_str().unwrap().starts_with("No edit of these weights changed"));
    assert!(result["games_played"].as_u64().unwrap() < 100);
}

#[test]
fn tests_and_arena_runs_are_listed_extended_and_compared() {
    let sandbox = sandbox();
    sandbox.ok("field --add idle --remove classic --remove greedy --remove hunter");
    let test = sandbox.json("test --preset near --try deep_depth=0 --try far --length 6");
    assert_eq!(test["findings"][0]["name"], "deep_depth 3 → 0");
    assert!(test["findings"][0]["margin_gain_interval"][1].as_f64() < Some(0.0));
    sandbox.ok("arena far near --games 4");
    assert_eq!(sandbox.json("experiments 2 --extend 1")["findings"][0]["games"], 6);
    let comparison = sandbox.json("experiments --compare 1.1 2.1");
    assert_eq!(comparison["findings"][0]["verdict"], "stronger");
    sandbox.ok("experiments 1 --remove");
    assert_eq!(sandbox.json("experiments").as_array().unwrap().len(), 2);
    assert!(sandbox.error("arena far near --baseline far").contains("nothing to compare"));
}

#[cfg(unix)]
mod with_processes {
    use std::process::{Command, Stdio};

    use super::*;
    use crate::sandbox::{eventually, interrupt, project_file, PACSCOPE, PATIENT};

    /// Starts `line`, and presses Ctrl+C once `file` has at least `lines` lines.
    fn interrupt_after(sandbox: &Sandbox, line: &str, file: &str, lines: usize) {
        let run =
            sandbox.command(line).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        let is_written = || {
            std::fs::read_to_string(sandbox.path(file))
                .is_ok_and(|text| text.lines().count() >= lines)
        };
        eventually("the run wrote its file", is_written);
        interrupt(run);
    }

    #[test]
    fn ctrl_c_keeps_the_games_so_far() {
        let sandbox = sandbox();
        interrupt_after(&sandbox, "arena far near --games 100000000 -o run", "run", 3);
        let games = sandbox.json("results run")["games"].as_u64().unwrap() + 2;
        let resumed = sandbox.ok(&format!("arena far near --games {games} -o run --resume --json"));
        assert_eq!(
            untimed(&resumed),
            untimed(&sandbox.ok(&format!("arena far near --games {games} --json")))
        );
    }

    #[test]
    fn ctrl_c_gives_the_best_proven_preset_and_tuning_resumes() {
        let sandbox = sandbox();
        let tune = "tune near --preset idle --params mate_penalty,deep_depth";
        interrupt_after(&sandbox, &format!("{tune} --games 1800 -o cut"), "cut.checkpoint", 1);
        let depth = |file: &str| {
            sandbox.read(file).parse::<Value>().unwrap()["params"]["deep_depth"].as_u64()
        };
        assert!(depth("cut") > Some(0));
        assert!(sandbox.error(&format!("{tune} -o cut")).contains("add --resume"));
        let error = sandbox.error(&format!("{tune} --league 3 -o cut --resume"));
        assert!(error.contains("other options"));
        let resumed = sandbox.json(&format!("{tune} --games 600 -o cut --resume"));
        assert!(resumed["verdict"] == "stronger" && !sandbox.path("cut.checkpoint").exists());
    }

    #[test]
    fn the_bot_that_crashes_is_named_and_its_games_open_without_running_it() {
        let sandbox = sandbox();
        sandbox.write("crash.sh", "touch ran; echo SPEED 0; exit 3");
        let line = format!(
            "arena far near 'cmd:sh crash.sh' --games 4 --jobs 1024 {PATIENT} -o run --json"
        );
        let run = sandbox.command(&line).output().unwrap();
        let (report, warnings) = (
            serde_json::from_slice::<Value>(&run.stdout).unwrap(),
            String::from_utf8(run.stderr).unwrap(),
        );
        assert_eq!(
            [&report["games"], &report["ours"]["timeouts"], &report["theirs"]["timeouts"]],
            [8, 0, 4]
        );
        assert!(
            warnings.contains("cmd:sh crash.sh timed out in 4") && warnings.contains("1024 jobs"),
            "{warnings}"
        );

        std::fs::remove_file(sandbox.path("ran")).unwrap();
        sandbox.ok("results run --game 3 -o game.json");
        sandbox.ok("inputs game.json");
        assert!(
            sandbox.read("game.json").contains("exit status: 3") && !sandbox.path("ran").exists()
        );
        assert!(sandbox.error("arena far cmd:./typo -o none").contains("cannot start"));
        assert!(!sandbox.path("none").exists());
    }

    /// Runs the recipe exactly as the manual gives it, but for its hosts, seeds and players.
    #[test]
    fn the_recipe_for_several_machines_gives_the_single_run_s_result() {
        if Command::new("parallel").arg("--version").output().is_err() {
            assert!(std::env::var_os("CI").is_none(), "GNU parallel is not installed");
            return eprintln!("skipped: GNU parallel is not installed");
        }
        let sandbox = sandbox();
        let manual = std::fs::read_to_string(project_file("docs/arena.md")).unwrap();
        let recipe = manual
            .split("```")
            .find(|block| block.contains("--sshlogin"))
            .unwrap()
            .trim_start_matches("sh");
        let recipe =
            recipe.replace("1/:,1/box1,1/box2", ":").replace("classic greedy hunter", "far near");
        let recipe = recipe.replace("1..1000 1001..2000 2001..3000", "1..2 3..3 4..5");
        assert!(recipe.contains("--sshlogin : "), "the test must stay on this machine");
        let folder = std::path::Path::new(PACSCOPE).parent().unwrap().display();
        let mut shell = Command::new("sh");
        shell
            .args(["-ec", &recipe])
            .current_dir(sandbox.path(""))
            .env("PARALLEL_HOME", sandbox.path(""));
        let run = shell
            .env("PATH", format!("{folder}:{}", std::env::var("PATH").unwrap()))
            .output()
            .unwrap();
        assert!(run.status.success(), "{}", String::from_utf8_lossy(&run.stderr));
        sandbox.ok("arena far near --seeds 1..5 -o single");
        assert_eq!(untimed(&sandbox.read("all.jsonl")), untimed(&sandbox.read("single")));
    }
}
