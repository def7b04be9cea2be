//! Following enemies that are out of sight.

use super::scene::{Played, Scene};
use crate::bot::belief::forecast::belief_maps;
use crate::game::pac::Player;
use crate::game::turn::Turn;

fn tracked(picture: &[&str]) -> Played {
    Scene::new(picture)
        .with(|weights| (weights.guesses, weights.shallow_depth, weights.deep_depth) = (64, 0, 0))
        .start()
}

fn belief(played: &Played, map: usize, x: usize, y: usize) -> f64 {
    belief_maps(&played.bot.memory)[map].1[played.cell(x, y)]
}

fn pellet(played: &Played, x: usize, y: usize) -> f64 {
    belief(played, 0, x, y)
}

fn enemy(played: &Played, x: usize, y: usize) -> f64 {
    belief(played, 1, x, y)
}

#[test]
fn an_enemy_starts_on_the_mirror_cell() {
    let played = tracked(&["#R..#..r#"]);
    assert_eq!(enemy(&played, 7, 0), 1.0);
    assert!(pellet(&played, 7, 0) < 0.1 && pellet(&played, 6, 0) > 0.9);
}

#[test]
fn the_score_tells_whether_a_hidden_enemy_moved() {
    let stayed_after = |answer| enemy(tracked(&["#R....#....r#"]).next(answer), 11, 0);
    assert!(stayed_after("MOVE 0 10 0") < 0.01);
    assert!(stayed_after("WAIT 0") > 0.3);
}

#[test]
fn a_vanished_super_pellet_shows_the_way_that_the_enemy_took() {
    let mut played = tracked(&["#O.R.O#O.r.O#"]);
    played.next("MOVE 0 11 0");
    assert!(pellet(played.next("MOVE 0 11 0"), 10, 0) < 0.1);
    assert!(enemy(&played, 11, 0) > 0.95 && pellet(&played, 8, 0) > 0.9);
}

#[test]
fn a_sighting_clears_the_way_that_led_to_it() {
    let mut played = tracked(&["#.R#r.#", "#.###.#", "#.....#"]);
    for _ in 0..9 {
        played.next("MOVE 0 1 0");
    }
    assert_eq!(enemy(&played, 1, 0), 1.0);
    assert!(pellet(&played, 3, 2) < 0.1 && pellet(&played, 5, 1) < 0.1);
}

#[test]
fn the_chances_add_up_to_the_number_of_pellets_left() {
    let mut played = tracked(&["#...R...#...r...#"]);
    played.next("MOVE 0 9 0").next("MOVE 0 9 0");
    let total: f64 = played.bot.memory.pellet_chances().iter().sum();
    assert!((total - 10.0).abs() < 0.01, "{total}");
}

#[test]
fn a_missing_turn_ends_the_tracks_but_not_the_count() {
    let mut played = tracked(&["#R....#....r#"]);
    let observation = played.next("MOVE 0 10 0").game.observe(Player::Red);
    let bot = &mut played.bot;
    bot.memory.observe(Turn::nearest(9), &observation, &bot.sent, &bot.weights);
    assert_eq!(enemy(&played, 10, 0), 0.0);
    assert!((played.bot.memory.pellet_chances().iter().sum::<f64>() - 7.0).abs() < 0.01);
}
