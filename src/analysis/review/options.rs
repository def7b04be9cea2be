//! The chance of winning after each thing that one pac could have done on one turn.

use std::num::NonZeroUsize;
use std::ops::Range;

use anyhow::{Context, Result};

use super::estimate::Estimate;
use super::rollout::{Line, Rollouts};
use crate::analysis::pac_turn::possible_commands;
use crate::analysis::study::Study;
use crate::bot::forced_move::Move;
use crate::game::pac::PacId;
use crate::game::turn::Turn;
use crate::support::progress::Progress;

const SEEDS: Range<u64> = 2000..2048;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct OptionChance {
    pub action: Move,
    pub is_played: bool,
    pub win_chance: Estimate,
}

/// One entry for each direction, for waiting and for each ability that is ready, best first.
pub fn option_chances(
    study: &Study,
    turn: Turn,
    pac: PacId,
    threads: NonZeroUsize,
    progress: &Progress,
) -> Result<Vec<OptionChance>> {
    let missing = || format!("player {} has no living pac {pac} on turn {turn}", study.side.index());
    let (pac_turn, maze) = (study.pac_turn(turn, pac).with_context(missing)?, &study.tables.maze);
    let mut actions: Vec<Move> = Vec::new();
    for action in possible_commands(&study.tables, &pac_turn.pac)
        .into_iter()
        .map(|command| Move::of(maze, &pac_turn.pac, command))
    {
        if !actions.contains(&action) {
            actions.push(action);
        }
    }
    let played = pac_turn.given_command(maze).map(|command| Move::of(maze, &pac_turn.pac, command));
    let rollouts = Rollouts::new(study, threads, progress);
    let line = |&action: &Move| Line { turn, change: (Some(action) != played).then_some((pac, action)) };
    let lines: Vec<_> = actions.iter().map(|action| (line(action), rollouts.best_basis(turn))).collect();
    let chances =
        actions.into_iter().zip(rollouts.run(&lines, SEEDS)?).map(|(action, endings)| OptionChance {
            action,
            is_played: Some(action) == played,
            win_chance: Estimate::of(endings.iter().map(|ending| ending.win_chance)).as_chance(),
        });
    let mut chances: Vec<OptionChance> = chances.collect();
    chances.sort_by(|a, b| b.win_chance.mean.total_cmp(&a.win_chance.mean));
    Ok(chances)
}
