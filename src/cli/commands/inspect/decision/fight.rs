//! The look-ahead's matrix, as text and as JSON.

use std::fmt;

use serde::Serialize;

use crate::analysis::explain::fight_matrix::{
    EnemyReplies, FightCommand, FightMatrix, Outcomes, Reply,
};
use crate::analysis::words::percent;
use crate::game::command::Command;
use crate::game::pac::PacId;

#[derive(Serialize)]
pub struct FightReport {
    commands: Vec<CommandReport>,
    enemies: Vec<EnemyReport>,
}

#[derive(Serialize)]
struct CommandReport {
    label: String,
    command: Command,
    worth: Option<f64>,
    death: f64,
    kill: f64,
    block: f64,
}

#[derive(Serialize)]
struct EnemyReport {
    enemy: PacId,
    in_sight: bool,
    replies: Vec<ReplyReport>,
}

#[derive(Serialize)]
struct ReplyReport {
    label: String,
    chance: f64,
    /// One for each command.
    outcomes: Vec<Outcomes>,
}

impl FightReport {
    pub fn new(matrix: &FightMatrix) -> Self {
        let command =
            |FightCommand { label, command, odds, worth, .. }: &FightCommand| CommandReport {
                label: label.clone(),
                command: *command,
                worth: *worth,
                death: odds.death,
                kill: odds.kill,
                block: odds.blocked,
            };
        let reply = |reply: &Reply| ReplyReport {
            label: reply.label.clone(),
            chance: reply.chance,
            outcomes: reply.outcomes.clone(),
        };
        let enemy = |enemy: &EnemyReplies| EnemyReport {
            enemy: enemy.enemy,
            in_sight: enemy.in_sight,
            replies: enemy.replies.iter().map(reply).collect(),
        };
        Self {
            commands: matrix.commands.iter().map(command).collect(),
            enemies: matrix.enemies.iter().map(enemy).collect(),
        }
    }
}

/// A line for each reply, with the commands that it bears on. A table would be too wide for a
/// terminal.
impl fmt::Display for FightReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for EnemyReport { enemy, in_sight, replies } in &self.enemies {
            writeln!(
                f,
                "  Replies of enemy {enemy}{}",
                if *in_sight { "" } else { ", out of sight" }
            )?;
            for ReplyReport { label, chance, outcomes } in replies {
                let effects =
                    self.commands.iter().zip(outcomes).filter_map(|(command, outcomes)| {
                        let (what, chance) = outcomes.gravest()?;
                        let odds = if chance < 1.0 {
                            format!(" {}", percent(chance))
                        } else {
                            String::new()
                        };
                        Some(format!("{}: {what}{odds}", command.label))
                    });
                let line = format!(
                    "    {label:<18}{:>5}  {}",
                    percent(*chance),
                    effects.collect::<Vec<_>>().join("; ")
                );
                writeln!(f, "{}", line.trim_end())?;
            }
        }
        Ok(())
    }
}
