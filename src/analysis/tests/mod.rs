//! Tests of the analysis, on ASCII scenes and on whole matches.

mod beliefs;
mod causes;
mod evidence;
mod incidents;
mod matches;
mod search_tree;
mod sentences;
mod unsupported;

use std::sync::Arc;

use super::study::Study;
use crate::bot::geometry::maze_tables::MazeTables;
use crate::bot::io::debug_log::{Detail, TurnLog};
use crate::bot::tests::scene::Scene;
use crate::bot::weights::Weights;
use crate::bot::Bot;
use crate::game::league::League;
use crate::game::pac::{PerPlayer, Player};
use crate::game::random::Seed;
use crate::game::referee::Game;
use crate::replay::match_file::{answers, Match, Reply, Start};
use crate::replay::position::Position;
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

/// One side of a match between two presets. A test that names a turn of it must use presets that
/// never change, so `champion-1` and not `champion`.
pub fn study_of(presets: [&str; 2], seed: Seed, side: Player) -> Study {
    let weights = PerPlayer(presets.map(|name| load_preset(name).unwrap()));
    Study::new(Arc::new(match_of(seed, self_play(Game::new(seed, League::Silver), weights))), side)
}

/// Red's side of a drawn position, in which the two players give these answers.
pub fn played(picture: &[&str], answers: &[[&str; 2]]) -> Study {
    let turns = answers.iter().map(|lines| PerPlayer(lines.map(Reply::saying))).collect();
    played_in(League::Silver, picture, turns)
}

pub fn played_in(league: League, picture: &[&str], turns: Vec<PerPlayer<Reply>>) -> Study {
    let Scene { maze, board, .. } = Scene::new(picture);
    let start = Match::new(Start::Position(Position { maze, board }), league, PerPlayer::default());
    Study::new(Arc::new(Match { turns, ..start }.rebuild().unwrap()), Player::Red)
}

/// What is left of a side when only its input is kept.
pub fn capture_of(study: &Study) -> String {
    let maze = &study.replay.maze;
    let inputs = study.view_turns().iter().flat_map(|turn| &turn.observation);
    maze.to_input() + &inputs.map(|input| input.to_input(maze)).collect::<String>()
}

pub fn study_of_log(text: &str) -> Study {
    let replay = open_text(text, None).unwrap().remove(0);
    let side = replay.home_side();
    Study::new(Arc::new(replay), side)
}

pub fn log_of(study: &Study) -> String {
    study.view_turns().iter().map(|turn| turn.stderr.as_str()).collect()
}
