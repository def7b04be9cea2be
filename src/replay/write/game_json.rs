//! Writes a match in the shape of the SDK runner's `game.json`, which local arenas read. It has no
//! graphics.

use anyhow::{Context, Result};
use serde_json::{json, Value};

use crate::game::pac::{PerPlayer, Player};
use crate::replay::json::one_line;
use crate::replay::Replay;

type Stream = PerPlayer<Vec<Option<String>>>;

pub fn game_json(replay: &Replay) -> Result<String> {
    let truth = replay.truth.as_ref().context("a log does not hold the whole game")?;
    let seed = truth
        .record
        .seed()
        .filter(|_| truth.record.edits.is_empty())
        .context("no seed gives this match")?;
    let (mut outputs, mut errors) = (Stream::default(), Stream::default());
    let mut add_frame = |player: Player, stdout: Option<String>, stderr: &str| {
        let stderr = (!stderr.is_empty()).then(|| stderr.to_owned());
        for (stream, entry) in [(&mut outputs, stdout), (&mut errors, stderr)] {
            stream[player].push(entry);
            stream[player.opponent()].push(None);
        }
    };
    add_frame(Player::Red, None, "");
    for (replies, turn) in truth.record.turns.iter().zip(&truth.turns) {
        for player in Player::BOTH {
            let reply = &replies[player];
            add_frame(player, reply.answer.as_ref().map(|line| format!("{line}\n")), &reply.stderr);
        }
        for _ in 1..turn.report.steps.len() + usize::from(turn.report.has_closing_frame) {
            add_frame(Player::Red, Some(String::new()), "");
        }
    }

    let last_frame = outputs[Player::Red].len() - 1;
    let tooltip = |player: Player| {
        Some(json!({"turn": last_frame, "text": replay.why_out(player)?, "event": player}))
    };
    let document = json!({
        "outputs": by_player(outputs),
        "errors": by_player(errors),
        "scores": by_player(replay.scores()),
        "uinput": [format!("seed={}\n", seed)],
        "league": truth.record.league,
        "tooltips": Player::BOTH.into_iter().filter_map(tooltip).collect::<Value>(),
        "agents": Player::BOTH.map(|player| json!({"index": player, "agentId": player, "name": replay.names[player]})),
    });
    Ok(one_line(&document)? + "\n")
}

fn by_player<T: serde::Serialize>(PerPlayer([red, blue]): PerPlayer<T>) -> Value {
    json!({"0": red, "1": blue})
}
