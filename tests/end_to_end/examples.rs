//! The example bots: each is built, played, and read back from its log alone.
#![allow(clippy::unwrap_used, reason = "a failure here should fail the test")]

use std::process::{Command, Stdio};

use serde_json::{json, Value};

use crate::sandbox::{project_file, Sandbox, PATIENT};

/// Whether `tool` is installed. CI must have it.
fn has(tool: &str) -> bool {
    let is_present = Command::new(tool).arg("--version").stdout(Stdio::null()).status().is_ok();
    assert!(is_present || std::env::var_os("CI").is_none(), "CI needs `{tool}`");
    is_present
}

fn records(log: &str) -> Vec<Value> {
    log.lines().map(|line| line.strip_prefix("@pac ").unwrap().parse().unwrap()).collect()
}

/// The stdout and stderr of `bot` on the saved input, with these environment variables.
fn run(sandbox: &Sandbox, bot: &[&str], variables: &[(&str, &str)]) -> (String, String) {
    let mut command = Command::new(bot[0]);
    command.args(&bot[1..]).env_remove("PACSCOPE_STDERR_BYTES").envs(variables.iter().copied());
    let output =
        command.stdin(std::fs::File::open(sandbox.path("input")).unwrap()).output().unwrap();
    assert!(output.status.success());
    (String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap())
}

fn check_example(sandbox: &Sandbox, bot: &[&str]) {
    // This seed has five pacs a side, so its records are as large as they get.
    let player = format!("cmd:{}", shlex::try_join(bot.iter().copied()).unwrap());
    let player = shlex::try_quote(&player).unwrap();
    sandbox.ok(&format!("play --seed 2005 --p0 classic --p1 {player} {PATIENT} -o match.json"));
    let report = sandbox.json("inspect match.json");
    assert_eq!([&report["player"], &report["problems"]], [&json!(1), &json!([])]);
    assert!(report["out"][1].as_str().is_none_or(|why| why == "lost its last pac"));
    let error = |whose: &str| report["belief"]["pellets"][whose].as_f64().unwrap();
    assert!(error("tracker") < error("bot"));
    let input = sandbox.ok("inputs match.json");
    sandbox.write("input", &input);

    let (answers, site_log) = run(sandbox, bot, &[]);
    let sizes: Vec<usize> = site_log.split_inclusive('\n').map(str::len).collect();
    assert!(
        sizes[0] + sizes[1] <= 4096 && sizes[2..].iter().all(|&size| size <= 1024),
        "{sizes:?}"
    );
    assert!(records(&site_log)[1..].iter().all(|record| record["plans"][0]["do"] != Value::Null));
    sandbox.write("site.log", &site_log);
    assert_eq!(sandbox.json("inspect site.log")["problems"], json!([]));
    assert_eq!(sandbox.ok("inputs site.log"), input);

    let (same_answers, local_log) = run(sandbox, bot, &[("PACSCOPE_STDERR_BYTES", "262144")]);
    assert_eq!(same_answers, answers);
    let plans = records(&local_log)[2]["plans"].as_array().unwrap().clone();
    for field in ["route", "score", "heat", "note", "alternatives"] {
        assert!(plans.iter().any(|plan| plan[field] != Value::Null), "{field}");
    }
    sandbox.write("local.log", &local_log);
    assert_eq!(sandbox.json("inspect local.log")["problems"], json!([]));

    let (other_answers, other_log) = run(sandbox, bot, &[("PAC_unseen", "0.987654321")]);
    assert_eq!(records(&other_log)[0]["weights"]["unseen"]["value"], 0.987_654_321);
    assert_ne!(other_answers, answers);
}

#[test]
fn the_cpp_example_logs_its_thinking_within_the_site_s_limit_and_obeys_its_weights() {
    if !has("c++") {
        return;
    }
    let sandbox = Sandbox::new();
    let bot = sandbox.path("bot");
    let mut build = Command::new("c++");
    build.args([
        "-std=c++17",
        "-Wall",
        "-Wextra",
        "-Werror",
        &project_file("examples/bot.cpp"),
        "-o",
    ]);
    assert!(build.arg(&bot).status().unwrap().success());
    check_example(&sandbox, &[bot.to_str().unwrap()]);
}

#[test]
fn the_cpp_header_works_in_contest_code_and_leaves_many_weights_out_on_the_site() {
    if !has("c++") {
        return;
    }
    let sandbox = Sandbox::new();
    let bot = sandbox.path("bot");
    let mut build = Command::new("c++");
    build.args(["-std=c++17", "-O1", "-ffast-math", "-I", &project_file("examples")]);
    build.args([&project_file("tests/end_to_end/contest_style.cpp"), "-o"]);
    assert!(build.arg(&bot).status().unwrap().success());
    let bot = [bot.to_str().unwrap()];
    sandbox.write("input", "");

    let (_, site_log) = run(&sandbox, &bot, &[]);
    assert!(site_log.len() <= 4096);
    sandbox.write("site.log", site_log);
    let report = sandbox.json("inspect site.log --turn 1");
    let plan = &report["decisions"][0];
    assert_eq!(json!([report["problems"], plan["route"], plan["score"]]), json!([[], "RR", 0.0]));
    let routes = plan["alternatives"].as_array().unwrap().iter().map(|other| &other["route"]);
    assert_eq!(routes.collect::<Vec<_>>(), ["R", "RL", "RRR", "RRL"]);

    let (_, local_log) = run(&sandbox, &bot, &[("PACSCOPE_STDERR_BYTES", "262144")]);
    assert_eq!(records(&local_log)[0]["weights"].as_object().unwrap().len(), 60);
}

#[test]
fn the_python_example_does_the_same() {
    if has("python3") {
        check_example(&Sandbox::new(), &["python3", &project_file("examples/nearest_pellet.py")]);
    }
}
