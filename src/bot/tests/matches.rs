//! What must hold on every turn of whole matches.

use std::sync::Arc;

use crate::bot::geometry::maze_tables::MazeTables;
use crate::bot::plan::team::Plan;
use crate::bot::weights::presets::Preset;
use crate::bot::weights::{Weights, TABLE};
use crate::bot::Bot;
use crate::game::board::Board;
use crate::game::league::League;
use crate::game::pac::{PerPlayer, Player};
use crate::game::random::{Random, Seed};
use crate::game::referee::{Game, TurnReport};
use crate::game::step::EventKind;

/// Plays `params` as red against classic, and shows `watch` red's bot, its plan, the board and the
/// result.
fn play(
    seed: Seed,
    league: League,
    weights: &Weights,
    mut watch: impl FnMut(&Bot, &Plan, &Board, &TurnReport),
) {
    let mut game = Game::new(seed, league);
    let tables = Arc::new(MazeTables::new(game.maze().clone()));
    let mut red = Bot::new(tables.clone(), weights.clone());
    let mut blue = Bot::new(tables, Weights::CLASSIC);
    while !game.is_over() {
        let board = game.board().clone();
        let plan = red.play(&game.observe(Player::Red));
        let answer = blue.play(&game.observe(Player::Blue)).answer();
        let report = game.play_turn(PerPlayer([Some(&plan.answer()), Some(&answer)]));
        watch(&red, &plan, &board, &report);
    }
}

/// For a bot with each of `variants`, the mean squared error of its pellet chances over the cells
/// that are not known to be empty. All of them watch the same matches, of `champion` against
/// `opponent`.
fn brier_scores<const N: usize>(variants: &[Weights; N], opponent: &str) -> [f64; N] {
    let mut errors = [(); N].map(|()| Vec::new());
    for seed in 0..30 {
        let mut game = Game::new(seed, League::Silver);
        let tables = Arc::new(MazeTables::new(game.maze().clone()));
        let bot = |weights: Weights| Bot::new(tables.clone(), weights);
        let mut players = PerPlayer(
            ["champion", opponent].map(|name| bot(Preset::named(name).unwrap().weights())),
        );
        let mut watchers = variants.clone().map(bot);
        while !game.is_over() {
            for (watcher, errors) in watchers.iter_mut().zip(&mut errors) {
                watcher.sent = players[Player::Red].sent;
                watcher.observe(&game.observe(Player::Red));
                let chances = watcher.memory.pellet_chances();
                let points = &game.board().points;
                let open = chances.entries().filter(|(_, &chance)| chance > 0.0);
                errors.extend(
                    open.map(|(cell, chance)| (chance - f64::from(points[cell] == 1)).powi(2)),
                );
            }
            let answers =
                PerPlayer::from_fn(|player| players[player].play(&game.observe(player)).answer());
            game.play_turn(PerPlayer::from_fn(|player| Some(answers[player].as_str())));
        }
    }
    errors.map(|errors| errors.iter().sum::<f64>() / errors.len() as f64)
}

#[test]
fn tracking_has_a_far_better_brier_score() {
    let [classic, champion] =
        ["classic", "champion"].map(|name| Preset::named(name).unwrap().weights());
    let short_sighted = Weights { enemy_foresight: 0, ..champion.clone() };
    let estimated = Weights { fitted_tracking: false, ..champion.clone() };
    let variants = [classic, short_sighted, estimated, champion];
    let scores = ["classic", "champion-1"].map(|opponent| brier_scores(&variants, opponent));
    println!(
        "Brier scores of classic, then champion without foresight, without fitting, and whole"
    );
    println!("against classic {:.3?}, against champion-1 {:.3?}", scores[0], scores[1]);
    for [classic, .., champion] in scores {
        assert!(champion < classic / 4.0);
    }
    let [_, short_sighted, estimated, champion] = scores[1];
    assert!(champion < short_sighted.min(estimated));
}

#[test]
fn champion_team_mates_never_block_each_other_unprovoked() {
    for seed in 0..10 {
        play(
            seed,
            League::Silver,
            &Preset::named("champion").unwrap().weights(),
            |_, _, _, report| {
                let blockers: Vec<Player> = report
                    .events()
                    .filter_map(|event| match event.what {
                        EventKind::Blocked { by, .. } if event.pac.player == Player::Red => {
                            Some(by.player)
                        }
                        _ => None,
                    })
                    .collect();
                assert!(
                    !blockers.contains(&Player::Red) || blockers.contains(&Player::Blue),
                    "seed {seed}"
                );
            },
        );
    }
}

#[test]
fn any_parameters_give_finite_scores_and_legal_commands_in_every_league() {
    for seed in 0..24 {
        let mut random = Random::new(seed);
        let mut weights = Weights::CLASSIC;
        for spec in TABLE {
            let between = spec.min + (spec.max - spec.min) * random.below(101) as f64 / 100.0;
            spec.set_in(&mut weights, [spec.min, between, spec.max][random.below(3)]);
        }
        weights.walk_budget = 1;
        play(seed, League::ALL[seed as usize % 4], &weights, |_, plan, _, report| {
            assert!(
                plan.decisions.iter().all(|decision| decision.route.score.is_finite()),
                "seed {seed}"
            );
            assert_eq!(report.answers[Player::Red].invalid, None, "seed {seed}");
        });
    }
}
