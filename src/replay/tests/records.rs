//! The fields of debug records as bots really write them, and presets as people edit them.

use super::example_match::{open_one, problems, record, refusal};
use crate::bot::io::debug_log::Detail;
use crate::game::cell::{Cell, Pos};
use crate::game::command::Command;
use crate::game::league::League;
use crate::game::pac::{PacId, Player};
use crate::game::turn::Turn;
use crate::replay::json::JsonFile;
use crate::replay::preset::PresetFile;
use crate::replay::read::debug_log::declared_weights;
use crate::replay::{Alternative, LoggedPlan, Replay};
use crate::support::text::without_colours;

const HEADER: &str = "@pac {\"format\":1,\"maze\":[\"#####\",\"#...#\",\"#####\"]}\n";

/// A log of `turns` turns, each with a plan that has these fields.
fn log_with(fields: &str, turns: usize) -> String {
    let record = |turn| {
        format!(
            "@pac {{\"turn\":{turn},\"pacs\":[[0,1,1,1,\"ROCK\",0,0]],\"plans\":[{{\"pac\":0,{fields}}}]}}\n"
        )
    };
    HEADER.to_owned() + &(1..=turns).map(record).collect::<String>()
}

fn first_plan(replay: &Replay) -> &LoggedPlan {
    replay.view_turn(Player::Red, Turn::FIRST).unwrap().plan(PacId::default()).unwrap()
}

