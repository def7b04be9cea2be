//! Anybody's program behind the interface. It declares weights in its header record, and is given
//! their values in environment variables.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{bail, Context, Result};
use serde_json::Value;

use super::inputs::{Inputs, TurnInput};
use super::outputs::bot_files;
use super::running::RunningProgram;
use super::settings::{split_off_settings, VARIABLE_PREFIX};
use super::weight_table::{Values, Weight, WeightTable};
use crate::bot::geometry::maze_tables::MazeTables;
use crate::bot::weights::Kind;
use crate::game::command::Orders;
use crate::game::league::League;
use crate::game::pac::Player;
use crate::game::referee::Game;
use crate::game::turn::Turn;
use crate::replay::declared_weight::DeclaredWeight;
use crate::replay::match_file::Reply;
use crate::replay::read::debug_log::{declared_weights, enrich};
use crate::replay::{Problem, Replay, View, ViewTurn};
use crate::support::label::{end_of_stderr, label};
use crate::support::process::{BotFiles, Build, BuildWatch, CommandLine, KeptCopy, Stamps};
use crate::support::progress::Progress;

/// No match is at stake in a re-run, so a debug build has time. The limit only catches a bot that
/// hangs.
const ANSWER_TIME: Duration = Duration::from_secs(5);

/// One build of a program.
#[derive(Clone, Debug)]
pub struct Program {
    /// Without any values for its weights.
    pub command: String,
    pub table: WeightTable,
    /// What is wrong with the weights that it declares.
    pub problems: Vec<Problem>,
    build: Build,
    files: BotFiles,
    stamps: Stamps,
    /// If it runs from a copy: the original's command, and the copy.
    copy: Option<(String, KeptCopy)>,
}

/// The command that ends the name of `side` in a match file. It comes from a file, so it is run
/// only when the user asks.
pub fn recorded_command(replay: &Replay, side: Player) -> Option<&str> {
    let (_, command) = replay.names[side].split_once("cmd:")?;
    Some(command).filter(|command| !command.contains(char::is_control))
}

/// Copies `files`, which must still be as `stamps` has them, and makes sure that the copy runs.
pub fn keep_build(
    files: &BotFiles,
    stamps: &Stamps,
    store: &Path,
    progress: &Progress,
) -> Result<KeptCopy> {
    let copy = KeptCopy::make(files, stamps, store)?;
    first_stderr(&copy.line.to_text()?, progress)
        .context("a copy of its files does not run, so it needs more than those")?;
    Ok(copy)
}

impl Program {
    pub(super) fn open(typed: &str, progress: &Progress) -> Result<(Self, Values)> {
        let (command, settings) = split_off_settings(typed);
        let line = CommandLine::parse(&command)
            .with_context(|| format!("cannot start `{}`", label(&command)))?;
        let files = bot_files(&line, progress);
        let mut program = Self {
            command,
            table: WeightTable::default(),
            problems: Vec::new(),
            stamps: Stamps::of(&files),
            build: Build::of(&files),
            files,
            copy: None,
        };
        let (declared, problems) = declared_weights(&first_stderr(&program.command, progress)?);
        program.table = WeightTable(declared.into_iter().map(weight).collect());
        program.problems = problems;

        let mut values = Values::default();
        for setting in settings {
            program.table.assign(&mut values, &setting)?;
        }
        Ok((program, values))
    }

    /// The command that plays with `values`. It sets only those that are not the program's own.
    pub fn command_with(&self, values: &Values) -> String {
        self.settings(values) + &self.command
    }

    /// The variables that give it `values`, to stand before a command.
    fn settings(&self, values: &Values) -> String {
        let mut settings = String::new();
        for (weight, _, value) in self.table.differences(&Values::default(), values) {
            settings += &format!("{VARIABLE_PREFIX}{}={value} ", weight.name);
        }
        settings
    }

    /// For each value that is not the program's own, its declaration as the example bots write it.
    pub fn export(&self, values: &Values) -> String {
        let mut lines = String::new();
        for (weight, _, value) in self.table.differences(&Values::default(), values) {
            let Weight { name, kind, min, max, help, .. } = weight;
            let function = if *kind == Kind::Real { "weight" } else { "whole_weight" };
            let help = Value::from(help.as_str());
            lines += &format!("{function}(\"{name}\", {value}, {min}, {max}, {help})\n");
        }
        lines
    }

