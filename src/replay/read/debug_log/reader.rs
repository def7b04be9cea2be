//! Puts records into a player's view, one after another.

use std::collections::BTreeSet;
use std::sync::Arc;

use anyhow::{ensure, Result};
use serde_json::Value;

use super::belief::read_belief;
use super::damage::Damage;
use super::fields::Whole;
use super::plan::read_plan;
use super::record::{Declarations, Record};
use super::tally::Tally;
use crate::bot::weights::Weights;
use crate::game::maze::Maze;
use crate::game::turn::Turn;
use crate::game::MAX_TURNS;
use crate::replay::declared_weight::DeclaredWeight;
use crate::replay::json::Members;
use crate::replay::preset::set_weight;
use crate::replay::{Problem, View, ViewTurn};

const MAX_DECLARED_WEIGHTS: usize = 256;
/// The heat that one view keeps: enough for every term of every pac on every turn of any generated
/// maze.
const MAX_HEAT_VALUES: usize = 11_000_000;

pub struct Reader<'a> {
    maze: &'a Maze,
    pub view: &'a mut View,
    weights: Option<Arc<Weights>>,
    recorded_turns: BTreeSet<Turn>,
    heat_values: usize,
    tally: Tally,
}

impl<'a> Reader<'a> {
    pub fn new(maze: &'a Maze, view: &'a mut View) -> Self {
        Self {
            maze,
            view,
            weights: None,
            recorded_turns: BTreeSet::new(),
            heat_values: 0,
            tally: Tally::default(),
        }
    }

    /// Takes in the record on `line`, and gives its turn if it is a turn record.
    pub fn take(&mut self, line: usize, record: Result<Record, Damage>) -> Option<Turn> {
        let record = match record {
            Ok(record) => record,
            Err(damage) => {
                self.tally.add_with_cause(line, &damage.to_string(), &damage.cause);
                return None;
            }
        };
        let mut errors = record.unknown_fields();
        self.take_settings(&record, &mut errors);
        let turn =
            record.turn.and_then(|Whole(number)| self.take_turn(number, record, &mut errors));
        for text in &errors {
            self.tally.add(line, text);
        }
        turn
    }

    pub fn into_problems(self) -> Vec<Problem> {
        self.tally.into_problems()
    }

    fn take_settings(&mut self, record: &Record, errors: &mut Vec<String>) {
        if record.engine.is_some() {
            self.view.engine.clone_from(&record.engine);
            self.weights = Some(Arc::new(Weights::CLASSIC));
        }
        if let (Some(values), Some(_)) = (&record.engine_weights, &self.view.engine) {
            let mut weights = Weights::CLASSIC;
            for (name, value) in values {
                if let Err(error) = set_weight(&mut weights, name, value) {
                    errors.push(format!("a logged weight is left out: {error}"));
                }
            }
            self.weights = Some(Arc::new(weights));
        }
        if let Some(declarations) = &record.declared_weights {
            self.view.declared_weights = read_declarations(declarations, errors);
        }
    }

    fn take_turn(
        &mut self,
        number: usize,
        record: Record,
        errors: &mut Vec<String>,
    ) -> Option<Turn> {
        let Ok(turn) = Turn::new(number) else {
            errors.push(format!("turns run from 1 to {MAX_TURNS}, so turn {number} is left out"));
            return None;
        };
        if !self.recorded_turns.insert(turn) {
            errors.push(format!("a second record of turn {turn} is left out"));
            return None;
        }
        self.view.turns.resize_with(self.view.turns.len().max(turn.number()), ViewTurn::default);
        let entry = &mut self.view.turns[turn.index()];
        let mut flaws = Vec::new();
        if entry.observation.is_none() {
            match record.observation(self.maze) {
                Ok(observation) => entry.observation = observation,
                Err(error) => flaws.push(format!("{error:#}")),
            }
        }
        for fields in record.plans.unwrap_or_default() {
            let (mut plan, unknown_fields) =
                match read_plan(self.maze, entry.observation.as_ref(), fields) {
                    Ok(read) => read,
                    Err(error) => {
                        flaws.push(format!("{error:#}"));
                        continue;
                    }
                };
            if entry.plan(plan.pac).is_some() {
                flaws.push(format!("a second plan for pac {} is left out", plan.pac));
                continue;
            }
            flaws.extend(unknown_fields);
            for (_, heat) in &plan.heat {
                self.heat_values += heat.entries().len();
            }
            if self.heat_values > MAX_HEAT_VALUES && !plan.heat.is_empty() {
                plan.heat.clear();
                flaws.push(format!("heat past the limit of {MAX_HEAT_VALUES} values is left out"));
            }
            entry.plans.push(plan);
        }
        entry.plans.sort_by_key(|plan| plan.pac);
        match record.belief.map(|belief| read_belief(self.maze, belief)) {
            Some(Ok((belief, unknown_fields))) => {
                entry.belief = Some(Arc::new(belief));
                flaws.extend(unknown_fields);
            }
            Some(Err(error)) => flaws.push(format!("the belief is left out: {error:#}")),
            None => {}
        }
        entry.weights.clone_from(&self.weights);
        entry.millis = entry.millis.or(record.ms);
        errors.extend(flaws.iter().map(|flaw| format!("turn {turn}: {flaw}")));
        Some(turn)
    }
}

/// The sound ones among a header's `weights`, in their order.
pub fn read_declarations(
    declarations: &Declarations,
    errors: &mut Vec<String>,
) -> Vec<DeclaredWeight> {
    let Declarations::ByName(Members(declarations)) = declarations else {
        errors.push(
            "`weights` is ignored, since it is not an object with a member for each weight"
                .to_owned(),
        );
        return Vec::new();
    };
    let mut weights = Vec::new();
    for (name, fields) in declarations {
        match read_declaration(&weights, name, fields) {
            Ok(weight) => weights.push(weight),
            Err(error) => errors.push(format!("the weight `{name}` is left out: {error}")),
        }
    }
    weights
}

fn read_declaration(
    earlier: &[DeclaredWeight],
    name: &str,
    fields: &Value,
) -> Result<DeclaredWeight> {
    ensure!(earlier.len() < MAX_DECLARED_WEIGHTS, "a bot declares at most {MAX_DECLARED_WEIGHTS}");
    // Windows does not tell environment variables apart by case.
    let is_repeated = earlier.iter().any(|other| other.name.eq_ignore_ascii_case(name));
    ensure!(!is_repeated, "it is declared twice");
    DeclaredWeight::read(name, fields)
}
