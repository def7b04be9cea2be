//! Statistics are not fooled, nothing is lost, and input is taken as people type it.
#![allow(clippy::unwrap_used, reason = "a failure here should fail the test")]

use std::fs::{set_permissions, Permissions};
use std::os::unix::fs::{symlink, PermissionsExt};
use std::process::{Child, Command, Stdio};

use serde_json::{json, Value};

use crate::sandbox::{eventually, interrupt, project_file, Sandbox, PACSCOPE, PATIENT};

fn start(sandbox: &Sandbox, line: &str) -> Child {
    sandbox.command(line).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap()
}

fn signal(name: &str, run: &Child) {
    assert!(Command::new("sh")
        .args(["-c", &format!("kill -{name} {}", run.id())])
        .status()
        .unwrap()
        .success());
}

#[test]
fn a_bot_that_never_answers_stops_the_run_and_destroys_nothing() {
    let sandbox = Sandbox::new();
    sandbox.write("bot.sh", "echo 'No module named nope' >&2; exit 1");
    sandbox.write("run", "old results");
    let bot = "'cmd:sh bot.sh'";
    for line in [
        format!("arena greedy {bot} --sprt -o run --force"),
        format!("arena {bot} greedy --games 2 -o run --force"),
        format!("arena greedy greedy --baseline {bot}"),
        format!("tune {bot} -o run --force"),
    ] {
        let error = sandbox.error(&format!("{line} {PATIENT}"));
        assert!(
            error.contains("never answers: it crashed") && error.contains("No module named nope"),
            "{error}"
        );
    }
    assert_eq!(sandbox.read("run"), "old results");
    let played = sandbox.ok(&format!("play --seed 1 --p0 greedy --p1 {bot} {PATIENT} -o m.json"));
    for text in [played, sandbox.ok("inspect m.json")] {
        assert!(text.contains("crashed") && text.contains("No module named nope"), "{text}");
    }
}

#[test]
fn a_verdict_names_the_forfeits_that_could_explain_it() {
    let sandbox = Sandbox::new();
    sandbox.write("bot.sh", "echo WAIT 0");
    let conclusion =
        |line: &str| sandbox.json(&format!("arena {line} {PATIENT}"))["conclusion"].to_string();
    for line in [
        "greedy 'cmd:sh bot.sh' --sprt --elo1 200",
        "greedy greedy --baseline 'cmd:sh bot.sh' --games 4",
    ] {
        assert!(conclusion(line).contains(", but cmd:sh bot.sh forfeited"), "{}", conclusion(line));
    }
    assert!(!conclusion("greedy greedy --games 2").contains("forfeit"));
}

#[test]
fn games_of_another_build_or_engine_are_never_added() {
    let sandbox = Sandbox::new();
    let arena = |options| format!("arena greedy 'cmd:sh bot.sh' {PATIENT} {options}");
    sandbox.write("bot.sh", "echo WAIT 0");
    sandbox.ok(&arena("--games 2 -o old"));
    sandbox.write("bot.sh", "echo WAIT 1");
    assert!(sandbox
        .error(&arena("--games 4 -o old --resume"))
        .contains("another build played as cmd:sh bot.sh"));
    sandbox.ok(&arena("--seeds 2..2 -o new"));
    assert!(sandbox.error("results old new").contains("another build"));
    sandbox.write("other", sandbox.read("new").replace("\"builds\":[\"", "\"builds\":[\"9"));
    assert!(sandbox
        .error("results new other")
        .contains("another version of the engine played as greedy"));
    sandbox.write("bot.sh", "echo WAIT 0; echo >> $1");
    sandbox.ok(&format!("arena greedy 'cmd:sh bot.sh notes' --games 4 {PATIENT}"));
    sandbox.write("bot.sh", "echo WAIT 0; echo >> bot.sh");
    assert!(sandbox.error(&arena("--games 4")).contains("rebuilt during the run"));
}

#[test]
fn presets_with_one_file_name_are_told_apart() {
    let sandbox = Sandbox::new();
    for (folder, preset) in [("old", "greedy"), ("new", "classic")] {
        std::fs::create_dir(sandbox.path(folder)).unwrap();
        sandbox.ok(&format!("params --preset {preset} -o {folder}/bot.json"));
    }
    let report = sandbox.json("arena new/bot.json old/bot.json --games 2");
    assert_eq!(
        [&report["name"], &report["opponents"][0]["name"]],
        ["new/bot.json", "old/bot.json"]
    );
    assert!(sandbox
        .ok("field --add old/bot.json --add new/bot.json")
        .ends_with("bot\nnew/bot.json\n"));
}

