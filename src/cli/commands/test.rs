//! `pacscope test`

use std::ops::RangeInclusive;

use anyhow::{ensure, Context, Result};
use clap::value_parser;

use crate::analysis::what_if::engine::{Engine, Values, Weight};
use crate::arena::experiments::test::{Length, Test, USUAL_SEEDS};
use crate::arena::experiments::variants::{edit_name, sweep};
use crate::arena::list::experiment::{Experiment, Kind};
use crate::arena::list::store::fresh_seed;
use crate::arena::players::player_spec::PlayerSpec;
use crate::cli::common::engine_options::{apply_assignments, EngineOptions};
use crate::cli::common::many_games::{opponents, RunOptions};
use crate::cli::common::output::print_note;
use crate::cli::common::{experiments, interrupt};
use crate::game::random::Seed;
use crate::support::typed::typed_seed;

const EXAMPLES: &str = "\
Examples:
  pacscope test --preset classic --try predator_1=-5 --try discount=0.85,turf=0.3
  pacscope test --preset classic --sweep discount=0.7..0.95
  pacscope test --bot cmd:./old-bot --try cmd:./bot";

/// Compare one version or several with a baseline, and stop as soon as each verdict is settled
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The opponents, beside the baseline itself; by default the saved field
    #[arg(value_name = "OPPONENT")]
    opponents: Vec<String>,
    /// The baseline
    #[command(flatten)]
    engine: EngineOptions,
    /// A version: NAME=VALUE edits of the baseline with commas between them, or another player; may
    /// be repeated
    #[arg(long = "try", value_name = "VERSION", required_unless_present = "sweep")]
    versions: Vec<String>,
    /// Try seven values of one weight, over its whole range or a part
    #[arg(long, value_name = "NAME[=A..B]")]
    sweep: Option<String>,
    /// Play until the result is as precise as this many seeds against every opponent
    #[arg(long, value_name = "N", default_value_t = USUAL_SEEDS as u32, value_parser = value_parser!(u32).range(1..))]
    length: u32,
    /// The first seed; by default one that no test has used
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = typed_seed)]
    seed: Option<Seed>,
    #[command(flatten)]
    run_options: RunOptions,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let (engine, values) = self.engine.resolve()?;
        let mut names = Vec::new();
        let mut versions = Vec::new();
        for edited in self.edits(&engine, &values)? {
            let name = edit_name(engine.table(), &values, &edited);
            versions.push(PlayerSpec::of(&engine, &edited, &name));
            names.push(name);
        }
        for typed in self.versions.iter().filter(|typed| !is_edit(typed)) {
            let player: PlayerSpec = typed.parse()?;
            names.push(player.name());
            versions.push(player);
        }
        let mut test = Test::new(
            PlayerSpec::of(&engine, &values, "the baseline"),
            versions,
            &opponents(&self.opponents)?,
            self.run_options.rules(),
            self.seed.unwrap_or_else(fresh_seed),
            &interrupt::progress(),
        )?;
        let (kind, title) = match &self.sweep {
            Some(sweep) => (Kind::Sweep, sweep.clone()),
            None => (Kind::Test, names.join("; ")),
        };
        let mut experiment = Experiment::of(kind, title, &test).named(names);
        let length = Length { seeds: self.length as usize, may_stop_early: true };
        let workers = self.run_options.workers(test.lineup.players())?;
        experiments::play(&mut experiment, &mut test, length, &workers)?;
        experiments::print(&experiment, self.json)?;
        if experiment.number != 0 && !self.json {
            print_note(format_args!(
                "`pacscope experiments {}` names its games.",
                experiment.number
            ));
        }
        workers.progress.check()
    }

    /// The values of each version that is the baseline with other weights.
    fn edits(&self, engine: &Engine, values: &Values) -> Result<Vec<Values>> {
        let mut all = Vec::new();
        for typed in self.versions.iter().filter(|typed| is_edit(typed)) {
            let assignments: Vec<String> = typed.split(',').map(str::to_owned).collect();
            let mut edited = values.clone();
            apply_assignments(engine, &mut edited, &assignments)?;
            let is_changed = !engine.table().differences(values, &edited).is_empty();
            ensure!(is_changed, "there is nothing to compare: the baseline has {typed} already");
            all.push(edited);
        }
        if let Some(typed) = &self.sweep {
            let (name, range) = typed.split_once('=').unwrap_or((typed, ""));
            let weight = engine.table().find(name.trim())?;
            let swept = sweep(weight, parse_range(weight, range)?, values);
            let last = swept.last().context("that range holds only the baseline's value")?;
            engine.ensure_takes(last, &interrupt::progress())?;
            all.extend(swept);
        }
        Ok(all)
    }
}

fn is_edit(typed: &str) -> bool {
    typed.contains('=')
        && !typed.trim().starts_with("cmd:")
        && !std::path::Path::new(typed).exists()
}

fn parse_range(weight: &Weight, text: &str) -> Result<RangeInclusive<f64>> {
    if text.is_empty() {
        return Ok(weight.min..=weight.max);
    }
    let (low, high) = text.split_once("..").context("write a range as in discount=0.7..0.95")?;
    Ok(weight.parse(low)?..=weight.parse(high)?)
}
