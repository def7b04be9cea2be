//! The chance of winning after each thing that one pac could have done on one turn.

use std::num::NonZeroUsize;
use std::ops::Range;

use anyhow::{Context, Result};

use super::estimate::Estimate;
use super::price::{self, Prices};
use super::rollout::{Basis, Continuation, Ending, Rollouts};
use super::win_chance::Positions;
use crate::analysis::pac_turn::possible_commands;
use crate::analysis::study::Study;
use crate::bot::forced_move::Move;
use crate::game::pac::PacId;
use crate::game::turn::Turn;
use crate::support::progress::Progress;

const SEEDS: Range<u64> = 2000..2064;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct OptionChance {
    pub action: Move,
    pub is_played: bool,
    pub win_chance: Estimate,
}

/// One entry for each direction, for waiting and for each ability that is ready and for `also`,
/// best first.
///
/// The options are priced as mistakes are, with rollouts from what the side could know. The best
/// has the win chance of the turn.
pub fn option_chances(
    study: &Study,
    turn: Turn,
    pac: PacId,
    also: Option<Move>,
    threads: NonZeroUsize,
    progress: &Progress,
) -> Result<Vec<OptionChance>> {
    let missing =
        || format!("player {} has no living pac {pac} on turn {turn}", study.side.index());
    let (pac_turn, maze) = (study.pac_turn(turn, pac).with_context(missing)?, &study.tables.maze);
    let mut actions: Vec<Move> = Vec::new();
    for action in possible_commands(&study.tables, &pac_turn.pac)
        .into_iter()
        .map(|command| Move::of(maze, &pac_turn.pac, command))
        .chain(also)
    {
        if !actions.contains(&action) {
            actions.push(action);
        }
    }
    let played = pac_turn.given_command(maze).map(|command| Move::of(maze, &pac_turn.pac, command));
    let rollouts = Rollouts::new(study, threads, progress);
    let positions = Positions::new(study);
    let prices = Prices::new(&rollouts, &positions)?;
    let repeated_turns = prices.opinion.slips_from(turn, pac).len().max(1);
    let continuation = |&action: &Move| Continuation {
        turn,
        repeated_turns,
        change: (Some(action) != played).then_some((pac, action)),
    };
    let continuations: Vec<_> =
        actions.iter().map(|action| (continuation(action), Basis::Belief)).collect();
    let endings = rollouts.run(&continuations, SEEDS)?;
    let price_so_far =
        |&action: &Move| prices.of_gains(turn, prices.gains(turn, pac, action).unwrap_or_default());
    let priced = |(action, endings): (&Move, &Vec<Ending>)| -> Vec<f64> {
        let so_far = if Some(*action) == played { 0.0 } else { price_so_far(action) };
        endings
            .iter()
            .map(|ending| price::of_mistake(Estimate::exactly(ending.win_chance), so_far).mean)
            .collect()
    };
    let worths: Vec<Vec<f64>> = actions.iter().zip(&endings).map(priced).collect();
    let total = |worths: &[f64]| worths.iter().sum::<f64>();
    let best = worths.iter().max_by(|a, b| total(a).total_cmp(&total(b))).with_context(missing)?;
    let chance = positions.win_chances()[turn.index()];
    let chances = actions.into_iter().zip(&worths).map(|(action, worths)| {
        let losses = best.iter().zip(worths).map(|(best, other)| best - other);
        let Estimate { mean, low, high } = Estimate::of(losses).out_of(chance);
        let win_chance =
            Estimate { mean: chance - mean, low: (chance - high).max(0.0), high: chance - low };
        OptionChance { action, is_played: Some(action) == played, win_chance }
    });
    let mut chances: Vec<OptionChance> = chances.collect();
    chances.sort_by(|a, b| b.win_chance.mean.total_cmp(&a.win_chance.mean));
    Ok(chances)
}
