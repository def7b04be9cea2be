//! Anybody's program behind the interface. It declares weights in its header record, and is given
//! their values in environment variables.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{bail, ensure, Context, Result};
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize, Serializer};
use serde_json::Value;

use super::{Inputs, RunningProgram, TurnInput, Values, Weight, WeightTable};
use crate::bot::geometry::maze_tables::MazeTables;
use crate::bot::weights::Kind;
use crate::game::command::Orders;
use crate::game::pac::Player;
use crate::game::referee::Game;
use crate::game::turn::Turn;
use crate::replay::declared_weight::DeclaredWeight;
use crate::replay::json::{JsonFile, Members};
use crate::replay::match_file::Reply;
use crate::replay::read::debug_log::{declared_weights, enrich};
use crate::replay::{Problem, Replay, View, ViewTurn};
use crate::support::label::{end_of_stderr, label};
use crate::support::process::{split_variables, CommandLine};
use crate::support::progress::Progress;
use crate::support::text::read_text;

const VARIABLE_PREFIX: &str = "PAC_";
/// No match is at stake in a re-run, so a debug build has time. The limit only catches a bot that
/// hangs.
const ANSWER_TIME: Duration = Duration::from_secs(5);

/// One build of a program.
#[derive(Debug, PartialEq)]
pub struct Program {
    /// Without any values for its weights.
    pub command: String,
    pub table: WeightTable,
    /// What is wrong with the weights that it declares.
    pub problems: Vec<Problem>,
    checksum: String,
}

/// A preset file for a program, whose weights are not those of the linked engine.
#[derive(Serialize, Deserialize)]
struct ProgramPreset {
    #[serde(serialize_with = "as_object")]
    params: Members<Value>,
    #[serde(flatten, skip_serializing)]
    others: BTreeMap<String, IgnoredAny>,
}

impl JsonFile for ProgramPreset {
    const KIND: &'static str = "preset";
    const VERSION: u32 = 1;
}

/// The command that a match file names for `side`. It comes from a file, so it is run only when the
/// user asks.
pub fn recorded_command(replay: &Replay, side: Player) -> Option<&str> {
    replay.names[side].strip_prefix("cmd:").filter(|command| !command.contains(char::is_control))
}

impl Program {
    pub(super) fn open(command: &str, progress: &Progress) -> Result<(Self, Values)> {
        let (variables, rest) = split_variables(command);
        let (settings, others): (Vec<_>, Vec<_>) =
            variables.into_iter().partition(|(name, _)| name.starts_with(VARIABLE_PREFIX));
        let command =
            others.iter().map(|(name, value)| format!("{name}={value} ")).collect::<String>()
                + rest;
        let checksum = CommandLine::parse(&command).map(|line| line.checksum()).unwrap_or_default();
        let mut program =
            Self { command, table: WeightTable::default(), problems: Vec::new(), checksum };

        let mut stderr = String::new();
        program.feed(&any_first_turn(), &Values::default(), progress, |_, reply, _| {
            stderr = reply.stderr
        })?;
        let (declared, problems) = declared_weights(&stderr);
        (program.table, program.problems) =
            (WeightTable(declared.into_iter().map(weight).collect()), problems);

        let mut values = Values::default();
        for (variable, value) in settings {
            program
                .table
                .assign(&mut values, &format!("{}={value}", &variable[VARIABLE_PREFIX.len()..]))?;
        }
        Ok((program, values))
    }

    /// The command that plays with `values`. It sets only those that are not the program's own.
    pub fn command_with(&self, values: &Values) -> String {
        let edits = self.table.differences(&Values::default(), values).into_iter();
        let variables =
            edits.map(|(weight, _, value)| format!("{VARIABLE_PREFIX}{}={value} ", weight.name));
        variables.collect::<String>() + &self.command
    }

    /// For each value that is not the program's own, its declaration as the example bots write it.
    pub fn export(&self, values: &Values) -> String {
        let declaration =
            |(Weight { name, kind, min, max, help, .. }, _, value): (&Weight, f64, f64)| {
                let function = if *kind == Kind::Real { "weight" } else { "whole_weight" };
                format!(
                    "{function}(\"{name}\", {value}, {min}, {max}, {})\n",
                    Value::from(help.as_str())
                )
            };
        self.table.differences(&Values::default(), values).into_iter().map(declaration).collect()
    }

    /// Copies this build into a folder of its own in `folder`, and gives the command that runs the
    /// copy.
    pub fn keep_copy(&self, folder: &Path, values: &Values) -> Result<String> {
        let mut line = CommandLine::parse(&self.command_with(values))?;
        let index = line
            .main_file()
            .with_context(|| format!("`{}` names no file to copy", label(&self.command)))?;
        let (file, folder) =
            (Path::new(&line.words[index]), std::path::absolute(folder)?.join(line.checksum()));
        let copy = folder.join(file.file_name().unwrap_or_default());
        // An earlier copy of this build may be running, and cannot be written then.
        if std::fs::read(&copy).ok() != Some(std::fs::read(file)?) {
            let copied = std::fs::create_dir_all(&folder).and_then(|()| std::fs::copy(file, &copy));
            copied
                .with_context(|| format!("cannot copy {} to {}", file.display(), copy.display()))?;
        }
        line.words[index] = copy.display().to_string();
        line.to_text()
    }

