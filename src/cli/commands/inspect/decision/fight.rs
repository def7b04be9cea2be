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
        Self {
            commands: matrix.commands.iter().map(CommandReport::new).collect(),
            enemies: matrix.enemies.iter().map(EnemyReport::new).collect(),
        }
    }

    /// What a reply does to each command that it bears on.
    fn effects(&self, reply: &ReplyReport) -> String {
        let mut effects = Vec::new();
        for (CommandReport { label, .. }, outcomes) in self.commands.iter().zip(&reply.outcomes) {
            match outcomes.gravest() {
                Some((upshot, 1.0..)) => effects.push(format!("{label}: {}", upshot.word())),
                Some((upshot, chance)) => {
                    effects.push(format!("{label}: {} {}", upshot.word(), percent(chance)))
                }
                None => {}
            }
        }
        effects.join("; ")
    }
}

impl CommandReport {
    fn new(option: &FightCommand) -> Self {
        Self {
            label: option.label.clone(),
            command: option.command,
            worth: option.worth,
            death: option.odds.death,
            kill: option.odds.kill,
            block: option.odds.blocked,
        }
    }
}

impl EnemyReport {
    fn new(enemy: &EnemyReplies) -> Self {
        let replies = enemy.replies.iter().map(ReplyReport::new).collect();
        Self { enemy: enemy.enemy, in_sight: enemy.in_sight, replies }
    }
}

impl ReplyReport {
    fn new(reply: &Reply) -> Self {
        Self { label: reply.label.clone(), chance: reply.chance, outcomes: reply.outcomes.clone() }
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
            for reply in replies {
                let chance = percent(reply.chance);
                let line = format!("    {:<18}{chance:>5}  {}", reply.label, self.effects(reply));
                writeln!(f, "{}", line.trim_end())?;
            }
        }
        Ok(())
    }
}
