//! The client against a stand-in for the site.

pub mod mock;

use std::cmp::Ordering;
use std::time::Duration;

use anyhow::Result;
use serde_json::json;

use super::access::Access;
use super::battles::{concerns_one_game, fetch, last_battles, last_losses, Outcome};
use super::client::Client;
use super::login::Login;
use super::rematch::{result, Code, Rematch};
use crate::analysis::study::{Reproduction, Study};
use crate::game::pac::Player;
use crate::replay::read::open::open_file;
use crate::replay::Replay;
use crate::support::progress::Progress;
use mock::{response, Mock, RIVAL, TOKEN};

fn client(mock: &Mock) -> Client {
    Client::signed_in(&mock.access, &Progress::default()).unwrap()
}

fn error_of<T>(result: Result<T>) -> String {
    format!("{:#}", result.err().unwrap())
}

fn loss(mock: &Mock) -> Replay {
    let fetched = fetch(&mut client(mock), &[14], &mock.path("losses")).unwrap();
    open_file(&fetched.files[0], None).unwrap().remove(0)
}

fn play_again(mock: &Mock, original: &Replay) -> Result<Rematch> {
    let code = Code { language: "Rust".to_owned(), text: "fn main() {}".to_owned() };
    Rematch::play(&mut client(mock), 14, original, &code, &mock.path("rematches"))
}

#[test]
fn signing_in_asks_for_two_scopes_waits_and_keeps_the_token_private() {
    let mock = Mock::new();
    let progress = Progress::default();
    let login = Login::begin(&mock.access, &progress).unwrap();
    mock.script(response(400, "", json!({ "error": "authorization_pending" })));
    mock.script(response(400, "", json!({ "error": "slow_down", "interval": 1 })));
    mock.script(response(503, "", ""));
    login.finish(&mock.access, &progress).unwrap();
    let seen = mock.seen();
    assert_eq!(seen[0].body["scope"], "challenge:read challenge:play");
    assert!(seen[3].time - seen[2].time >= Duration::from_secs(1));
    let file = mock.path("codingame/token");
    assert_eq!(std::fs::read_to_string(&file).unwrap(), TOKEN);
    #[cfg(unix)]
    assert_eq!(std::os::unix::fs::MetadataExt::mode(&file.metadata().unwrap()) & 0o777, 0o600);

    let login = Login::begin(&mock.access, &progress).unwrap();
    mock.script(response(400, "", json!({ "error": "access_denied" })));
    assert!(error_of(login.finish(&mock.access, &progress)).contains("refused"));
    assert!(mock.access.remove_token().unwrap() && !file.exists());
}

#[test]
fn battles_come_page_by_page_and_a_draw_is_no_loss() {
    let mock = Mock::signed_in();
    mock.script(response(200, "", json!({ "next_before": 99 })));
    let battles = last_battles(&mut client(&mock), 20).unwrap();
    let results: Vec<Outcome> = battles.iter().map(|battle| battle.result).collect();
    let expected = [Outcome::Running, Outcome::Loss, Outcome::Win, Outcome::Draw, Outcome::Loss];
    assert_eq!((&results[..], battles[1].rival.as_str()), (&expected[..], RIVAL));
    assert_eq!(last_losses(&mut client(&mock), 3).unwrap(), [14]);
}

#[test]
fn a_fetched_loss_reproduces_and_is_fetched_once() {
    let mock = Mock::signed_in();
    let replay = loss(&mock);
    assert_eq!((replay.owner, result(&replay)), (Some(Player::Blue), Ordering::Less));
    assert_eq!(Study::new(replay.into(), Player::Blue).reproduction(), Reproduction::Matches);

    let strangers = json!({ "game_id": 3, "agents": [{ "index": 0 }], "frames": [] });
    mock.script(response(200, "", strangers));
    let fetched = fetch(&mut client(&mock), &[3, 15, 14, 11], &mock.path("losses")).unwrap();
    assert_eq!((fetched.files.len(), fetched.new_count), (2, 1));
    let expected = [
        "game 3: it is not one of your games",
        "game 15: CodinGame answers 422: Still running (Wait a little)",
    ];
    assert_eq!(fetched.problems, expected);
    assert_eq!(mock.seen().iter().filter(|seen| seen.line.contains("games/14")).count(), 1);
}

#[test]
fn limits_and_retry_after_are_waited_for_and_a_long_wait_is_reported() {
    let mock = Mock::signed_in();
    let full = json!({ "requests": { "remaining": 0, "resets_in_seconds": 1 } });
    mock.script(response(200, "", json!({ "next_before": 12, "limits": full })));
    mock.script(response(429, "Retry-After: 1\r\n", "{}"));
    assert_eq!(last_losses(&mut client(&mock), 20).unwrap(), [11]);
    let seen = mock.seen();
    assert!(seen.windows(2).all(|pair| pair[1].time - pair[0].time >= Duration::from_secs(1)));

    mock.script(response(429, "Retry-After: 3600\r\n", json!({ "detail": "Too many" })));
    let error = error_of(last_battles(&mut client(&mock), 1));
    assert_eq!(error, "try again in 3600 seconds: CodinGame answers 429: Too many");
}

