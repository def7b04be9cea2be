//! CodinGame's replays, console text and captures of stdin.

use serde_json::{json, Value};

use super::example_match::{
    inputs, open_one, problems, record, refusal, site_replay, truth, SEED, TURNS,
};
use super::golden::golden_folder;
use crate::bot::io::debug_log::Detail;
use crate::game::league::League;
use crate::game::pac::Player;
use crate::game::turn::Turn;
use crate::replay::read::open::{files_in, open_file, open_text};
use crate::replay::Replay;
use crate::support::text::read_text;

fn league_of(replay: &Replay) -> League {
    replay.truth.as_ref().unwrap().record.league
}

fn silent_replay(league: League) -> Value {
    site_replay(&record(Detail::Off, league), 0)
}

#[test]
fn the_official_runner_s_games_are_rebuilt_exactly() {
    let files = files_in(&golden_folder().join("sdk")).unwrap();
    assert_eq!(files.len(), 6);
    for path in files {
        let name = path.file_name().unwrap().to_string_lossy();
        let league: League = name.split_once("league").unwrap().1[..1].parse().unwrap();
        let game: Value = read_text(&path).unwrap().parse().unwrap();
        let told = &open_file(&path, Some(league)).unwrap()[0];
        assert_eq!(
            json!(told.scores()),
            json!([game["scores"]["0"], game["scores"]["1"]]),
            "{name}"
        );
        assert_eq!(told.problems, [], "{name}");

        let guessed = &open_file(&path, None).unwrap()[0];
        let is_assumed = problems(guessed).iter().any(|problem| problem.contains("is assumed"));
        assert_eq!(guessed.problems.len(), usize::from(is_assumed), "{name}");
        assert!(
            league_of(guessed) == league || is_assumed && league_of(guessed) > league,
            "{name}"
        );
        // Player 0 echoes its input here, and a pac dies.
        assert!(!(name.contains("281") && is_assumed));
    }
}

#[test]
fn a_site_replay_opens_on_the_side_with_stderr_even_if_records_are_split() {
    let site = site_replay(&record(Detail::Compact, League::Silver), 900);
    assert!(
        !site["frames"][2]["stderr"].as_str().unwrap().ends_with('\n'),
        "the first turn does not fit"
    );
    let replay =
        open_one(&json!({"success": {"gameResult": site, "questionTitle": "Level 6"}}).to_string());
    assert_eq!((problems(&replay), replay.home_side()), (vec![], Player::Blue));
    assert_eq!(
        (&replay.names, replay.truth.as_ref().unwrap().record.seed()),
        (&truth().names, Some(SEED))
    );
    assert_eq!(replay.why_out(Player::Red).unwrap(), "timed out");
    let plans = |replay: &Replay, turn| replay.view_turn(Player::Blue, turn).unwrap().plans.clone();
    assert!(Turn::first(TURNS).all(|turn| plans(&replay, turn) == plans(&truth(), turn)));
}

#[test]
fn the_league_is_taken_from_the_log_or_else_assumed() {
    let logged = open_one(&site_replay(&record(Detail::Compact, League::Wood1), 4096).to_string());
    assert_eq!((league_of(&logged), problems(&logged)), (League::Wood1, vec![]));
    let silent = open_one(&silent_replay(League::Bronze).to_string());
    assert_eq!(
        problems(&silent),
        ["league 4 is assumed, the highest that fits; --league sets another"]
    );
}

#[test]
fn scores_that_differ_are_reported() {
    let mut site = silent_replay(League::Silver);
    site["scores"] = json!([1.0, 2.0]);
    let replay = &open_text(&site.to_string(), Some(League::Silver)).unwrap()[0];
    assert!(problems(replay)[0].ends_with("differs from the recorded 1 : 2"));
}

#[test]
fn a_no_break_space_that_a_bot_really_sent_is_kept() {
    let mut record = record(Detail::Off, League::Silver);
    record.turns[TURNS - 1][Player::Red].answer = Some("SPEED\u{a0}0".into());
    let replay = open_one(&site_replay(&record, 0).to_string());
    assert!(replay.why_out(Player::Red).unwrap().contains("disqualified"));
    assert_eq!(open_one(&replay.to_file_text().unwrap()).scores(), replay.scores());
}

#[test]
fn another_game_s_replay_is_refused() {
    let mut site = silent_replay(League::Silver);
    site["frames"][1]["stdout"] = json!("8000 4500 BOOST\n");
    let error = refusal(&json!({"puzzleTitle": "Pod Racing", "gameResult": site}).to_string());
    assert!(
        error.contains("another game (Pod Racing)") && error.contains("`8000 4500 BOOST`"),
        "{error}"
    );
    assert!(refusal(r#"{"frames":[{"agentId":0,"stdout":"1"}]}"#).contains("another game"));
}

#[test]
fn the_replays_and_traces_of_codingame_arena_open_on_the_user_s_side() {
    let record = record(Detail::Off, League::Silver);
    let site = site_replay(&record, 0);
    let outputs = record.turns.iter().map(
        |replies| json!({"output": replies.0.each_ref().map(|reply| reply.answer.as_deref().unwrap_or(""))}),
    );
    let replay = json!({"gameResult": {"scores": site["scores"]}, "frames": site["frames"], "puzzleTitle": ["Pacs"]});
    let trace = json!({
        "puzzleName": "spring2020", "endReason": "TIMEOUT", "scores": [0, 0], "finalScores": site["scores"],
        "turns": outputs.chain([json!({})]).collect::<Value>(),
    });
    for mut file in [replay, trace] {
        (file["seed"], file["league"]) = (json!(SEED.to_string()), json!(4));
        (file["players"], file["blue"]) = (json!(["アリス", "Boss"]), json!("Boss"));
        let replay = open_one(&format!("{file:#}"));
        assert_eq!((problems(&replay), replay.home_side()), (vec![], Player::Blue));
        assert_eq!(replay.truth.unwrap().record, record);
    }
}

#[test]
fn a_maze_row_with_no_wall_is_read_however_its_spaces_fared() {
    let capture = "5 3\n#####\n     \n#####\n0 0\n1\n0 1 1 1 ROCK 0 0\n0\n";
    let prefixed: String = capture.lines().map(|line| format!("[in] {line}\n")).collect();
    let trimmed = |text: &str| text.lines().flat_map(|line| [line.trim_end(), "\n"]).collect();
    for text in [
        capture.replace('\n', "\n\n"),
        trimmed(capture),
        trimmed(&prefixed),
        prefixed,
        capture.into(),
    ] {
        assert_eq!(open_one(&text).maze.to_input(), "5 3\n#####\n     \n#####\n", "{text}");
    }
}

#[test]
fn a_damaged_turn_of_a_capture_is_left_out_and_the_rest_keep_their_numbers() {
    let mut turns = inputs(&truth());
    turns[2] = turns[2].split_inclusive('\n').take(4).collect();
    let replay = open_one(&turns.concat());
    let line = turns[..2].concat().lines().count() + 1;
    assert!(problems(&replay)[0].starts_with(&format!("line {line}: turn 3 is left out")));
    assert_eq!(inputs(&replay)[3..], turns[3..]);
}
