//! The one interface to whatever makes decisions: the linked engine, or anybody's program.
//!
//! An engine has a table of weights, and turns a side's input and values for those weights into
//! commands. Re-runs, pins, flips, fixes, branches, tests and tuning ask for nothing else.

mod inputs;
mod linked;
mod outputs;
mod program;
mod program_preset;
mod running;
mod settings;
mod weight_table;

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result};

use super::position::EditedTurn;
use crate::bot::plan::team::Plan;
use crate::bot::weights::presets::Preset;
use crate::game::command::Orders;
use crate::game::turn::Turn;
use crate::replay::json::JsonFile;
use crate::replay::preset::{load_preset, PresetFile};
use crate::replay::{Problem, ViewTurn};
use crate::support::process::BuildWatch;
use crate::support::progress::Progress;
pub use inputs::{Inputs, TurnInput};
pub use outputs::bot_files;
pub use program::{keep_build, recorded_command, Program};
pub use running::RunningProgram;
pub use settings::{split_off_settings, with_settings};
pub use weight_table::{UnknownWeight, Values, Weight, WeightTable};

/// It is cheap to copy. Two builds of one command are not equal.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Engine {
    #[default]
    Linked,
    Program(Arc<Program>),
}

/// What an engine can give. Callers ask this, and never which engine it is.
#[derive(Clone, Copy, Debug)]
pub struct Abilities {
    /// Its decisions come with all that went into them.
    pub has_evidence: bool,
    /// It can be told which commands were really sent. Otherwise it believes its own answers.
    pub knows_what_was_sent: bool,
    /// The same input is sure to give the same commands.
    pub is_repeatable: bool,
    /// One decision costs only its own search, and not a run over all earlier turns.
    pub is_quick: bool,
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
        let (program, values) = Program::open(command, progress)?;
        Ok((Self::Program(Arc::new(program)), values))
    }

    /// The same engine as it is now, after a rebuild.
    pub fn reopened(&self, progress: &Progress) -> Result<Self> {
        let Some(command) = self.command() else { return Ok(self.clone()) };
        let (engine, _) = Self::program(command, progress)?;
        Ok(engine)
    }

    /// The same engine, safe from edits: a program runs from a copy in `store`, which is kept for
    /// as long as the result lives. It fails if no true copy can be made.
    pub fn copied(&self, store: &Path, progress: &Progress) -> Result<Self> {
        match self {
            Self::Linked => Ok(Self::Linked),
            Self::Program(program) => Ok(Self::Program(Arc::new(program.copied(store, progress)?))),
        }
    }

    pub fn abilities(&self) -> Abilities {
        let is_linked = matches!(self, Self::Linked);
        Abilities {
            has_evidence: is_linked,
            knows_what_was_sent: is_linked,
            is_repeatable: is_linked,
            is_quick: is_linked,
        }
    }

    /// The command that runs it, without any values for its weights.
    pub fn command(&self) -> Option<&str> {
        Some(&self.as_program()?.command)
    }

    /// What is wrong with the weights that it declares, or with the list of its files.
    pub fn problems(&self) -> &[Problem] {
        self.as_program().map_or(&[], |program| &program.problems)
    }

    /// The lines to paste into its source to make `values` its own, if it has a source to edit.
    pub fn source_lines(&self, values: &Values) -> Option<String> {
        Some(self.as_program()?.export(values))
    }

    /// A watch for builds after this one.
    pub fn watch(&self) -> BuildWatch {
        self.as_program().map(Program::watch).unwrap_or_default()
    }

    /// Fails if it would play with other values than these.
    pub fn ensure_takes(&self, values: &Values, progress: &Progress) -> Result<()> {
        match self {
            Self::Linked => Ok(()),
            Self::Program(program) => program.ensure_takes(values, progress),
        }
    }

    fn as_program(&self) -> Option<&Program> {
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
                linked::run(inputs, &values.to_weights(), progress, report)?;
                Ok(Vec::new())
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
        match self {
            Self::Linked => linked::orders(inputs, &values.to_weights(), progress),
            Self::Program(program) => program.orders(inputs, values, progress),
        }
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
            Self::Linked => {
                let plan = linked::decide(position, &values.to_weights())?;
                Ok(Decided { orders: plan.orders(), evidence: Some(plan) })
            }
            Self::Program(_) => Ok(Decided {
                orders: self.last_orders(&Inputs::up_to_edited(position)?, values, progress)?,
                evidence: None,
            }),
        }
    }

    /// The text of a preset file with these values.
    pub fn preset_text(&self, values: &Values) -> Result<String> {
        match self {
            Self::Linked => PresetFile { weights: values.to_weights() }.to_pretty_json(),
            Self::Program(program) => program_preset::to_text(&program.table, values),
        }
    }

    /// The values of its built-in preset of this name, if it has one.
    pub fn named_preset(&self, name: &str) -> Option<Values> {
        match self {
            Self::Linked => Some(Values::from(&Preset::named(name)?.weights())),
            Self::Program(_) => None,
        }
    }

    /// The values in a preset file. The linked engine also has presets with names.
    pub fn load_preset(&self, name_or_path: &Path) -> Result<Values> {
        match self {
            Self::Linked => Ok(Values::from(&load_preset(&name_or_path.to_string_lossy())?)),
            Self::Program(program) => program_preset::load(&program.table, name_or_path),
        }
    }
}
