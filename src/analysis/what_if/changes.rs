//! What-ifs: the match went as recorded, and other weights were in force.

use std::sync::Arc;

use anyhow::Result;
use serde::Serialize;

use super::position::PositionEdit;
use crate::analysis::study::{Rerun, Study};
use crate::bot::belief::memory::Memory;
use crate::bot::plan::team::quick_plan;
use crate::bot::weights::Weights;
use crate::game::command::Command;
use crate::game::pac::PacId;
use crate::game::turn::Turn;
use crate::support::progress::Progress;

/// A command that would be different.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Change {
    pub turn: Turn,
    pub pac: PacId,
    pub from: Command,
    pub to: Command,
}

/// The memory on `turn` under `weights`, with `edits` made to it. `None` if the turn's input is
/// missing.
pub fn edited_memory(
    study: &Study,
    turn: Turn,
    weights: &Weights,
    edits: &[PositionEdit],
) -> Option<Memory> {
    study.rerun(turn)?;
    let mut memory = study.memory_on(turn, weights);
    edits.iter().for_each(|edit| edit.apply(&mut memory));
    Some(memory)
}

/// Searches one turn again.
pub fn rerun_turn(
    study: &Study,
    turn: Turn,
    weights: &Weights,
    edits: &[PositionEdit],
) -> Option<Rerun> {
    Some(Rerun::new(edited_memory(study, turn, weights, edits)?, Arc::new(weights.clone())))
}

/// Where `weights` give another command than the recorded weights do, both on today's engine.
pub fn changes_by_weights(
    study: &Study,
    weights: &Weights,
    progress: &Progress,
) -> Result<Vec<Change>> {
    let mut changes = Vec::new();
    let mut memory = Memory::new(study.tables.clone());
    for (turn, recorded) in study.reruns() {
        progress.check()?;
        progress.set(turn.number(), study.view_turns().len());
        study.observe(&mut memory, turn, weights);
        let commands =
            quick_plan(&memory, weights).decisions.into_iter().map(|decision| decision.command);
        for (old, to) in
            recorded.plan.decisions.iter().zip(commands).filter(|(old, to)| old.command != *to)
        {
            changes.push(Change { turn, pac: old.pac.id, from: old.command, to });
        }
    }
    Ok(changes)
}

/// Where today's engine gives another command than it logged, with the same weights.
pub fn changes_by_engine(study: &Study) -> Vec<Change> {
    let mut changes = Vec::new();
    let after_gap = study.approximate_from();
    let is_exact = |turn| study.is_ours() && after_gap.is_none_or(|after_gap| turn < after_gap);
    for (turn, rerun) in study.reruns().filter(|&(turn, _)| is_exact(turn)) {
        for decision in &rerun.plan.decisions {
            let (pac, to) = (decision.pac.id, decision.command);
            let logged = study.view_turn(turn).and_then(|entry| entry.plan(pac)?.command);
            changes.extend(logged.filter(|&from| from != to).map(|from| Change {
                turn,
                pac,
                from,
                to,
            }));
        }
    }
    changes
}

/// How many commands there are that could change, for one pac or for the whole team.
pub fn command_count(study: &Study, pac: Option<PacId>) -> usize {
    let decisions = study.reruns().flat_map(|(_, rerun)| &rerun.plan.decisions);
    decisions.filter(|decision| pac.is_none_or(|pac| pac == decision.pac.id)).count()
}