#[test]
fn a_bad_answer_is_a_plain_error_that_saves_nothing() {
    let mock = Mock::signed_in();
    let whole = response(200, "", json!({ "frames": [1, 2, 3] }));
    let answers = [
        (whole[..whole.len() - 5].to_owned(), "cut off"),
        (response(200, "", "<html>"), "not JSON"),
        (response(200, "", " ".repeat(17 << 20)), "larger than the limit"),
        (response(500, "", ""), "answers 500"),
    ];
    for (answer, cause) in answers {
        mock.script(answer);
        let error = error_of(fetch(&mut client(&mock), &[14], &mock.path("losses")));
        assert!(error.contains(cause), "{error}");
    }
    assert_eq!(mock.path("losses").read_dir().unwrap().count(), 0);
}

#[test]
fn the_token_reaches_no_message_and_no_other_server() {
    let mock = Mock::signed_in();
    let other = Mock::new();
    mock.script(response(302, &format!("Location: {}\r\n", other.access.url("/games/1")), ""));
    assert!(error_of(last_battles(&mut client(&mock), 1)).contains("redirect"));
    assert!(other.seen().is_empty());

    mock.script(response(401, "", json!({ "detail": format!("{TOKEN} has expired") })));
    let error = error_of(last_battles(&mut client(&mock), 1));
    assert!(error.contains("sign in again") && error.contains("[token] has expired"), "{error}");
    assert!(mock.access.token().unwrap().is_none() && mock.seen().len() == 2);

    for url in ["https://example.invalid", "http://127.0.0.1:80@example.invalid:80"] {
        assert!(Access::of_stand_in(url, mock.path("token")).is_err(), "{url}");
    }
}

#[test]
fn a_rematch_waits_for_another_test_game_and_does_not_take_its_result() {
    let mock = Mock::signed_in();
    let original = loss(&mock);
    let running = json!({ "type": "/api/v1/problems/test-game-running", "test_game_id": 7 });
    mock.script(response(409, "", &running));
    mock.script(response(500, "", ""));
    mock.script(response(200, "", json!({ "test_game_id": 7, "status": "done", "log": {} })));
    mock.script(response(409, "", &running));
    mock.script(response(404, "", json!({ "code": "TEST_GAME_NOT_FOUND" })));
    let again = play_again(&mock, &original).unwrap();
    assert_eq!((result(&again.replay), again.warnings()), (Ordering::Greater, Vec::new()));
    assert!(again.file.ends_with("14-rematch-1.json") && again.file.exists());
    let posted = mock.seen().into_iter().rfind(|seen| seen.line.starts_with("POST")).unwrap();
    let expected = json!({ "language": "Rust", "code": "fn main() {}", "replay_game_id": 14 });
    assert_eq!(posted.body, expected);
}

#[test]
fn a_rematch_that_cannot_be_played_says_why() {
    let mock = Mock::signed_in();
    let original = loss(&mock);
    let frames = json!([
        { "agent": 0, "stdout": "SPEED 0" },
        { "agent": 1, "error": { "line": 8, "message": "expected `;`" } },
    ]);
    let agents = json!([{ "index": 1, "agent_id": -1 }]);
    let log = json!({ "game_options": "seed=-14", "agents": agents, "frames": frames });
    let answers = [
        (400, json!({ "code": "INVALID_OPPONENT", "detail": "Unknown agent" }), "left the arena"),
        (409, json!({ "detail": "Another conflict" }), "Another conflict"),
        (200, json!({ "test_game_id": 1, "status": "failed", "failure": "No slot" }), "No slot"),
        (200, json!({ "test_game_id": 1, "status": "done", "log": log }), "line 8: expected `;`"),
    ];
    for (status, body, cause) in answers {
        mock.script(response(status, "", body));
        let error = error_of(play_again(&mock, &original));
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_rematch_names_a_forfeit_and_scores_that_differ_from_those_on_the_site() {
    let mock = Mock::signed_in();
    let original = loss(&mock);
    let frames = json!([
        { "frame": 0 },
        { "agent": 0, "stdout": "MOVE 0 1 1" },
        { "agent": 1, "stdout": "MOVE 0 1 1" },
        { "agent": 0, "stdout": "MOVE 0 1 1" },
        { "agent": 1, "referee": "$1 has not provided 1 lines in time" },
    ]);
    let agents = json!([{ "index": 1, "agent_id": -1 }]);
    let log =
        json!({ "game_options": "seed=-14", "agents": agents, "frames": frames, "scores": [1, 2] });
    mock.script(response(200, "", json!({ "test_game_id": 1, "status": "done", "log": log })));
    let warnings = play_again(&mock, &original).unwrap().warnings();
    assert_eq!(warnings[0], "in the rematch, your bot timed out");
    assert!(warnings[1].ends_with("differs from the recorded 1 : 2"), "{warnings:?}");
}

#[test]
fn a_batch_goes_on_after_a_forbidden_game_but_not_after_an_unknown_language() {
    let mock = Mock::signed_in();
    let refusals = [
        (403, json!({ "type": "/problems/forbidden" }), true),
        (403, json!({ "type": "/problems/insufficient-scope" }), false),
        (400, json!({ "code": "INVALID_LANGUAGE" }), false),
    ];
    for (status, body, goes_on) in refusals {
        mock.script(response(status, "", body));
        assert_eq!(concerns_one_game(&client(&mock).get("/games/1").unwrap_err()), goes_on);
    }
}
