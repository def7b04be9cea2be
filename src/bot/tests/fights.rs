//! The look-ahead in close fights.

use super::scene::Scene;
use crate::bot::combat::fight::Odds;
use crate::bot::plan::decision::{Decision, Rule};
use crate::bot::weights::Weights;
use crate::game::pac::Player;

/// The odds that the look-ahead gave to `command`.
fn odds(decision: &Decision, command: &str) -> Odds {
    let Rule::LookAhead(verdict) = &decision.rule else { panic!("{:?}", decision.rule) };
    let mut candidates = verdict.options.iter().map(|option| option.candidate);
    candidates.find(|candidate| candidate.command.to_string() == command).unwrap().odds
}

#[test]
fn a_pac_runs_for_the_loop_and_not_into_the_dead_end_with_the_pellets() {
    let scene = Scene::new(&["#   ####", "# # ####", "#   R..#", "####p###"]);
    let played = scene.champion().start();
    assert_eq!(played.plan.answer(), "MOVE 0 3 2");
    assert_eq!(odds(played.pac(0), "MOVE 3 2").death, 0.0);
    assert!(odds(played.pac(0), "MOVE 5 2").death > 0.3 && odds(played.pac(0), "WAIT").death > 0.5);
}

#[test]
fn prey_that_can_switch_is_not_attacked() {
    let played = Scene::new(&["#....Rs.#"]).theirs(0, 0, 0).champion().start();
    assert!(odds(played.pac(0), "MOVE 6 0").death > 0.5);
    assert_ne!(played.plan.answer(), "MOVE 0 6 0");
}

#[test]
fn a_kill_that_works_against_every_reply_is_taken() {
    let mut played = Scene::new(&["#......Rs#"]).theirs(0, 0, 1).champion().start();
    assert!((odds(played.pac(0), "MOVE 8 0").kill - 1.0).abs() < 1e-9);
    assert!(!played.next("").game.board().teams[Player::Blue][0].is_alive());
}

#[test]
fn a_cornered_pac_switches_as_the_predator_strikes() {
    let mut played = Scene::new(&["#Rp.....#"]).mine(0, 0, 0).champion().start();
    assert_eq!(played.plan.answer(), "SWITCH 0 SCISSORS");
    assert!(!played.next("MOVE 0 1 0").game.board().teams[Player::Blue][0].is_alive());
}

#[test]
fn speed_is_held_back_while_a_predator_is_near() {
    let answer = |row| Scene::new(&[row]).mine(0, 0, 0).champion().start().plan.answer();
    assert_ne!(answer("#..R..p.......#"), "SPEED 0");
    assert_eq!(answer("#..R........p.#"), "SPEED 0");
}

#[test]
fn an_enemy_out_of_sight_is_played_against_too() {
    let scene = Scene::new(&["#.......#", "#P#.#.#p#", "#.#r#R#.#", "#.#####.#", "#.......#"]);
    let played = scene.champion().start();
    assert_eq!(played.bot.memory.enemies_in_sight().count(), 0);
    assert!(odds(played.pac(1), "WAIT").death > 0.1);
}

#[test]
fn with_safety_first_no_prize_is_worth_a_move_that_can_be_killed() {
    let answer = |safety_first| {
        let scene = Scene::new(&["#   ROp#", "# ## ###", "#    ###"]).champion();
        let reckless = |weights: &mut Weights| {
            (weights.safety_first, weights.death_cost, weights.super_race) =
                (safety_first, 0.0, false)
        };
        scene.with(reckless).start().plan.answer()
    };
    assert_eq!(answer(false), "MOVE 0 5 0");
    assert_ne!(answer(true), "MOVE 0 5 0");
}
