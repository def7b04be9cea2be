//! Our own engine behind the interface. It is told what was really sent, so each of its turns is
//! exact.

use std::sync::{Arc, LazyLock};

use anyhow::{Context, Result};

use super::inputs::{Inputs, TurnInput};
use super::weight_table::{Weight, WeightTable};
use crate::analysis::what_if::position::edited_memory;
use crate::analysis::what_if::position::EditedTurn;
use crate::bot::belief::memory::Memory;
use crate::bot::plan::decision::Decision;
use crate::bot::plan::team::{plan, quick_plan, Plan};
use crate::bot::weights::{WeightSpec, Weights, TABLE};
use crate::game::command::Orders;
use crate::game::turn::Turn;
use crate::replay::preset::default_weights;
use crate::replay::{LoggedPlan, ViewTurn};
use crate::support::progress::Progress;

pub static WEIGHTS: LazyLock<WeightTable> = LazyLock::new(|| {
    let defaults = default_weights();
    WeightTable(TABLE.iter().map(|spec| weight(spec, &defaults)).collect())
});

/// It reports no heat, since a turn's explanation has that and more.
pub fn run(
    inputs: &Inputs,
    weights: &Weights,
    progress: &Progress,
    report: &mut dyn FnMut(Turn, ViewTurn),
) -> Result<()> {
    let mut memory = Memory::new(inputs.tables.clone());
    let mut sent = Orders::default();
    let shared = Arc::new(weights.clone());
    for input in &inputs.turns {
        progress.check()?;
        observe(&mut memory, &mut sent, input, weights);
        let plan = plan(&memory, weights);
        let answered = ViewTurn {
            observation: Some(input.observation.clone()),
            answer: Some(plan.answer()),
            orders: Some(plan.orders()),
            plans: plan.decisions.into_iter().map(logged).collect(),
            weights: Some(shared.clone()),
            ..ViewTurn::default()
        };
        report(input.turn, answered);
    }
    Ok(())
}

pub fn orders(inputs: &Inputs, weights: &Weights, progress: &Progress) -> Result<Vec<Orders>> {
    let mut memory = Memory::new(inputs.tables.clone());
    let mut sent = Orders::default();
    let mut orders = Vec::new();
    for input in &inputs.turns {
        progress.check()?;
        observe(&mut memory, &mut sent, input, weights);
        orders.push(quick_plan(&memory, weights).orders());
    }
    Ok(orders)
}

pub fn last_orders(inputs: &Inputs, weights: &Weights) -> Orders {
    let mut memory = Memory::new(inputs.tables.clone());
    let mut sent = Orders::default();
    for input in &inputs.turns {
        observe(&mut memory, &mut sent, input, weights);
    }
    quick_plan(&memory, weights).orders()
}

pub fn decide(position: &EditedTurn<'_>, weights: &Weights) -> Result<Plan> {
    let EditedTurn { study, turn, edits } = *position;
    let memory = edited_memory(study, turn, weights, edits).with_context(|| position.missing())?;
    Ok(plan(&memory, weights))
}

fn observe(memory: &mut Memory, sent: &mut Orders, input: &TurnInput, weights: &Weights) {
    memory.observe(input.turn, &input.observation, sent, weights);
    for edit in &input.edits {
        edit.apply(memory);
    }
    *sent = input.sent.unwrap_or_default();
}

fn logged(Decision { pac, command, route, .. }: Decision) -> LoggedPlan {
    LoggedPlan {
        pac: pac.id,
        command: Some(command),
        score: Some(route.score),
        route: Some(route.cells),
        ..LoggedPlan::default()
    }
}

fn weight(spec: &WeightSpec, defaults: &Weights) -> Weight {
    Weight {
        name: spec.name.to_owned(),
        group: spec.group.title().to_owned(),
        kind: spec.kind,
        min: spec.min,
        max: spec.max,
        default: spec.value_in(defaults),
        help: spec.help.to_owned(),
    }
}
