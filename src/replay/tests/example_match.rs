//! One short match in each format that can be opened.

use std::sync::Arc;

use serde_json::{json, Value};

use crate::bot::geometry::maze_tables::MazeTables;
use crate::bot::io::debug_log::{Detail, TurnLog};
use crate::bot::weights::Weights;
use crate::bot::Bot;
use crate::game::command::Command;
use crate::game::league::League;
use crate::game::pac::{PerPlayer, Player};
use crate::game::referee::Game;
use crate::game::step::{Event, EventKind};
use crate::game::turn::Turn;
use crate::replay::match_file::{answers, Match, Reply, Start};
use crate::replay::read::open::{open_text, ReplayFile};
use crate::replay::Replay;
use crate::support::progress::Progress;

pub const TURNS: usize = 8;
/// No float holds it exactly.
pub const SEED: i64 = -7_391_798_008_006_716_001;

pub fn weights() -> Weights {
    Weights::classic_with(&[("predator_1", -0.1), ("deep_depth", 12.0)])
}

/// A match in which both sides log, and player 0 times out on the last turn.
pub fn record(detail: Detail, league: League) -> Match {
    let mut game = Game::new(SEED, league);
    let (maze, weights) = (game.maze().clone(), weights());
    let mut bots =
        PerPlayer::from_fn(|_| Bot::new(Arc::new(MazeTables::new(maze.clone())), weights.clone()));
    let play = |turn| {
        let mut replies = PerPlayer::from_fn(|player| {
            let observation = &game.observe(player);
            let plan = &bots[player].play(observation);
            let log = TurnLog {
                engine: "0.2.0",
                maze: &maze,
                weights: &weights,
                turn,
                observation,
                plan,
                millis: 0.5,
            };
            Reply { stderr: log.lines(detail), ..Reply::saying(plan.answer()) }
        });
        replies[Player::Red].answer.take_if(|_| turn == Turn::nearest(TURNS));
        game.play_turn(answers(&replies));
        replies
    };
    let turns = Turn::first(TURNS).map(play).collect();
    Match {
        turns,
        ..Match::new(Start::Seed(SEED), league, PerPlayer(["アリス", "Boss"].map(String::from)))
    }
}

pub fn truth() -> Replay {
    record(Detail::Compact, League::Silver).rebuild().unwrap()
}

/// Player 1's stderr.
pub fn log(detail: Detail) -> String {
    record(detail, League::Silver)
        .turns
        .iter()
        .map(|replies| replies[Player::Blue].stderr.as_str())
        .collect()
}

/// Player 1's input, turn by turn.
pub fn inputs(replay: &Replay) -> Vec<String> {
    let input =
        |turn| replay.observation(Player::Blue, turn).map(|seen| seen.to_input(&replay.maze));
    let mut inputs: Vec<String> =
        Turn::first(replay.turn_count()).map(|turn| input(turn).unwrap_or_default()).collect();
    inputs[0].insert_str(0, &replay.maze.to_input());
    inputs
}

/// The site's replay as player 1 gets it, with at most `limit` bytes of stderr in a frame.
pub fn site_replay(record: &Match, limit: usize) -> Value {
    let mut frames = vec![json!({"agentId": -1, "keyframe": true})];
    let mut backlog = String::new();
    for PerPlayer([red, blue]) in &record.turns {
        let stdout = |reply: &Reply| {
            reply.answer.as_ref().map(|line| format!("{line}\n")).unwrap_or_default()
        };
        backlog += &blue.stderr;
        let stderr: String = backlog.drain(..limit.min(backlog.len())).collect();
        frames.push(json!({"agentId": 0, "keyframe": false, "stdout": stdout(red)}));
        frames.push(
            json!({"agentId": 1, "keyframe": true, "stdout": stdout(blue), "stderr": stderr}),
        );
        frames.push(json!({"agentId": 0, "keyframe": true, "stdout": ""}));
    }
    json!({
        "refereeInput": format!("seed={SEED}\n"),
        "scores": record.clone().rebuild().unwrap().scores().0.map(f64::from),
        "agents": [{"index": 1, "arenaboss": {"nickname": "Boss"}}, {"index": 0, "codingamer": {"pseudo": "アリス"}}],
        "frames": frames,
    })
}

