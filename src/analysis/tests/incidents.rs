//! Incidents from real matches: each is true, and one lasting trouble is one of them.

use std::sync::Arc;

use super::{classic_study, log_of, match_of, played, study_of, study_of_log};
use crate::analysis::incidents::standing::FreezeCounter;
use crate::analysis::incidents::{find, Incident, Kind};
use crate::analysis::study::Study;
use crate::game::pac::{PacId, PerPlayer, Player};
use crate::replay::match_file::Reply;

fn of_kind(study: &Study, kind: Kind) -> Vec<Incident> {
    find(study).into_iter().filter(|incident| incident.kind == kind).collect()
}

#[test]
fn a_super_pellet_eaten_just_before_a_death_is_not_lost_and_every_escape_is_named() {
    let study = classic_study(42);
    for study in [&study, &study_of_log(&log_of(&study))] {
        assert!(of_kind(study, Kind::LostSuper).iter().all(|lost| lost.turn.number() != 4));
    }
    let death = of_kind(&study, Kind::Death).remove(0);
    assert!(
        death.text.ends_with("by waiting, going left or going right then down."),
        "{}",
        death.text
    );
    assert_eq!(death.escapes.unwrap().len(), 6);
}

#[test]
fn a_freeze_gives_each_of_its_causes_from_its_own_turn() {
    let freeze =
        of_kind(&study_of(["champion-1", "classic"], 14, Player::Blue), Kind::Freeze).remove(0);
    let text = "Pac 2 stood for 4 turns. Turn 17: Going down is reserved by pac 0. \
                Turn 18: Going down leads to a cell that is reserved by pac 0 and is not worth it \
                because of enemy 1.";
    assert_eq!((freeze.cause, freeze.text.as_str()), ("repelled", text));
}

#[test]
fn a_pac_that_stands_is_not_said_to_walk() {
    let chases = of_kind(&classic_study(34), Kind::PhantomChase);
    assert!(!chases.is_empty() && chases.iter().all(|chase| chase.pac != Some(PacId::ALL[1])));
}

#[test]
fn a_loop_is_one_incident_and_not_also_a_walk_back_and_forth() {
    let to_and_fro = [["MOVE 0 2 0", ""], ["MOVE 0 1 0", ""]].repeat(6);
    let incidents = find(&played(&["#R  ..#r#"], &to_and_fro));
    let texts: Vec<&str> = incidents.iter().map(|incident| incident.text.as_str()).collect();
    assert_eq!(texts, ["Pac 0 went in circles, taking 10 steps on the same 2 cells."]);
}

#[test]
fn a_freeze_that_comes_back_soon_is_the_same_incident() {
    let stands_then_steps = |target| [["", ""], ["", ""], ["", ""], [target, ""]];
    let answers = [stands_then_steps("MOVE 0 2 0"), stands_then_steps("MOVE 0 3 0")].concat();
    let freezes = of_kind(&played(&["#R   ..#r#"], &answers), Kind::Freeze);
    let texts: Vec<&str> = freezes.iter().map(|freeze| freeze.text.as_str()).collect();
    assert_eq!(texts, ["Pac 0 stood on 6 of 7 turns. The bot sent it no command."]);
}

#[test]
fn the_arena_counts_the_freezes_that_are_listed() {
    let mut total = 0;
    for study in [34, 42, 43, 220].map(classic_study).into_iter().chain([study_of(
        ["champion-1"; 2],
        30,
        Player::Red,
    )]) {
        let mut counter = FreezeCounter::default();
        let truth = study.replay.truth.as_ref().unwrap();
        for turn in &truth.turns {
            counter.watch(&turn.report);
        }
        assert_eq!(
            usize::from(counter.freezes(Player::Red, &truth.end)),
            of_kind(&study, Kind::Freeze).len()
        );
        total += counter.freezes(Player::Red, &truth.end);
    }
    assert!(total >= 3);
}

#[test]
fn a_crash_a_timeout_and_an_invalid_answer_are_told_apart() {
    let ending = |reply: Reply| {
        let study = Study::new(
            Arc::new(match_of(1, vec![PerPlayer([reply, Reply::saying("")])])),
            Player::Red,
        );
        find(&study).into_iter().map(|incident| (incident.kind, incident.cause)).collect::<Vec<_>>()
    };
    let silent =
        |reason: &str| serde_json::from_value(serde_json::json!({"reason": reason})).unwrap();
    assert_eq!(ending(silent("it ended with exit status: 1")), [(Kind::Crash, "crashed")]);
    assert_eq!(ending(silent("no answer within 1000 ms")), [(Kind::SlowTurn, "timeout")]);
    assert_eq!(ending(Reply::saying("JUMP 0")), [(Kind::InvalidAnswer, "disqualified")]);
}
