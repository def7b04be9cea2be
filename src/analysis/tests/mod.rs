//! Tests of the analysis, on ASCII scenes and on whole matches.

mod causes;
mod evidence;
mod incidents;
mod matches;
mod sentences;

use std::sync::Arc;

use super::study::Study;
use crate::bot::geometry::maze_tables::MazeTables;
use crate::bot::io::debug_log::{Detail, TurnLog};
use crate::bot::weights::Weights;
use crate::bot::Bot;
use crate::game::league::League;
use crate::game::pac::{PerPlayer, Player};
use crate::game::random::Seed;
use crate::game::referee::Game;
use crate::replay::match_file::{answers, Match, Reply, Start};
use crate::replay::preset::load_preset;
use crate::replay::read::open::open_text;
use crate::replay::Replay;

/// The replies of a game in which the engine plays both sides.
fn self_play(mut game: Game, weights: PerPlayer<Weights>) -> Vec<PerPlayer<Reply>> {
    let mut bots = PerPlayer::from_fn(|player| {
        Bot::new(Arc::new(MazeTables::new(game.maze().clone())), weights[player].clone())
    });
    let mut turns = Vec::new();
    while !game.is_over() {
        turns.push(PerPlayer::from_fn(|player| reply(&game, player, &mut bots[player])));
        game.play_turn(answers(turns.last().unwrap()));
    }
    turns
}

fn reply(game: &Game, player: Player, bot: &mut Bot) -> Reply {
    let observation = &game.observe(player);
    let turn = bot.memory.next_turn();
    let plan = &bot.play(observation);
    let log = TurnLog {
        engine: "0.2.0",
        maze: game.maze(),
        weights: &bot.weights,
        turn,
        observation,
        plan,
        millis: 0.0,
    };
    Reply { stderr: log.lines(Detail::Compact), ..Reply::saying(plan.answer()) }
}

fn match_of(seed: Seed, turns: Vec<PerPlayer<Reply>>) -> Replay {
    Match { turns, ..Match::new(Start::Seed(seed), League::Silver, PerPlayer::default()) }
        .rebuild()
        .unwrap()
}

/// The red side of a match between two classic bots.
pub fn classic_study(seed: Seed) -> Study {
    study_of(["classic"; 2], seed, Player::Red)
}

/// One side of a match between two presets.
pub fn study_of(presets: [&str; 2], seed: Seed, side: Player) -> Study {
    // The preset may be tuned further, and these tests name turns of its matches.
    let released = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/champion.json");
    let weights = PerPlayer(
        presets.map(|name| load_preset(if name == "champion" { released } else { name }).unwrap()),
    );
    Study::new(Arc::new(match_of(seed, self_play(Game::new(seed, League::Silver), weights))), side)
}

pub fn study_of_log(text: &str) -> Study {
    let replay = open_text(text, None).unwrap().remove(0);
    let side = replay.home_side();
    Study::new(Arc::new(replay), side)
}

pub fn log_of(study: &Study) -> String {
    study.view_turns().iter().map(|turn| turn.stderr.as_str()).collect()
}
