//! `pacscope tune`

use std::path::Path;

use anyhow::{ensure, Context, Result};
use clap::value_parser;
use serde_json::json;

use crate::analysis::what_if::engine::{Engine, Values};
use crate::arena::experiments::ab_test::AbTestReport;
use crate::arena::experiments::tune::{Goal, Tuning};
use crate::arena::experiments::workers::Workers;
use crate::arena::players::builds::RebuildGuard;
use crate::cli::common::engine_options::EngineOptions;
use crate::cli::common::many_games::{opponents, progress_bar, RunOptions};
use crate::cli::common::options::Destination;
use crate::cli::common::output::{columns, print_json, print_line};
use crate::cli::common::standings::{tables, warn_of_failures};
use crate::replay::json::JsonFile;
use crate::support::save::{check_writable, save, Existing};
use crate::support::text::read_text;

/// Optimise weights against the field, confirm the result on unseen seeds, and write it as a preset
#[derive(clap::Args)]
#[command(
    mut_arg("output", |output| output.required(true)),
    after_help = "\
Examples:
  pacscope tune --preset classic --params predator_1,predator_2 -o tuned.json
  pacscope tune --bot cmd:./my-bot -o tuned.json"
)]
pub struct Args {
    /// The opponents: presets' names, preset files, or cmd:COMMAND; by default the saved field
    #[arg(value_name = "OPPONENT")]
    opponents: Vec<String>,
    #[command(flatten)]
    engine: EngineOptions,
    /// The weights to tune, with commas between them; by default all
    #[arg(long = "params", value_name = "NAMES", value_delimiter = ',')]
    tuned: Vec<String>,
    /// How many steps to take
    #[arg(long, value_name = "N", default_value_t = 500, value_parser = value_parser!(u32).range(1..))]
    steps: u32,
    /// The seeds of one step, each of which is four games against each opponent
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = value_parser!(u16).range(1..))]
    step_seeds: u16,
    /// The unseen seeds on which the result is compared with the start
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = value_parser!(u32).range(1..))]
    confirm_seeds: u32,
    #[command(flatten)]
    run_options: RunOptions,
    #[command(flatten)]
    destination: Destination,
    /// Go on from the checkpoint, which is the output file's name with .checkpoint added
    #[arg(long)]
    resume: bool,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let _lock = self.destination.claim()?;
        let output = self.destination.output.as_ref().context("name the preset file with -o")?;
        let checkpoint = output.with_added_extension("checkpoint");
        check_writable(&checkpoint)?;
        let (engine, start) = self.engine.resolve()?;
        let mut tuning = self.begin(&engine, &start, &checkpoint)?;
        let workers = self.run_options.workers(tuning.goal.players(&engine).iter())?;

        let confirmed = train(&engine, &mut tuning, &workers, &checkpoint).and_then(|()| {
            let bar = progress_bar("seeds of confirmation", 0, self.confirm_seeds.into())?;
            tuning
                .confirmation(&engine, self.confirm_seeds)?
                .run_every_seed(&workers, |_| bar.inc(1))
        });
        let report = match tuning.steps_done {
            0 => confirmed?,
            steps => confirmed
                .with_context(|| format!("stopped after step {steps}; --resume goes on"))?,
        };
        let tuned = tuning.best(&engine)?;
        self.destination.save(&engine.preset_text(&tuned)?)?;
        std::fs::remove_file(&checkpoint)
            .with_context(|| format!("cannot remove {}", checkpoint.display()))?;
        self.print(&engine, &start, &tuned, &report)
    }

    fn begin(&self, engine: &Engine, start: &Values, checkpoint: &Path) -> Result<Tuning> {
        let table = engine.table();
        table.ensure_any()?;
        let chosen =
            self.tuned.iter().map(|name| table.find(name.trim())).collect::<Result<Vec<_>>>()?;
        let weights = table.iter().filter(|weight| chosen.is_empty() || chosen.contains(weight));
        let goal = Goal {
            command: engine.as_program().map(|program| program.command.clone()),
            start: table.complete(start),
            weight_names: weights.map(|weight| weight.name.clone()).collect(),
            opponents: opponents(&self.opponents)?,
            rules: self.run_options.rules(),
            steps: self.steps,
            seeds_per_step: self.step_seeds,
        };
        let (mut tuning, shown) = (Tuning::new(engine, goal)?, checkpoint.display());
        if self.resume && checkpoint.exists() {
            let resumed = read_text(checkpoint)
                .and_then(|text| tuning.resume(engine, Tuning::from_json(&text)?));
            resumed.with_context(|| format!("cannot resume from {shown}"))?;
        } else {
            ensure!(
                self.destination.force || !checkpoint.exists(),
                "{shown} already exists; add --resume or --force"
            );
        }
        Ok(tuning)
    }

    fn print(
        &self,
        engine: &Engine,
        start: &Values,
        tuned: &Values,
        report: &AbTestReport,
    ) -> Result<()> {
        warn_of_failures(&report.series, &report.standings);
        let changes = engine.table().differences(start, tuned).into_iter();
        let export = engine.as_program().map(|program| program.export(tuned));
        if self.json {
            let changes: Vec<_> = changes
                .map(|(weight, from, to)| json!({"name": weight.name, "from": from, "to": to}))
                .collect();
            let (gain, games) = (report.gain(), report.games.len());
            return print_json(&json!({
                "changes": changes, "games": games, "gain": gain.value, "gain_interval": [gain.low, gain.high],
                "verdict": report.verdict(), "conclusion": report.conclusion(), "export": export,
            }));
        }
        let rows = changes
            .map(|(weight, from, to)| [weight.name.clone(), from.to_string(), to.to_string()]);
        print_line(columns(["Weight", "Start", "Tuned"], rows))?;
        export
            .iter()
            .try_for_each(|lines| print_line(format_args!("For the bot's source:\n{lines}")))?;
        print_line(tables(&report.series, &report.standings))?;
        print_line(report.conclusion())
    }
}

fn train(engine: &Engine, tuning: &mut Tuning, workers: &Workers, checkpoint: &Path) -> Result<()> {
    let bar = progress_bar("steps", tuning.steps_done.into(), tuning.goal.steps.into())?;
    let rebuilds = RebuildGuard::new(tuning.goal.players(engine).iter(), &workers.progress);
    while !tuning.is_done() {
        tuning.step(engine, workers)?;
        rebuilds.check()?;
        save(checkpoint, tuning.to_pretty_json()?, Existing::Replace)?;
        bar.inc(1);
    }
    Ok(())
}
