use std::sync::Arc;

use super::scene::{Played, Scene};
use crate::bot::atlas::Atlas;
use crate::bot::params::presets::Preset;
use crate::bot::params::Params;
use crate::bot::Bot;
use crate::game::league::League;
use crate::game::pac::{PerPlayer, Player};
use crate::game::referee::Game;

fn tracked(picture: &[&str]) -> Played {
    Scene::new(picture)
        .with(|params| (params.guesses, params.shallow_depth, params.deep_depth) = (64, 0, 0))
        .start()
}

fn belief(played: &Played, map: usize, x: usize, y: usize) -> f64 {
    played.bot.memory.belief_maps()[map].1[played.cell(x, y)]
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
    let after = |answer| enemy(tracked(&["#R....#....r#"]).next(answer), 10, 0);
    assert!(after("MOVE 0 10 0") > 0.99);
    assert!(after("WAIT 0") < 0.6);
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

/// The mean squared error of the pellet chances, over the cells that are not known to be empty.
fn brier_score(params: &Params) -> f64 {
    let mut errors = Vec::new();
    for seed in 0..20 {
        let mut game = Game::new(seed, League::Silver);
        let atlas = Arc::new(Atlas::new(game.maze().clone()));
        let mut bots = PerPlayer::from_fn(|_| Bot::new(atlas.clone(), Params::CLASSIC));
        let mut watcher = Bot::new(atlas, params.clone());
        while !game.is_over() {
            watcher.sent = bots[Player::Red].sent;
            watcher.observe(&game.observe(Player::Red));
            for (cell, chance) in
                watcher.memory.pellet_chances().entries().filter(|(_, &chance)| chance > 0.0)
            {
                errors.push((chance - f64::from(game.board().points[cell] == 1)).powi(2));
            }
            let answers = PerPlayer::from_fn(|player| bots[player].play(&game.observe(player)).answer());
            game.play_turn(PerPlayer::from_fn(|player| Some(answers[player].as_str())));
        }
    }
    errors.iter().sum::<f64>() / errors.len() as f64
}

#[test]
fn tracking_has_a_far_better_brier_score() {
    let [classic, champion] =
        ["classic", "champion"].map(|name| brier_score(&Preset::named(name).unwrap().params()));
    println!("Brier score: classic {classic:.4}, champion {champion:.4}");
    assert!(champion < classic / 4.0);
}
