//! Incidents from real matches: each is true, and one lasting trouble is one of them.

use std::sync::Arc;

use super::{classic_study, log_of, match_of, study_of, study_of_log};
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
        of_kind(&study_of(["champion", "classic"], 14, Player::Blue), Kind::Freeze).remove(0);
    let text = "Pac 2 stood for 4 turns. Turn 17: Going down is reserved by pac 0. \
                Turn 18: Going down is not worth it because of enemy 1.";
    assert_eq!((freeze.cause, freeze.text.as_str()), ("repelled", text));
}

#[test]
fn a_pac_that_stands_is_not_said_to_walk() {
    let chases = of_kind(&classic_study(34), Kind::PhantomChase);
    assert!(!chases.is_empty() && chases.iter().all(|chase| chase.pac != Some(PacId::ALL[1])));
}

#[test]
fn a_loop_is_an_incident() {
    let loops = of_kind(&study_of(["champion"; 2], 27, Player::Red), Kind::Loop);
    assert_eq!(loops[0].text, "Pac 1 went in circles, taking 74 steps on the same 5 cells.");
}

#[test]
fn a_match_that_is_stuck_has_one_incident_for_each_trouble() {
    assert_eq!(find(&study_of(["champion"; 2], 30, Player::Red)).len(), 10);
}

#[test]
fn the_arena_counts_the_freezes_that_are_listed() {
    let mut total = 0;
    for study in [34, 42, 43, 220].map(classic_study).into_iter().chain([study_of(
        ["champion"; 2],
        30,
        Player::Red,
    )]) {
        let mut counter = FreezeCounter::default();
        study
            .replay
            .truth
            .as_ref()
            .unwrap()
            .turns
            .iter()
            .for_each(|turn| counter.watch(&turn.report));
        assert_eq!(usize::from(counter.freezes(Player::Red)), of_kind(&study, Kind::Freeze).len());
        total += counter.freezes(Player::Red);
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
