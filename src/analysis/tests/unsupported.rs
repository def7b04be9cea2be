//! Nothing is stated that a file cannot support.

use std::sync::Arc;

use super::{capture_of, classic_study, log_of, played_in, study_of_log};
use crate::analysis::explain::enemies::guesses;
use crate::analysis::explain::verdict::own_decision;
use crate::analysis::incidents::standing::FreezeCounter;
use crate::analysis::incidents::{find, Kind};
use crate::analysis::study::{Reproduction, Study};
use crate::game::league::League;
use crate::game::pac::{PacId, PerPlayer, Player};
use crate::game::turn::Turn;
use crate::replay::match_file::{Failure, FailureKind, Reply};

fn has_engine_cause(study: &Study) -> bool {
    study.replay.turns().any(|turn| {
        study.pac_turns(turn).iter().any(|pac_turn| own_decision(study, turn, pac_turn).is_some())
    })
}

#[test]
fn a_crash_names_its_exception_and_is_no_part_of_a_freeze() {
    let exception = "Exception in thread \"main\" java.lang.IllegalStateException: no route";
    let crash = Reply {
        failure: Some(Failure { kind: FailureKind::Crash, reason: "it ended with 1".into() }),
        stderr: format!("{exception}\n{}", "\tat Search.walk(Search.java:70)\n".repeat(40)),
        ..Reply::default()
    };
    let turns = [Reply::saying(""), crash].map(|reply| PerPlayer([reply, Reply::saying("")]));
    let study = played_in(League::Silver, &["#R..#r.#"], turns.into());
    let texts: Vec<String> = find(&study).into_iter().map(|incident| incident.text).collect();
    assert_eq!(texts, [format!("The bot crashed ({exception}).")]);

    let truth = study.replay.truth.as_ref().unwrap();
    let mut counter = FreezeCounter::default();
    counter.watch(&truth.turns[0].report);
    counter.watch(&truth.turns[1].report);
    assert_eq!(Player::BOTH.map(|player| counter.freezes(player, &truth.end)), [0, 1]);
}

#[test]
fn a_bot_that_dies_right_after_an_answer_is_given_the_exception_of_that_turn() {
    let stderr = "Traceback (most recent call last):\n  File \"bot.py\"\nKeyError: 3\n".into();
    let replies = [Reply { stderr, ..Reply::saying("") }, Reply::default()];
    let turns = replies.map(|reply| PerPlayer([reply, Reply::saying("")]));
    let study = played_in(League::Silver, &["#R..#r.#"], turns.into());
    assert_eq!(study.replay.why_out(Player::Red).unwrap(), "crashed (KeyError: 3)");
}

#[test]
fn a_log_that_ends_in_a_stack_trace_has_crashed_and_one_that_ends_in_a_message_has_not() {
    let log = log_of(&classic_study(2));
    let why_out = |end: &str| study_of_log(&format!("{log}{end}")).replay.why_out(Player::Red);
    let trace = "Traceback (most recent call last):\n  File \"bot.py\"\nKeyError: 3\n";
    assert_eq!(why_out(trace).unwrap(), "crashed (KeyError: 3)");
    assert_eq!(why_out("Error: no path\n"), None);
}

#[test]
fn a_log_that_differs_anywhere_gets_no_cause_from_our_engine() {
    let log = log_of(&classic_study(2));
    assert!(has_engine_cause(&study_of_log(&log)));
    let (start, end) = log.rsplit_once("\"SPEED\"").unwrap();
    let changed = study_of_log(&format!("{start}\"WAIT\"{end}"));
    assert!(matches!(changed.reproduction(), Reproduction::DiffersFrom(_)));
    assert!(!has_engine_cause(&changed));
}

#[test]
fn a_log_whose_commands_cannot_be_read_does_not_reproduce() {
    let log = log_of(&classic_study(2)).replace("\"do\":", "\"did\":");
    let study = study_of_log(&log);
    assert_eq!(study.reproduction(), Reproduction::ApproximateFrom(Turn::FIRST));
    assert!(!has_engine_cause(&study));
}

#[test]
fn a_match_reproduces_only_if_the_engine_gives_the_commands_that_were_sent() {
    let mut record = classic_study(2).replay.truth.as_ref().unwrap().record.clone();
    record.turns.truncate(3);
    record.turns[2][Player::Red].answer = Some(String::new());
    let study = Study::new(Arc::new(record.rebuild().unwrap()), Player::Red);
    assert_eq!(study.reproduction(), Reproduction::DiffersFrom(Turn::nearest(3)));
}

#[test]
fn a_dead_enemy_is_not_guessed_at_in_a_league_that_does_not_list_it() {
    let turn = |line| PerPlayer([Reply::saying(line), Reply::saying("")]);
    let turns = vec![turn("MOVE 0 2 0"), turn(""), turn("")];
    let whole =
        played_in(League::Bronze, &["#############", "#Rs...#R.#r.#", "#############"], turns);
    for study in [&study_of_log(&capture_of(&whole)), &whole] {
        let turn = Turn::nearest(2);
        let guessed = guesses(study, turn, &study.rerun(turn).unwrap().memory);
        assert_eq!(guessed.iter().map(|guess| guess.id).collect::<Vec<_>>(), [PacId::ALL[1]]);
        assert_eq!(find(study).iter().filter(|found| found.kind == Kind::Kill).count(), 1);
    }
}

#[test]
fn a_position_from_mid_game_gets_no_history() {
    let whole = classic_study(2);
    let maze = &whole.replay.maze;
    let input = whole.replay.observation(Player::Red, Turn::nearest(15)).unwrap();
    let study = study_of_log(&(maze.to_input() + &input.to_input(maze)));
    assert!(study.replay.starts_midway() && !whole.replay.starts_midway());
    assert!(study.replay.problems[0].text.contains("begins in the middle of a match"));
    let guessed = guesses(&study, Turn::FIRST, &study.rerun(Turn::FIRST).unwrap().memory);
    assert!(guessed.iter().any(|guess| !guess.in_sight));
    assert!(guessed.iter().all(|guess| guess.in_sight || guess.places.is_empty()));
}

#[test]
fn a_missing_turn_is_not_taken_for_a_dead_pac() {
    let log = log_of(&classic_study(2));
    let lines: Vec<&str> = log.lines().filter(|line| !line.contains("\"turn\":9,")).collect();
    let study = study_of_log(&lines.join("\n"));
    let error = study.living_pac(Turn::nearest(9), PacId::ALL[0]).unwrap_err();
    assert_eq!(error.to_string(), "the file lacks the input of turn 9");
}