#[test]
fn nobody_else_writes_a_file_that_a_run_is_writing() {
    let sandbox = Sandbox::new();
    let run = start(&sandbox, "arena greedy greedy --games 100000000 --jobs 1 -o run");
    eventually("the run wrote its file", || sandbox.path("run").exists());
    symlink("run", sandbox.path("link")).unwrap();
    let errors = ["arena greedy greedy -o run --resume", "params -o link --force"]
        .map(|line| sandbox.error(line));
    interrupt(run);
    assert!(errors.iter().all(|error| error.contains("another pacscope is writing")), "{errors:?}");
    assert_eq!(sandbox.path("").read_dir().unwrap().count(), 2);
}

#[test]
fn parallel_additions_to_the_field_are_all_kept() {
    let sandbox = Sandbox::new();
    let runs: Vec<Child> =
        (0..12).map(|number| start(&sandbox, &format!("field --add cmd:bot{number}"))).collect();
    assert!(runs.into_iter().all(|mut run| run.wait().unwrap().success()));
    assert_eq!(sandbox.ok("field").lines().count(), 15);
}

#[test]
fn resuming_keeps_reordered_damaged_and_unfinished_lines() {
    let sandbox = Sandbox::new();
    sandbox.ok("arena greedy classic --seeds 1..3 -o whole");
    let whole = sandbox.read("whole");
    let lines: Vec<&str> = whole.lines().collect();
    sandbox.write(
        "run",
        [lines[4], lines[1], "{damaged}", lines[0], lines[5], lines[3], lines[2], ""].join("\n"),
    );
    assert_eq!(sandbox.json("inspect run --match 1")["seed"], "1");
    assert_eq!(sandbox.json("arena greedy classic --seeds 4..4 -o run --resume")["games"], 6);
    assert!(lines[..6].iter().chain(&["{damaged}"]).all(|line| sandbox.read("run").contains(line)));
}

