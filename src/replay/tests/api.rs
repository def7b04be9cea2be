//! Games as CodinGame's API gives them.

use serde_json::json;

use crate::game::pac::Player;
use crate::game::turn::Turn;
use crate::replay::read::codingame::api::game_id;
use crate::replay::read::open::open_text;

/// Red answers with an empty line. Blue does so too, and then times out.
const TEXT: &str = "\
game 7001
options: seed=-4100200300400500000
    other=1
agents:
  0 The (Other) One (agent_id 502, rank 9)
  1 Ann (me, agent_id 501)
frame 0
frame 1 agent 0
frame 2 agent 1
  stderr: first
      @pac {\"turn\":1,\"plans\":[{\"pac\":0,\"note\":\"hi\"}]}
frame 3 agent 0
  stdout: SPEED 0
frame 4 agent 1
  summary: $1 has not provided 1 lines in time
      $0:
  error: line 8: panic
frame 5 agent 0
  summary: $0 wins
";

#[test]
fn every_form_gives_the_same_game_and_tells_a_timeout_from_an_empty_line() {
    let game = json!({
        "game_id": 7001,
        "game_options": "seed=-4100200300400500000\nother=1",
        "agents": [{ "index": 1, "name": "Ann", "me": true }, { "index": 0, "name": "The (Other) One" }],
        "frames": [
            { "frame": 0 },
            { "agent": 0 },
            { "agent": 1, "stderr": "first\n@pac {\"turn\":1,\"plans\":[{\"pac\":0,\"note\":\"hi\"}]}" },
            { "agent": 0, "stdout": "SPEED 0" },
            {
                "agent": 1,
                "summary": "$1 has not provided 1 lines in time\n$0:",
                "error": { "line": 8, "message": "panic" },
            },
            { "agent": 0, "summary": "$0 wins" },
        ],
    });
    let forms = [
        TEXT.to_owned(),
        format!("status: done\n{TEXT}").replace('\n', "\r\n"),
        game.to_string(),
        json!({ "test_game_id": 1, "status": "done", "log": TEXT }).to_string(),
        json!({ "test_game_id": 1, "status": "done", "log": game }).to_string(),
    ];
    for form in &forms {
        let replay = open_text(form, None).unwrap().remove(0);
        let record = &replay.truth.as_ref().unwrap().record;
        let answers =
            record.turns.iter().map(|turn| turn.0.each_ref().map(|one| one.answer.as_deref()));
        assert_eq!(answers.collect::<Vec<_>>(), [[Some(""), Some("")], [Some("SPEED 0"), None]]);
        assert_eq!(record.seed(), Some(-4_100_200_300_400_500_000));
        assert_eq!(record.names.0, ["The (Other) One", "Ann"]);
        assert_eq!(record.turns[1][Player::Blue].stderr, "line 8: panic\n");
        assert_eq!(replay.owner, Some(Player::Blue));
        assert_eq!(replay.view_turn(Player::Blue, Turn::FIRST).unwrap().plans.len(), 1);
        assert_eq!(game_id(form), Some(7001));
    }
}

#[test]
fn a_test_game_that_has_not_ended_says_so() {
    let error = open_text(r#"{"test_game_id":1,"status":"running"}"#, None).unwrap_err();
    assert!(format!("{error:#}").contains("its status is `running`"), "{error:#}");
}
