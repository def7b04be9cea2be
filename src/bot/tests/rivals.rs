//! Duels between equal bots, enemies that have just left sight, and the search under lateness.

use std::sync::Arc;

use super::scene::Scene;
use crate::bot::belief::blocks::Phase;
use crate::bot::belief::forecast::enemy_states;
use crate::bot::geometry::maze_tables::MazeTables;
use crate::bot::plan::team::quick_plan;
use crate::bot::search::exhaustive;
use crate::bot::weights::presets::Preset;
use crate::bot::weights::Weights;
use crate::bot::Bot;
use crate::game::command::Command;
use crate::game::league::League;
use crate::game::pac::{PacId, PacType, PerPlayer, Player};
use crate::game::referee::Game;

#[test]
fn a_duel_goes_on_through_a_speed_only_if_pauses_count() {
    let phase_after_speed = |duel_counts_pauses| {
        let weights = Weights {
            duel_counts_pauses,
            look_ahead: true,
            duel_patience: 10,
            equal_0: 0.0,
            equal_1: 0.0,
            ..Weights::CLASSIC
        };
        let mut played = Scene::new(&["#R.r...#"]).with(|scene| *scene = weights).start();
        played.next("MOVE 0 2 0");
        played.bot.sent[PacId::ALL[0]] = Command::Speed;
        played.bot.observe(&played.game.observe(Player::Red));
        played.bot.memory.duels[PacId::ALL[0]].map(|duel| duel.phase)
    };
    assert_eq!(
        [false, true].map(phase_after_speed),
        [None, Some(Phase::Facing { blocked_turns: 2 })]
    );
}

#[test]
fn with_jitter_one_of_two_equal_bots_leaves_a_duel_first() {
    let lengths = |duel_jitter| {
        let weights = Weights {
            duel_jitter,
            use_speed: false,
            equal_0: 0.0,
            equal_1: 0.0,
            ..Weights::CLASSIC
        };
        ["#R.r#", "#r.R#"].map(|row| {
            let mut played = Scene::new(&[row]).with(|scene| *scene = weights.clone()).start();
            (1..50).find(|_| {
                played.next("MOVE 0 2 0").bot.memory.duels[PacId::ALL[0]]
                    .unwrap()
                    .keep_off()
                    .is_some()
            })
        })
    };
    assert_eq!(lengths(0), [Some(3); 2]);
    let [left, right] = lengths(30);
    assert!(left != right && left.min(right) >= Some(3), "{left:?} {right:?}");
}

#[test]
fn an_enemy_that_has_just_left_sight_may_have_switched() {
    let chance_of_paper = |reaction_turns| {
        let scene = Scene::new(&["#R r#", "#.# #", "### #", "### #"]).theirs(0, 0, 1);
        let mut played = scene
            .with(|weights| {
                (
                    weights.guesses,
                    weights.reaction_turns,
                    weights.shallow_depth,
                    weights.deep_depth,
                ) = (50, reaction_turns, 0, 0)
            })
            .start();
        played.next("MOVE 0 3 1").next("WAIT 0");
        let states = enemy_states(&played.bot.memory);
        states
            .iter()
            .filter(|state| state.pac.kind == PacType::Paper)
            .map(|state| state.chance)
            .sum::<f64>()
    };
    assert!(chance_of_paper(0) == 0.0 && chance_of_paper(3) > 0.05);
}

#[test]
fn champion_finds_the_best_routes_and_the_same_commands_without_its_terms() {
    let weights = Weights { shallow_depth: 9, ..Preset::named("champion").unwrap().weights() };
    for seed in 0..3 {
        let mut game = Game::new(seed, League::Silver);
        let tables = Arc::new(MazeTables::new(game.maze().clone()));
        let mut bots = PerPlayer::from_fn(|_| Bot::new(tables.clone(), weights.clone()));
        while !game.is_over() && game.turns_played() < 25 {
            let plans = PerPlayer::from_fn(|player| bots[player].play(&game.observe(player)));
            let quick = quick_plan(&bots[Player::Red].memory, &weights);
            for (decision, quick) in plans[Player::Red].decisions.iter().zip(&quick.decisions) {
                assert_eq!((&decision.route, decision.command), (&quick.route, quick.command));
                assert_eq!(
                    decision.problem.best_route(&tables),
                    exhaustive::best_route(&tables, &decision.problem)
                );
            }
            let answers = Player::BOTH.map(|player| plans[player].answer());
            game.play_turn(PerPlayer(answers.each_ref().map(|answer| Some(answer.as_str()))));
        }
    }
}