#[test]
fn saving_follows_links_keeps_modes_and_refuses_all_but_writable_files() {
    let sandbox = Sandbox::new();
    for (name, mode) in [("private", 0o600), ("frozen", 0o444)] {
        sandbox.write(name, "old");
        set_permissions(sandbox.path(name), Permissions::from_mode(mode)).unwrap();
    }
    symlink("private", sandbox.path("link")).unwrap();
    sandbox.ok("params -o link --force");
    assert!(sandbox.path("link").is_symlink() && sandbox.read("private").contains("preset"));
    assert_eq!(sandbox.path("private").metadata().unwrap().permissions().mode() & 0o777, 0o600);
    assert!(sandbox.error("params -o frozen --force").contains("read-only"));
    assert!(Command::new("mkfifo").arg(sandbox.path("pipe")).status().unwrap().success());
    for line in
        ["params -o pipe --force", "arena greedy -o pipe --resume", "referee -p1 a -p2 b -l pipe"]
    {
        assert!(sandbox.error(line).contains("device or a pipe"), "{line}");
    }
    assert!(sandbox
        .error("tune --steps 100000 -o nowhere/tuned.json")
        .contains("there is no folder"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_hang_up_ends_the_bots_and_an_ignored_interrupt_stays_ignored() {
    let sandbox = Sandbox::new();
    assert!(Command::new("mkfifo").arg(sandbox.path("lifeline")).status().unwrap().success());
    sandbox.write("bot.sh", "exec sleep 600 3> lifeline");
    let mut env = Command::new("env");
    env.args([
        "--default-signal=HUP",
        "--ignore-signal=INT",
        PACSCOPE,
        "play",
        "--seed",
        "1",
        "--p0",
        "greedy",
    ]);
    env.args(["--p1", "cmd:sh bot.sh", "--turn-ms", "600000"])
        .current_dir(sandbox.path(""))
        .stderr(Stdio::null());
    let mut run = env.spawn().unwrap();
    let lifeline = std::fs::File::open(sandbox.path("lifeline")).unwrap();
    let status = std::fs::read_to_string(format!("/proc/{}/status", run.id())).unwrap();
    signal("HUP", &run);
    assert_eq!(run.wait().unwrap().code(), Some(130));
    assert_eq!(std::io::read_to_string(lifeline).unwrap(), "");
    let ignored = status.lines().find_map(|line| line.strip_prefix("SigIgn:")).unwrap();
    assert_eq!(u64::from_str_radix(ignored.trim(), 16).unwrap() & 2, 2);
}

#[test]
fn players_seeds_and_paths_are_read_as_people_type_them() {
    let sandbox = Sandbox::new();
    sandbox.write("bot.sh", "echo WAIT 0");
    for player in ["bot.sh", "./bot", "python3 bot.py"] {
        assert!(sandbox
            .error(&format!("arena '{player}'"))
            .contains(&format!("write \"cmd:{player}\"")));
    }
    assert!(sandbox.error("play --seed 1 --p0 greedy --p1 cmd:bot.sh").contains("not executable"));
    let mut play = sandbox.command(&format!(
        "play --seed seed=123 --p0 greedy --p1 'cmd:sh ~/bot.sh' {PATIENT} -o '~/a b'"
    ));
    assert!(play.env("HOME", sandbox.path("")).output().unwrap().status.success());
    let report = sandbox.json(&format!("inspect 'file://{}'", sandbox.path("a%20b").display()));
    assert_eq!(json!([report["seed"], report["turns"]]), json!(["123", 2]));
}

#[test]
fn long_names_and_line_ends_forge_no_output() {
    let sandbox = Sandbox::with_fixtures();
    let hostile = format!("\"x\\nFORGED{}\"", "y".repeat(70_000));
    for (file, lines) in [
        ("arena.jsonl", &["results", "results --list", "inspect"][..]),
        ("match.json", &["inspect"]),
    ] {
        sandbox.write(
            "hostile",
            sandbox
                .read(file)
                .replace("\"classic\"", &hostile)
                .replace("pacscope bot", "\\nFORGED"),
        );
        for line in lines {
            let text = sandbox.ok(&format!("{line} hostile"));
            assert!(
                text.contains("\\nFORGED") && !text.contains("\nFORGED") && text.len() < 9000,
                "{line}: {text}"
            );
        }
    }
}

/// Runs the recipe of the manual as CG Arena does: split into words, each placeholder being a whole
/// word.
#[test]
fn cg_arena_s_recipe_gives_scores_attributes_and_a_page() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "bot.sh",
        "printf '[TDATA] w = 3\\n[PDATA][7] n = a\\n[PDATA+] s = 1\\n[PDATA+] s = 2\\n' >&2; echo WAIT 0",
    );
    let manual = std::fs::read_to_string(project_file("docs/other-bots.md")).unwrap();
    let words = |key: &str, placeholders: &[(&str, &str)]| {
        let line = manual.lines().find_map(|line| line.strip_prefix(key)).unwrap();
        let mut words = shlex::split(line.split('`').nth(1).unwrap()).unwrap();
        for (placeholder, value) in placeholders {
            *words.iter_mut().find(|word| word == placeholder).unwrap() = (*value).to_owned();
        }
        words
    };
    let play = words(
        "| Play-match command",
        &[
            ("{P1}", "sh bot.sh"),
            ("{P2}", "sh bot.sh"),
            ("{SEED}", "-7"),
            ("{REPLAY_PATH}", "g.json"),
        ],
    );
    let output = sandbox
        .command("")
        .args(&play[1..])
        .args(["-league", "19", "--turn-ms", "60000"])
        .output()
        .unwrap();
    let result: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(
        json!([result["scores"], result["player_data"][1]["s"], result["test_data"]["w"]]),
        json!([[0, 0], 3.0, 3.0])
    );
    assert!(result["attributes"]
        .as_array()
        .unwrap()
        .contains(&json!({"name": "n", "player": 1, "turn": 7, "value": "a"})));

    let watch = words(
        "| Watch-replay command",
        &[
            ("{REPLAY_PATH}", "g.json"),
            ("{REPLAY_DIR}", "."),
            ("{PORT}", "1"),
            ("{PLAYER_COUNT}", "2"),
        ],
    );
    assert!(Command::new(&watch[0])
        .args(&watch[1..])
        .current_dir(sandbox.path(""))
        .status()
        .unwrap()
        .success());
    assert!(sandbox.read("test.html").contains("pacscope g.json"));

    let referee = "referee -p1 'sh bot.sh' -p2 'sh bot.sh'";
    assert!(sandbox.ok(&format!("{referee} -d 7")).ends_with("seed=7\n"));
    assert!(sandbox.error(&format!("{referee} -d seven")).contains("seed=N"));
    assert!(sandbox.error(&format!("{referee} -d 7 -seed 8")).contains("two seeds"));
}