/// The console's text as the site lays it out, with each turn's stderr as `stderr` gives it for its
/// index and a player.
pub fn console(replay: &Replay, stderr: impl Fn(usize, Player) -> Option<String>) -> String {
    let truth = replay.truth.as_ref().unwrap();
    let (mut text, mut frame) = ("Console output\n".to_owned(), 1);
    for (index, (replies, turn)) in truth.record.turns.iter().zip(&truth.turns).enumerate() {
        for player in Player::BOTH {
            text.extend(
                stderr(index, player).map(|lines| format!("Standard Error Stream:\n{lines}")),
            );
            text.extend(
                replies[player]
                    .answer
                    .iter()
                    .map(|line| format!("Standard Output Stream:\n{line}\n")),
            );
            text.extend((player == Player::Red).then(|| format!("{frame:03}\n400\n")));
        }
        for events in &turn.report.steps {
            frame += 1;
            text += "Game Summary:\n";
            for player in Player::BOTH {
                let name = &replay.names[player];
                let own = events.iter().filter(|event| event.pac.player == player);
                let deeds: String = own.filter_map(|event| deed(replay, event)).collect();
                match &replies[player].answer {
                    None => text += &format!("{name} has not provided 1 lines in time\n"),
                    Some(_) if deeds.is_empty() => {}
                    Some(_) => text += &format!("{name}:\n{deeds}"),
                }
            }
        }
    }
    let winner = Player::BOTH.into_iter().max_by_key(|&player| replay.scores()[player]).unwrap();
    text + &format!(
        "Game Summary:\n{} wins with {} pellets\n",
        replay.names[winner],
        replay.scores()[winner]
    )
}

fn deed(replay: &Replay, event: &Event) -> Option<String> {
    let text = match event.what {
        EventKind::Used(Command::Speed) => "used a speed boost".to_owned(),
        EventKind::Moved { to, .. } => {
            format!("moved to {}", replay.maze.pos(to)).replace(',', ", ")
        }
        EventKind::Killed { .. } => "has died".to_owned(),
        _ => return None,
    };
    Some(format!("- Pac {} {text}.\n", event.pac.id))
}

/// A text in each format that holds player 1's view.
pub fn all_formats() -> Vec<(&'static str, String)> {
    let (record, inputs) = (record(Detail::Compact, League::Silver), inputs(&truth()));
    let stderr = |index: usize, player| {
        (player == Player::Blue).then(|| record.turns[index][player].stderr.clone())
    };
    vec![
        ("match", record.to_json().unwrap()),
        ("site", site_replay(&record, 4096).to_string()),
        ("pretty site", format!("{:#}", json!({"success": site_replay(&record, 4096)}))),
        ("compact log", log(Detail::Compact)),
        ("full log", log(Detail::Full)),
        ("console", console(&truth(), stderr)),
        ("capture", inputs.concat()),
    ]
}

pub fn open_one(text: &str) -> Replay {
    let [replay] = open_text(text, None).unwrap().try_into().unwrap();
    replay
}

pub fn open_all(text: &str) -> Vec<Result<Replay, String>> {
    let progress = Progress::default();
    let file = ReplayFile::from_text(text.to_owned(), None, &progress).unwrap();
    (0..file.match_count())
        .map(|index| file.read(index, &progress).map_err(|error| format!("{error:#}")))
        .collect()
}

pub fn problems(replay: &Replay) -> Vec<String> {
    replay.problems.iter().map(ToString::to_string).collect()
}

pub fn refusal(text: &str) -> String {
    format!("{:#}", open_text(text, None).map(|replays| replays.len()).unwrap_err())
}