    /// The same build, run from a copy in `store`.
    pub(super) fn copied(&self, store: &Path, progress: &Progress) -> Result<Self> {
        if self.copy.is_some() {
            return Ok(self.clone());
        }
        let copy = keep_build(&self.files, &self.stamps, store, progress)?;
        Ok(Self {
            command: copy.line.to_text()?,
            copy: Some((self.command.clone(), copy)),
            ..self.clone()
        })
    }

    /// If it runs from a copy, the command that would play with `values` from the original.
    pub fn original_with(&self, values: &Values) -> Option<String> {
        let (original, _) = self.copy.as_ref()?;
        Some(self.settings(values) + original)
    }

    pub(super) fn watch(&self) -> BuildWatch {
        BuildWatch::new(self.files.clone(), self.stamps.clone())
    }

    /// A value near the program's own could pass for rounding, so each weight that `values` changes
    /// is tried at the far end of its range.
    pub(super) fn ensure_takes(&self, values: &Values, progress: &Progress) -> Result<()> {
        for (weight, own, _) in self.table.differences(&Values::default(), values) {
            let far_end = if own - weight.min > weight.max - own { weight.min } else { weight.max };
            let command = self.command_with(&Values::default().with(weight, far_end));
            let inputs = any_first_turn();
            let mut running = RunningProgram::start(&command, inputs.tables.maze.clone())?;
            // Whether it then plays well, or at all, is not the question.
            running.ask(&inputs.turns[0].observation, ANSWER_TIME, progress)?;
        }
        Ok(())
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
        let mut view = View::default();
        let mut problems = Vec::new();
        feed(&self.command_with(values), inputs, progress, |input, reply, orders| {
            view.turns.push(ViewTurn {
                observation: Some(input.observation.clone()),
                answer: reply.answer,
                orders: Some(orders),
                stderr: reply.stderr,
                millis: reply.ms,
                ..ViewTurn::default()
            });
            let flaws = enrich(&inputs.tables.maze, &mut view);
            problems.extend(flaws.into_iter().map(|flaw| Problem::new(flaw.text)));
            report(input.turn, view.turns.last_mut().map(std::mem::take).unwrap_or_default());
        })?;
        Ok(problems)
    }

    pub(super) fn orders(
        &self,
        inputs: &Inputs,
        values: &Values,
        progress: &Progress,
    ) -> Result<Vec<Orders>> {
        let mut all = Vec::new();
        feed(&self.command_with(values), inputs, progress, |_, _, orders| all.push(orders))?;
        Ok(all)
    }
}

impl PartialEq for Program {
    fn eq(&self, other: &Self) -> bool {
        self.command == other.command
            && self.table == other.table
            && self.build.difference(&other.build).is_none()
    }
}

/// What `command` writes to stderr on its first turn.
fn first_stderr(command: &str, progress: &Progress) -> Result<String> {
    let mut stderr = String::new();
    feed(command, &any_first_turn(), progress, |_, reply, _| stderr = reply.stderr)?;
    Ok(stderr)
}

/// Runs `command` on `inputs`. It fails at the first turn that gets no valid answer.
fn feed(
    command: &str,
    inputs: &Inputs,
    progress: &Progress,
    mut take: impl FnMut(&TurnInput, Reply, Orders),
) -> Result<()> {
    let name = label(command);
    let mut running = RunningProgram::start(command, inputs.tables.maze.clone())?;
    for input in &inputs.turns {
        let turn = input.turn;
        let reply = running.ask(&input.observation, ANSWER_TIME, progress)?;
        progress.check()?;
        if let Some(failure) = &reply.failure {
            let stderr = end_of_stderr(&reply.stderr);
            bail!("`{name}` {} on turn {turn}: {}{stderr}", failure.kind.verb(), failure.reason);
        }
        let parsed = running.parse(reply.answer.as_deref().unwrap_or_default());
        if let Some(part) = parsed.invalid {
            let part = label(&part.to_string());
            let stderr = end_of_stderr(&reply.stderr);
            bail!("`{name}` would be disqualified on turn {turn}: {part}{stderr}");
        }
        take(input, reply, parsed.orders);
    }
    Ok(())
}

fn any_first_turn() -> Inputs {
    let game = Game::new(1, League::default());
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
        true if min == 0.0 && max == 1.0 => Kind::Switch,
        true => Kind::Whole,
        false => Kind::Real,
    };
    Weight { name, group: "Weights".to_owned(), kind, min, max, default: value, help }
}
