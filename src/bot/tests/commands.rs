//! The command rules, the duel included.

use super::scene::{Played, Scene};
use crate::bot::combat::duel::DuelMove;
use crate::bot::plan::decision::Rule;
use crate::game::pac::{PacId, Player};

#[test]
fn a_cornered_pac_switches_to_beat_the_enemy_with_the_lowest_id() {
    let played = Scene::new(&["#R.p.p#"]).mine(0, 0, 0).start();
    assert_eq!(played.plan.answer(), "SWITCH 0 SCISSORS");
    assert!(matches!(played.pac(0).rule, Rule::Cornered { by, .. } if by == PacId::ALL[0]));
}

#[test]
fn a_pac_with_a_way_out_is_not_cornered() {
    assert_eq!(
        Scene::new(&["#.R...p#", "##.#####"]).mine(0, 0, 0).start().plan.answer(),
        "SPEED 0"
    );
}

#[test]
fn speed_waits_only_if_it_would_lose_a_likely_kill() {
    let answer = |cooldown| {
        Scene::new(&["#R s#"]).mine(0, 0, 0).theirs(0, 0, cooldown).start().plan.answer()
    };
    assert_eq!(answer(9), "SPEED 0");
    let played = Scene::new(&["#Rs#"]).mine(0, 0, 0).theirs(0, 0, 1).start();
    assert_eq!(
        (played.plan.answer().as_str(), &played.pac(0).rule),
        ("MOVE 0 2 0", &Rule::PressKill(PacId::ALL[0]))
    );
}

#[test]
fn a_fast_pac_aims_two_cells_ahead_unless_it_turns_back() {
    assert_eq!(Scene::new(&["#R...#"]).mine(0, 5, 9).start().plan.answer(), "MOVE 0 3 0");
    assert_eq!(Scene::new(&["#.R ....#"]).mine(0, 5, 9).start().plan.answer(), "MOVE 0 1 0");
}

/// Two rocks that have just blocked each other at (4,0), each with its ability ready.
fn blocked() -> Played {
    let scene = Scene::new(&["#. RO......#", "####r#######", "#### #######"]);
    let mut played = scene.mine(0, 0, 1).theirs(0, 0, 1).start();
    played.next("MOVE 0 4 0");
    played
}

#[test]
fn in_a_duel_a_pac_steps_up_and_answers_the_switch() {
    let mut played = blocked();
    assert_eq!(played.plan.answer(), "MOVE 0 4 0", "it keeps its ability");
    assert_eq!(played.next("SWITCH 0 PAPER").plan.answer(), "SWITCH 0 SCISSORS");
    assert!(!played.next("MOVE 0 4 0").game.board().teams[Player::Blue][0].is_alive());
}

#[test]
fn a_rival_out_of_sight_is_assumed_to_have_switched() {
    let scene = Scene::new(&["#RO.........#", "##r #########"]);
    let mut played = scene.mine(0, 0, 1).start();
    assert_eq!(played.next("MOVE 0 2 0").next("MOVE 0 3 1").plan.answer(), "SWITCH 0 SCISSORS");
}

#[test]
fn after_three_blocked_turns_a_pac_speeds_up_and_keeps_off() {
    let mut played = blocked();
    assert_eq!(played.next("MOVE 0 4 0").plan.answer(), "MOVE 0 4 0");
    assert_eq!(played.next("MOVE 0 4 0").plan.answer(), "SPEED 0");
    let contested = played.cell(4, 0);
    for _ in 0..4 {
        assert!(!played.next("").pac(0).route.cells.contains(&contested));
    }
    assert!(played.next("").pac(0).route.cells.contains(&contested));
}

#[test]
fn a_duellist_never_steps_onto_an_enemy_that_can_switch() {
    let mut played = Scene::new(&["#RrO....#"]).mine(0, 0, 1).theirs(0, 0, 1).start();
    assert_eq!(played.plan.answer(), "MOVE 0 2 0");
    assert!(matches!(played.next("").pac(0).rule, Rule::Duel(_, DuelMove::Wait)));
    assert_eq!(played.next("SWITCH 0 PAPER").plan.answer(), "SWITCH 0 SCISSORS");
}
