//! Files as people type them, and input as they keep it in their own tests.

use super::example_match::{open_one, record, refusal};
use crate::bot::io::debug_log::Detail;
use crate::game::league::League;
use crate::game::pac::Player;
use crate::game::turn::Turn;
use crate::replay::json::JsonFile;
use crate::replay::match_file::{FailureKind, Match, Reply};
use crate::replay::preset::PresetFile;

const INPUT: [&str; 9] =
    ["5 3", "#####", "#   #", "#####", "4 7", "1", "0 1 1 1 ROCK 0 3", "1", "2 1 1"];

fn each_line(write: impl Fn(&str) -> String) -> String {
    INPUT.map(write).concat()
}

#[test]
fn input_opens_from_the_string_literals_of_any_language() {
    let plain = INPUT.join("\n");
    let clean = open_one(&plain);
    let input = clean.observation(Player::Red, Turn::FIRST).unwrap();
    assert_eq!(input.pellets.len(), 1);
    for code in [
        format!(
            "String s = \"\"\n{};\nplay(s, \"x\");",
            each_line(|line| format!(" + \"{line}\\n\"\n"))
        ),
        each_line(|line| format!("    \"{line}\\r\\n\" +\n")),
        format!("lines = [\n{}]", each_line(|line| format!("    '{line}',\n"))),
        each_line(|line| format!("input.AppendLine(\"{line}\");\n")),
        format!("let input = \"{}\";", INPUT.join("\\n")),
        format!("lines = [{}]", each_line(|line| format!("\"{line}\", "))),
        format!("let input = \"\\\n{}\";", each_line(|line| format!("{line}\\n\\\n"))),
        format!("INPUT = \"\"\"{plain}\"\"\"\n"),
        format!("const input = `{plain}`;\n"),
        format!("auto input = R\"({plain})\";\n"),
        format!("String s = \"\"\"\n{}    \"\"\";", each_line(|line| format!("    {line}\n"))),
    ] {
        let replay = open_one(&code);
        assert_eq!(replay.maze, clean.maze, "{code}");
        assert_eq!(replay.observation(Player::Red, Turn::FIRST), Some(input), "{code}");
    }
}

#[test]
fn a_pac_s_line_that_cannot_be_read_is_named() {
    for (pac, cause) in [("0 1 1 1 2 0 3", "type is a word"), ("0 1 1 1", "has 7 fields")] {
        let error = refusal(&INPUT.join("\n").replace(INPUT[6], pac));
        assert!(error.contains("line 7") && error.contains(cause), "{error}");
    }
}

#[test]
fn a_preset_and_a_match_may_have_comments_and_a_last_comma() {
    let preset = r#"// mine
        {"pacscope":"preset","format":1,"params":{
          "predator_1": -5, // less shy
          /* "duel": 0, */ "use_speed": false,
        }}"#;
    let weights = PresetFile::from_json(preset).unwrap().weights;
    assert_eq!((weights.predator_1, weights.duel, weights.use_speed), (-5.0, true, false));

    let record = record(Detail::Off, League::Silver);
    let text = record.to_json().unwrap().replacen("\"league\":4,", "\"league\":4, // top\n", 1);
    let text = format!("{},}}", text.trim_end().strip_suffix('}').unwrap());
    assert_eq!(open_one(&text).truth.unwrap().record, record);
}

#[test]
fn a_crash_is_stored_as_a_kind_and_old_wording_still_tells_it() {
    let kind = |json: &str| serde_json::from_str::<Reply>(json).unwrap().failure.unwrap().kind;
    assert_eq!(kind(r#"{"failure":"crash","reason":"any words"}"#), FailureKind::Crash);
    assert_eq!(kind(r#"{"reason":"it closed its stdout"}"#), FailureKind::Crash);
    assert_eq!(kind(r#"{"reason":"no answer within 50 ms"}"#), FailureKind::Timeout);

    let old = Match::from_json(&crate::replay::migrations::fixture("match.json")).unwrap();
    let saved = old.to_json().unwrap();
    assert!(saved.starts_with(r#"{"pacscope":"match","format":2,"#));
    assert_eq!(Match::from_json(&saved).unwrap(), old);
}
