//! Holds the referee and the generator to what the official referee did.
//!
//! `tests/golden` has a subset that covers every edge case. `PACSCOPE_GOLDEN` names a folder to use instead.

use std::fs::File;
use std::path::PathBuf;

use flate2::read::GzDecoder;
use serde_json::{json, Value};

use crate::game::generator::generate;
use crate::game::league::League;
use crate::game::pac::{PerPlayer, Player};
use crate::game::random::Seed;
use crate::game::referee::{Game, Out};

pub fn golden_folder() -> PathBuf {
    std::env::var_os("PACSCOPE_GOLDEN")
        .map_or(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/golden").into(), PathBuf::from)
}

fn cases(file: &str) -> Vec<(Seed, League, Value)> {
    let case = |line| {
        let case: Value = serde_json::from_str(line).unwrap();
        (
            case["seed"].as_str().unwrap().parse().unwrap(),
            case["league"].to_string().parse().unwrap(),
            case,
        )
    };
    let text =
        std::io::read_to_string(GzDecoder::new(File::open(golden_folder().join(file)).unwrap()))
            .unwrap();
    let cases: Vec<_> = text.lines().map(case).collect();
    assert!(cases.len() > 30);
    cases
}

fn lines(text: &str) -> Value {
    text.lines().collect()
}

#[test]
fn every_golden_map_is_generated_exactly() {
    for (seed, league, map) in cases("maps.jsonl.gz") {
        let (maze, board) = generate(seed, league);
        assert_eq!(maze.rows(' ').collect::<Value>(), map["rows"], "seed {seed}");
        let pacs = board.pacs().map(|(owner, pac)| {
            let pos = maze.pos(pac.cell);
            json!({"owner": owner, "id": pac.id, "x": pos.x, "y": pos.y, "type": pac.kind.name()})
        });
        assert_eq!(pacs.collect::<Value>(), map["pacs"], "seed {seed}");
        let supers =
            maze.cells().filter(|&cell| board.points[cell] == 10).map(|cell| maze.pos(cell));
        assert_eq!(
            supers.map(|pos| json!([pos.x, pos.y])).collect::<Value>(),
            map["super_pellets"],
            "seed {seed}"
        );
    }
}

#[test]
fn every_golden_game_is_reproduced_exactly() {
    for (seed, league, case) in cases("games.jsonl.gz") {
        let id = &case["id"];
        let mut game = Game::new(seed, league);
        assert_eq!(lines(&game.maze().to_input()), case["init"], "{id}");
        for (number, turn) in (1..).zip(case["turns"].as_array().unwrap()) {
            assert!(!game.is_over(), "{id} ends before turn {number}");
            let inputs =
                Player::BOTH.map(|player| lines(&game.observe(player).to_input(game.maze())));
            assert_eq!(json!(inputs), turn["in"], "{id}, turn {number}");
            let report =
                game.play_turn(PerPlayer::from_fn(|player| turn["out"][player.index()].as_str()));
            assert_eq!(
                report.steps.len() + usize::from(report.has_closing_frame),
                turn["frames"],
                "{id}, turn {number}"
            );
        }
        let status = Player::BOTH.map(|player| match game.out(player) {
            None => "ok",
            Some(Out::Timeout) => "timeout",
            Some(Out::Invalid(_)) => "invalid",
            Some(Out::Wiped) => "wiped",
        });
        assert!(game.is_over(), "{id}");
        assert_eq!(
            json!([game.board().scores, status]),
            json!([case["scores"], case["status"]]),
            "{id}"
        );
    }
}
