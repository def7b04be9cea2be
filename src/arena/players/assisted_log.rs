//! Puts the assistant's routes into a player's debug records, so that the board shows what was
//! really played.

use serde_json::{json, Map, Value};

use crate::bot::io::debug_log::PREFIX;
use crate::bot::plan::decision::Decision;
use crate::game::command::Command;
use crate::game::maze::Maze;
use crate::game::turn::Turn;

/// One turn's `stderr`, with `decisions` in place of the player's plans for those pacs.
pub fn with_plans(
    stderr: &str,
    maze: &Maze,
    turn: Turn,
    decisions: &[Decision],
    note: &str,
) -> String {
    let mut plans: Vec<Value> = decisions.iter().map(|made| plan(maze, made, note)).collect();
    let mut text = String::new();
    for line in stderr.lines() {
        let record = line.split_once(PREFIX).map(|(_, json)| serde_json::from_str(json));
        let Some(Ok(Value::Object(mut record))) = record else {
            text += &format!("{line}\n");
            continue;
        };
        // The game is no longer one that the player's engine can be checked against.
        for key in ["engine", "params", "ms"] {
            record.shift_remove(key);
        }
        if record.get("turn").and_then(Value::as_f64) == Some(turn.number() as f64) {
            replace_plans(&mut record, std::mem::take(&mut plans));
        }
        text += &format!("{PREFIX} {}\n", Value::Object(record));
    }
    if !plans.is_empty() {
        text += &format!("{PREFIX} {}\n", json!({ "turn": turn.number(), "plans": plans }));
    }
    text
}

fn replace_plans(record: &mut Map<String, Value>, mut plans: Vec<Value>) {
    let replaced: Vec<Option<f64>> = plans.iter().map(|plan| plan["pac"].as_f64()).collect();
    if let Some(Value::Array(own)) = record.shift_remove("plans") {
        plans.extend(own.into_iter().filter(|plan| !replaced.contains(&plan["pac"].as_f64())));
    }
    record.insert("plans".to_owned(), plans.into());
}

fn plan(maze: &Maze, decision: &Decision, note: &str) -> Value {
    let command = match decision.command {
        Command::Move(target) => json!([target.x, target.y]),
        Command::Switch(kind) => json!(kind.name()),
        other => json!(other.to_string()),
    };
    let route = maze.letters(decision.pac.cell, &decision.route.cells);
    json!({ "pac": decision.pac.id.index(), "do": command, "route": route, "note": note })
}
