//! What the bot remembers and infers.

use super::scene::Scene;
use crate::bot::belief::blocks::Phase;
use crate::game::pac::PacId;

#[test]
fn hidden_cells_are_believed_in_until_seen_empty() {
    let played = Scene::new(&["#R. .#", "#### #", "#r#  #"]).start();
    assert_eq!([2, 3, 4].map(|x| played.believed(x, 0)), [1.0, 0.0, 1.0]);
    assert_eq!(played.believed(3, 2), 1.0);
}

#[test]
fn a_pellet_seen_gone_stays_gone_when_out_of_sight() {
    let mut played = Scene::new(&["#R  #r#", "#.#####", "#.....#"]).start();
    assert_eq!(played.next("").next("").next("").believed(3, 0), 0.0);
}

#[test]
fn the_middle_cell_of_a_fast_move_is_cleared() {
    let mut played = Scene::new(&["#R.###r#", "##....##"]).mine(0, 5, 9).start();
    assert_eq!(played.plan.answer(), "MOVE 0 2 1");
    assert_eq!(played.next("").believed(2, 0), 0.0);
}

#[test]
fn an_enemy_seen_twice_has_eaten_what_lay_between() {
    let picture = ["#R  r#", "####.#", "#P  .#", "#.####", "#.####", "#.####"];
    let between = |clear| {
        let scene = Scene::new(&picture).theirs(0, 5, 9).with(|weights| {
            (weights.shallow_depth, weights.deep_depth, weights.clear_enemy_path) = (0, 0, clear);
        });
        scene.start().next("MOVE 0 4 2").believed(4, 1)
    };
    assert_eq!([between(true), between(false)], [0.0, 1.0]);
}

#[test]
fn a_super_pellet_that_is_not_listed_is_gone() {
    let mut played =
        Scene::new(&["#R.............#", "################", "#rO#############"]).start();
    assert_eq!(played.values(0, [2], 2), [10.0]);
    assert_eq!(played.next("MOVE 0 2 2").values(0, [2], 2), [0.0]);
}

#[test]
fn an_enemy_out_of_sight_stays_one_turn_at_half_strength() {
    let scene = Scene::new(&["#R     p#", "####### #", "#.....# #"]);
    let mut played =
        scene.with(|weights| (weights.shallow_depth, weights.deep_depth) = (0, 0)).start();
    assert_eq!(played.values(0, [7], 0), [-30.0]);
    assert_eq!(played.next("MOVE 0 7 2").values(0, [7], 0), [-15.0]);
    assert_eq!(played.next("").values(0, [7], 0), [0.0]);
}

#[test]
fn late_in_the_game_a_pellet_doubles_on_every_turn_in_sight() {
    let mut scene =
        Scene::new(&["#R......#r#", "#######.###"]).with(|weights| weights.late_share = 2.0 / 3.0);
    scene.board.scores.0 = [2, 2];
    let mut played = scene.start();
    assert_eq!(played.believed(7, 0), 1.0, "4 of 7 points is not yet late");
    assert_eq!(played.next("").believed(7, 0), 2.0);
    assert_eq!(played.next("").believed(7, 0), 4.0);
    assert_eq!(played.believed(7, 1), 1.0, "never seen");
}

#[test]
fn a_blocked_pac_has_met_an_enemy_even_unseen() {
    let mut played = Scene::new(&["#R....#", "##r####"]).start();
    let duel = played.next("MOVE 0 2 0").bot.memory.duels[PacId::ALL[0]].unwrap();
    assert_eq!(
        (duel.contested, duel.phase),
        (played.cell(2, 0), Phase::Facing { blocked_turns: 1 })
    );
}

#[test]
fn a_block_by_a_team_mate_or_a_turn_spent_on_speed_is_no_duel() {
    let scene =
        Scene::new(&["#R.P#r#", "##.####", "##.####"]).with(|weights| weights.reserve_steps = 0);
    let mut played = scene.start();
    assert_eq!(played.plan.answer(), "MOVE 0 2 0|MOVE 1 2 0");
    assert_eq!(played.next("").bot.memory.duels.0, [None; 5]);

    let mut played = Scene::new(&["#R...#r#"]).mine(0, 0, 0).start();
    assert_eq!(played.next("").bot.memory.duels.0, [None; 5]);
}