    pub(super) fn files(&self) -> Vec<PathBuf> {
        let files = CommandLine::parse(&self.command).map(|line| line.files()).unwrap_or_default();
        files.into_iter().filter_map(|path| std::path::absolute(path).ok()).collect()
    }

    pub(super) fn run(
        &self,
        inputs: &Inputs,
        values: &Values,
        progress: &Progress,
        report: &mut dyn FnMut(Turn, ViewTurn),
    ) -> Result<Vec<Problem>> {
        // The bot numbers its records by its answers, so each is read in its place among empty
        // turns.
        let (mut view, mut problems) = (View::default(), Vec::new());
        self.feed(
            inputs,
            values,
            progress,
            |input, Reply { answer, stderr, ms: millis, .. }, orders| {
                let (observation, orders) = (Some(input.observation.clone()), Some(orders));
                view.turns.push(ViewTurn {
                    observation,
                    answer,
                    orders,
                    stderr,
                    millis,
                    ..ViewTurn::default()
                });
                let flaws = enrich(&inputs.tables.maze, &mut view);
                problems.extend(flaws.into_iter().map(|flaw| Problem::new(flaw.text)));
                report(input.turn, view.turns.last_mut().map(std::mem::take).unwrap_or_default());
            },
        )?;
        Ok(problems)
    }

    pub(super) fn orders(
        &self,
        inputs: &Inputs,
        values: &Values,
        progress: &Progress,
    ) -> Result<Vec<Orders>> {
        let mut all = Vec::new();
        self.feed(inputs, values, progress, |_, _, orders| all.push(orders))?;
        Ok(all)
    }

    pub(super) fn preset_text(&self, values: &Values) -> Result<String> {
        let values =
            self.table.iter().map(|weight| (weight.name.clone(), weight.value_in(values).into()));
        ProgramPreset { params: Members(values.collect()), others: BTreeMap::new() }
            .to_pretty_json()
    }

    pub(super) fn load_preset(&self, path: &Path) -> Result<Values> {
        let read = || {
            let ProgramPreset { params, others } = ProgramPreset::from_json(&read_text(path)?)?;
            if let Some(stray) = self.table.iter().find(|weight| others.contains_key(&weight.name))
            {
                bail!("the weight `{}` belongs inside `params`", stray.name);
            }
            let mut values = Values::default();
            for (name, value) in params.0 {
                let weight = self.table.find(&name)?;
                ensure!(!values.0.contains_key(&name), "the weight `{name}` is given twice");
                values.set(weight, weight.parse(&value.to_string())?);
            }
            Ok(values)
        };
        read().with_context(|| format!("cannot load the preset {}", path.display()))
    }

    /// Runs the program on `inputs`. It fails at the first turn that gets no valid answer.
    fn feed(
        &self,
        inputs: &Inputs,
        values: &Values,
        progress: &Progress,
        mut take: impl FnMut(&TurnInput, Reply, Orders),
    ) -> Result<()> {
        let (maze, name) = (&inputs.tables.maze, label(&self.command));
        let mut running = RunningProgram::start(&self.command_with(values), maze.clone())?;
        for input @ TurnInput { turn, observation, .. } in &inputs.turns {
            let reply = running.ask(observation, ANSWER_TIME, progress)?;
            progress.check()?;
            let Some(answer) = &reply.answer else {
                let what =
                    reply.failure.as_ref().map_or("timed out", |failure| failure.kind.verb());
                let reason = reply.failure.map(|failure| failure.reason).unwrap_or_default();
                bail!("`{name}` {what} on turn {turn}: {reason}{}", end_of_stderr(&reply.stderr));
            };
            let parsed = running.parse(answer);
            if let Some(part) = parsed.invalid {
                let part = label(&part.to_string());
                bail!(
                    "`{name}` would be disqualified on turn {turn}: {part}{}",
                    end_of_stderr(&reply.stderr)
                );
            }
            take(input, reply, parsed.orders);
        }
        Ok(())
    }
}

fn as_object<S: Serializer>(members: &Members<Value>, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(members.0.iter().map(|(name, value)| (name, value)))
}

fn any_first_turn() -> Inputs {
    let game = Game::new(1, Default::default());
    let input = TurnInput {
        turn: Turn::FIRST,
        observation: game.observe(Player::Red),
        edits: Vec::new(),
        sent: None,
    };
    Inputs { tables: Arc::new(MazeTables::new(game.maze().clone())), turns: vec![input] }
}

fn weight(DeclaredWeight { name, value, min, max, help, is_whole }: DeclaredWeight) -> Weight {
    let kind = match is_whole {
        true if (min, max) == (0.0, 1.0) => Kind::Switch,
        true => Kind::Whole,
        false => Kind::Real,
    };
    Weight { name, group: "Weights".to_owned(), kind, min, max, default: value, help }
}
