//! Writes a match in the shape of the SDK runner's `game.json`, which local arenas read. It has no
//! graphics.

use anyhow::{ensure, Context, Result};
use serde_json::{json, Value};

use crate::game::pac::{PerPlayer, Player};
use crate::replay::json::one_line;
use crate::replay::Replay;

/// An entry for each frame, for each player.
type Stream = PerPlayer<Vec<Option<String>>>;

#[derive(Default)]
struct Frames {
    outputs: Stream,
    errors: Stream,
}

pub fn game_json(replay: &Replay) -> Result<String> {
    let truth = replay.truth.as_ref().context("a log does not hold the whole game")?;
    ensure!(truth.record.edits.is_empty(), "no seed gives this match");
    let seed = truth.record.seed().context("no seed gives this match")?;

    let mut frames = Frames::default();
    frames.add(Player::Red, None, "");
    for (replies, turn) in truth.record.turns.iter().zip(&truth.turns) {
        for player in Player::BOTH {
            let stdout = replies[player].answer.as_ref().map(|line| format!("{line}\n"));
            frames.add(player, stdout, &replies[player].stderr);
        }
        let frame_count = turn.report.steps.len() + usize::from(turn.report.has_closing_frame);
        for _ in 1..frame_count {
            frames.add(Player::Red, Some(String::new()), "");
        }
    }

    let last_frame = frames.outputs[Player::Red].len() - 1;
    let mut tooltips = Vec::new();
    let mut agents = Vec::new();
    for player in Player::BOTH {
        if let Some(why) = replay.why_out(player) {
            tooltips.push(json!({"turn": last_frame, "text": why, "event": player}));
        }
        agents.push(json!({"index": player, "agentId": player, "name": replay.names[player]}));
    }
    let document = json!({
        "outputs": by_player(frames.outputs),
        "errors": by_player(frames.errors),
        "scores": by_player(replay.scores()),
        "uinput": [format!("seed={seed}\n")],
        "league": truth.record.league,
        "tooltips": tooltips,
        "agents": agents,
    });
    Ok(one_line(&document)? + "\n")
}

impl Frames {
    fn add(&mut self, player: Player, stdout: Option<String>, stderr: &str) {
        self.outputs[player].push(stdout);
        self.errors[player].push((!stderr.is_empty()).then(|| stderr.to_owned()));
        self.outputs[player.opponent()].push(None);
        self.errors[player.opponent()].push(None);
    }
}

fn by_player<T: serde::Serialize>(PerPlayer([red, blue]): PerPlayer<T>) -> Value {
    json!({"0": red, "1": blue})
}
