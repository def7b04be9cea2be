//! Reads the turns of a trace of codingame-arena, which has both answers of a turn together and no
//! stderr.

use anyhow::Result;
use serde::Deserialize;
use serde_json::Value;

use crate::game::pac::PerPlayer;
use crate::replay::match_file::Reply;

#[derive(Deserialize)]
struct Trace {
    turns: Vec<TraceTurn>,
    #[serde(default, rename = "endReason")]
    end_reason: String,
}

#[derive(Deserialize)]
struct TraceTurn {
    /// The closing turn has none.
    output: Option<PerPlayer<String>>,
}

pub fn trace_turns(trace: &Value) -> Result<Vec<PerPlayer<Reply>>> {
    let Trace { turns, end_reason } = Trace::deserialize(trace)?;
    let outputs = turns.into_iter().filter_map(|turn| turn.output);
    let mut turns: Vec<_> = outputs.map(|lines| PerPlayer(lines.0.map(reply))).collect();
    // A timeout is written as an empty answer.
    if let (Some(last), true) = (turns.last_mut(), end_reason.contains("TIMEOUT")) {
        for reply in &mut last.0 {
            reply.answer.take_if(|line| line.is_empty());
        }
    }
    Ok(turns)
}

fn reply(output: String) -> Reply {
    Reply::saying(output.lines().next().unwrap_or_default())
}
