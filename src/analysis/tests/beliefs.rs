//! A bot's own belief: its forms, its errors and its score.

use crate::analysis::belief_score::{BeliefScore, ErrorKind};
use crate::game::pac::Player;
use crate::game::turn::Turn;
use crate::replay::read::open::ReplayFile;
use crate::replay::Replay;
use crate::support::progress::Progress;

/// Our pac stands on (1,1) and sees its row, with one pellet on (3,1). Its twin starts on (7,1).
fn log_with(beliefs: &[&str]) -> Replay {
    let maze = ["#########", "#...#...#", "#.#...#.#", "#########"];
    let mut text = format!(r#"@pac {{"format":1,"maze":{maze:?}}}"#);
    for (turn, belief) in (1..).zip(beliefs) {
        let input = r#""score":[0,0],"pacs":[[0,1,1,1,"ROCK",0,0]],"pellets":[[3,1]]"#;
        text += &format!("\n@pac {{\"turn\":{turn},{input},\"belief\":{belief}}}");
    }
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("bot.log");
    std::fs::write(&path, text).unwrap();
    let progress = Progress::default();
    ReplayFile::open(&path, None, &progress).unwrap().read(0, &progress).unwrap()
}

fn errors(beliefs: &[&str]) -> Vec<(ErrorKind, usize, Vec<usize>)> {
    let score = BeliefScore::of(&log_with(beliefs), Player::Red).unwrap();
    let kinds = score.errors.iter().map(|errors| {
        (errors.kind, errors.count, errors.occasions.iter().map(|at| at.turn.number()).collect())
    });
    kinds.collect()
}

#[test]
fn the_three_forms_mean_the_same() {
    let forms = [r#""24""#, "[[3,1],[7,1,0.5],[7,1,0.7]]", "[0,0,1,0,0,1,0,0,0,0,0]"];
    for form in forms {
        let replay = log_with(&[&format!(r#"{{"pellets":{form}}}"#)]);
        let belief = replay.view_turn(Player::Red, Turn::FIRST).unwrap().belief.clone().unwrap();
        let chances = belief.pellets.as_ref().unwrap();
        assert_eq!(chances.to_vec(), [0., 0., 1., 0., 0., 1., 0., 0., 0., 0., 0.], "{form}");
        assert_eq!(belief.enemies, None);
    }
}

#[test]
fn a_flawed_belief_costs_only_itself_and_says_why() {
    let flaws = [("[[0,0]]", "(0,0) is not a floor"), ("[[3,1,7]]", "not 7"), ("[1]", "11 floor")];
    for (chances, cause) in flaws {
        let replay = log_with(&[&format!(r#"{{"enemies":{chances}}}"#)]);
        assert!(replay.problems.iter().any(|problem| problem.text.contains(cause)), "{cause}");
        assert!(replay.observation(Player::Red, Turn::FIRST).is_some());
        assert_eq!(BeliefScore::of(&replay, Player::Red), None);
    }
}

#[test]
fn what_the_input_rules_out_is_an_error_on_just_those_turns() {
    let pellets = [r#"{"pellets":[[3,1],[5,1]]}"#, r#"{"pellets":[[1,1],[2,1,0.3]]}"#];
    let expected =
        [(ErrorKind::PelletOnEmptyCell, 2, vec![2]), (ErrorKind::PelletInSightDoubted, 1, vec![2])];
    assert_eq!(errors(&pellets), expected);

    // The twin is 4 moves from (4,2), which takes it two turns.
    let far = r#"{"enemies":[[4,2]]}"#;
    let expected =
        [(ErrorKind::EnemyOutOfReach, 2, vec![1, 2]), (ErrorKind::EnemyOnEmptyCell, 1, vec![4])];
    assert_eq!(errors(&[far, far, far, r#"{"enemies":[[2,1]]}"#]), expected);
}
