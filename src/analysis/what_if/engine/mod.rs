//! The one interface to whatever makes decisions: the linked engine, or anybody's program.
//!
//! An engine has a table of weights, and turns a side's input and values for those weights into
//! commands. Re-runs, pins, flips, fixes, branches, tests and tuning ask for nothing else.

mod inputs;
mod linked;
mod program;
mod running;
mod weight_table;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};

use super::position::EditedTurn;
use crate::bot::plan::team::Plan;
use crate::game::command::Orders;
use crate::game::turn::Turn;
use crate::replay::json::JsonFile;
use crate::replay::preset::{load_preset, PresetFile};
use crate::replay::{Problem, ViewTurn};
use crate::support::progress::Progress;
pub use inputs::{Inputs, TurnInput};
pub use program::{recorded_command, Program};
pub use running::RunningProgram;
pub use weight_table::{Values, Weight, WeightTable};

/// It is cheap to copy. Two builds of one command are not equal.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Engine {
    #[default]
    Linked,
    Program(Arc<Program>),
}

/// What an engine makes of one position.
#[derive(Clone, Debug, PartialEq)]
pub struct Decided {
    pub orders: Orders,
    /// All that went into them. Only the linked engine can show it.
    pub evidence: Option<Plan>,
}

impl Engine {
    /// Runs `command` for one turn, to learn its weights. The values are those that it sets, as in
    /// `PAC_fear=3 ./bot`.
    pub fn program(command: &str, progress: &Progress) -> Result<(Self, Values)> {
        Program::open(command, progress)
            .map(|(program, values)| (Self::Program(Arc::new(program)), values))
    }

    /// The same engine as it is now, after a rebuild.
    pub fn reopened(&self, progress: &Progress) -> Result<Self> {
        self.as_program()
            .map_or(Ok(Self::Linked), |program| Ok(Self::program(&program.command, progress)?.0))
    }

    pub fn as_program(&self) -> Option<&Program> {
        match self {
            Self::Linked => None,
            Self::Program(program) => Some(program),
        }
    }

    pub fn table(&self) -> &WeightTable {
        self.as_program().map_or(&linked::WEIGHTS, |program| &program.table)
    }

    /// Gives the engine each of `inputs`, and `report` what it answers and logs. Returns the flaws
    /// in its log.
    pub fn run(
        &self,
        inputs: &Inputs,
        values: &Values,
        progress: &Progress,
        report: &mut dyn FnMut(Turn, ViewTurn),
    ) -> Result<Vec<Problem>> {
        match self {
            Self::Linked => {
                linked::run(inputs, &values.to_weights(), progress, report).map(|()| Vec::new())
            }
            Self::Program(program) => program.run(inputs, values, progress, report),
        }
    }

    /// The commands on each turn of `inputs`, with nothing else.
    pub fn orders(
        &self,
        inputs: &Inputs,
        values: &Values,
        progress: &Progress,
    ) -> Result<Vec<Orders>> {
        let Self::Program(program) = self else {
            let mut orders = Vec::new();
            self.run(inputs, values, progress, &mut |_, answered| orders.extend(answered.orders))?;
            return Ok(orders);
        };
        program.orders(inputs, values, progress)
    }

    /// The commands on the last turn of `inputs`.
    pub fn last_orders(
        &self,
        inputs: &Inputs,
        values: &Values,
        progress: &Progress,
    ) -> Result<Orders> {
        match self {
            Self::Linked => Ok(linked::last_orders(inputs, &values.to_weights())),
            Self::Program(_) => {
                self.orders(inputs, values, progress)?.pop().context("there is no input")
            }
        }
    }

    pub fn decide(
        &self,
        position: &EditedTurn<'_>,
        values: &Values,
        progress: &Progress,
    ) -> Result<Decided> {
        progress.check()?;
        match self {
            Self::Linked => linked::decide(position, &values.to_weights()),
            Self::Program(_) => Ok(Decided {
                orders: self.last_orders(&position.inputs()?, values, progress)?,
                evidence: None,
            }),
        }
    }

    /// The files whose change means that the engine has been rebuilt.
    pub fn files(&self) -> Vec<PathBuf> {
        self.as_program().map(Program::files).unwrap_or_default()
    }

    /// The text of a preset file with these values.
    pub fn preset_text(&self, values: &Values) -> Result<String> {
        match self {
            Self::Linked => PresetFile { weights: values.to_weights() }.to_pretty_json(),
            Self::Program(program) => program.preset_text(values),
        }
    }

    /// The values in a preset file. The linked engine also has presets with names.
    pub fn load_preset(&self, name_or_path: &Path) -> Result<Values> {
        match self {
            Self::Linked => Ok(Values::from(&load_preset(&name_or_path.to_string_lossy())?)),
            Self::Program(program) => program.load_preset(name_or_path),
        }
    }
}