#[test]
fn true_is_1_and_whole_floats_are_whole() {
    let clean = log_with(r#""do":[2,1],"route":[[2,1]],"heat":{"h":[[2,1,5]]}"#, 1);
    let loose =
        clean.replace("[0,1,", "[0.0,true,").replace("[2,1", "[2.0,1.0").replace(":1,", ":1.0,");
    let [clean, loose] = [clean, loose].map(|text| open_one(&text));
    assert_eq!((first_plan(&loose), problems(&loose)), (first_plan(&clean), vec![]));
    assert_eq!(
        loose.observation(Player::Red, Turn::FIRST),
        clean.observation(Player::Red, Turn::FIRST)
    );
}

#[test]
fn a_common_slip_is_shown_in_its_place_and_named() {
    for (fields, place, cause) in [
        (r#""score":0,75"#, "0,75", "decimal comma"),
        (r#""score":NaN"#, ":NaN", "no NaN"),
        (r#""score":-nan"#, "-nan", "no NaN"),
        (r#""score":inf"#, ":inf", "or infinity"),
        (r#""note":None"#, ":None", "json.dumps"),
    ] {
        let error = refusal(&log_with(fields, 1));
        assert!(
            error.contains("line 2") && error.contains(place) && error.contains(cause),
            "{error}"
        );
    }
    let error = refusal(&log_with(r#""score":1"#, 1).replace('"', "'"));
    assert!(
        error.contains("line 1") && error.contains("{'format'") && error.contains("Python"),
        "{error}"
    );
    assert!(refusal(&format!("{HEADER}@pac {{\"turn\":1,\"pl...\n")).contains("4,096 characters"));
}

#[test]
fn a_problem_that_repeats_is_counted() {
    let replay = open_one(&log_with(r#""path":"R""#, 200));
    let [problem] = &problems(&replay)[..] else { panic!("{:?}", replay.problems) };
    assert!(problem.starts_with(
        "line 2: turn 1: the unknown field `path` is ignored; a plan has pac, do, route"
    ));
    assert!(problem.ends_with("(and 199 more like it)"));
}

#[test]
fn alternatives_are_read_in_order() {
    let replay = open_one(&log_with(
        r#""alternatives":[{"do":[3,1],"route":"RR","score":-2,"note":"far"},{}]"#,
        1,
    ));
    let far = Alternative {
        command: Some(Command::Move(Pos { x: 3, y: 1 })),
        route: Some([1, 2].map(Cell::from_index).into()),
        score: Some(-2.0),
        note: Some("far".into()),
    };
    assert_eq!(first_plan(&replay).alternatives, [far, Alternative::default()]);
    let into_wall = open_one(&log_with(r#""alternatives":[{},{"route":"U"}]"#, 1));
    assert_eq!(
        problems(&into_wall),
        ["line 2: turn 1: pac 0: alternative 2: its route hits a wall at (1,1)"]
    );
}

#[test]
fn heat_stays_sparse_and_a_route_has_a_limit() {
    let replay = open_one(&log_with(r#""heat":{"a":[[3,1,1],[3,1,2]],"b":[0,0,0]}"#, 1));
    let kept: Vec<Vec<_>> =
        first_plan(&replay).heat.iter().map(|(_, heat)| heat.entries().collect()).collect();
    assert_eq!(kept, [vec![(Cell::from_index(2), 2.0)], vec![]]);

    let pacing =
        |steps: usize| open_one(&log_with(&format!(r#""route":"{}""#, "RL".repeat(steps / 2)), 1));
    assert_eq!(first_plan(&pacing(1024)).route.as_ref().unwrap().len(), 1024);
    assert!(problems(&pacing(1026))[0].ends_with("longer than the limit of 1024 steps"));
}

#[test]
fn declared_weights_keep_their_order_in_a_log_or_a_match_with_no_maze_logged() {
    let weights = r#""weights":{"fear":{"value":2,"min":0,"max":10,"help":"of enemies"},"depth":{"value":3,"min":1,"max":9,"whole":true}}"#;
    let (alone, log) = (format!("@pac {{{weights}}}\n"), log_with(r#""score":1"#, 1));
    let mut record = record(Detail::Off, League::Silver);
    record.turns[0][Player::Blue].stderr = format!("@pac {{\"format\":1,{weights}}}\n");
    let in_header = log.replacen("\"maze", &format!("{weights},\"maze"), 1);
    for text in [in_header, format!("{alone}{log}"), record.to_json().unwrap()] {
        let replay = open_one(&text);
        let declared = &replay.views[replay.home_side()].as_ref().unwrap().declared_weights;
        let found: Vec<_> = declared
            .iter()
            .map(|w| (w.variable(), w.value, w.min, w.max, &*w.help, w.is_whole))
            .collect();
        let expected = [
            ("PAC_fear".into(), 2.0, 0.0, 10.0, "of enemies", false),
            ("PAC_depth".into(), 3.0, 1.0, 9.0, "", true),
        ];
        assert_eq!((found, problems(&replay)), (expected.into(), vec![]));
    }
}

#[test]
fn a_flawed_declaration_is_left_out_with_its_cause() {
    for (member, cause) in [
        (r#""a b":{"value":1,"min":0,"max":2}"#, "environment variable"),
        (r#""b":{"value":3,"min":0,"max":2}"#, "its value 3 is not from 0 to 2"),
        (r#""b":{"value":1,"min":2,"max":0}"#, "not below its max"),
        (r#""b":{"value":1,"min":0}"#, "missing field `max`"),
        (r#""b":{"value":0.5,"min":0,"max":2,"whole":true}"#, "it is whole"),
        (r#""b":1"#, "an object such as"),
        (r#""a":{"value":1,"min":0,"max":2}"#, "declared twice"),
    ] {
        let (weights, problems) = declared_weights(&format!(
            r#"@pac {{"weights":{{"a":{{"value":1,"min":0,"max":2}},{member}}}}}"#
        ));
        assert!(
            weights.len() == 1 && problems.len() == 1 && problems[0].text.contains(cause),
            "{problems:?}"
        );
    }
}

#[test]
fn weights_of_another_shape_do_not_cost_the_header() {
    let replay =
        open_one(&log_with(r#""score":1"#, 1).replacen("\"maze", "\"weights\":[1,2],\"maze", 1));
    assert!(problems(&replay)[0].starts_with("line 1: `weights` is ignored"));
}

#[test]
fn an_error_that_a_bot_printed_before_and_survived_is_no_sign_of_a_crash() {
    let mut record = record(Detail::Off, League::Silver);
    for (turns_back, why) in [(0, "crashed (Error: no path)"), (1, "timed out")] {
        record.turns.iter_mut().nth_back(turns_back).unwrap()[Player::Red].stderr =
            "Error: no path\n".into();
        assert_eq!(record.clone().rebuild().unwrap().why_out(Player::Red).unwrap(), why);
    }
}

#[test]
fn a_match_opens_on_the_user_s_program_even_if_only_the_built_in_opponent_logs() {
    for (name, stderr) in [("cmd:./bot", ""), ("mine", "thinking\n")] {
        let mut record = record(Detail::Compact, League::Silver);
        record.names[Player::Blue] = name.into();
        record.turns.iter_mut().for_each(|replies| replies[Player::Blue].stderr = stderr.into());
        assert_eq!(record.rebuild().unwrap().home_side(), Player::Blue);
    }
}

#[test]
fn a_preset_never_drops_a_weight_silently() {
    let error = |fields: &str| {
        let read =
            PresetFile::from_json(&format!(r#"{{"pacscope":"preset","format":1,{fields}}}"#));
        format!("{:#}", read.map(drop).unwrap_err())
    };
    assert!(
        error(r#""params":{},"predator_1":-5"#).contains("`predator_1` belongs inside `params`")
    );
    assert!(error(r#""params":{"predator_1":-5,"predator_1":-9}"#)
        .contains("`predator_1` is given twice"));
    assert!(error(r#""params":{"predator_1":-5},"params":{}"#).contains("duplicate field `params`"));
}

#[test]
fn colour_codes_are_taken_out_and_text_stays() {
    assert_eq!(without_colours("\u{1b}[1;31mdanger\u{1b}[0m\tété 危\n"), "danger\tété 危\n");
}
