//! `pacscope tune`

use std::path::Path;

use anyhow::{ensure, Context, Result};
use clap::value_parser;
use serde_json::json;

use crate::arena::experiments::ab_test::{AbTest, AbTestReport};
use crate::arena::experiments::series::Workers;
use crate::arena::experiments::tune::{Goal, Tuning};
use crate::bot::weights::TABLE;
use crate::cli::common::many_games::{opponents, progress_bar, RunOptions};
use crate::cli::common::options::{Destination, WeightOptions};
use crate::cli::common::output::{columns, print_json, print_line};
use crate::cli::common::standings::{tables, warn_of_failures};
use crate::replay::json::JsonFile;
use crate::replay::preset::{find_weight, PresetFile};
use crate::support::save::{save, Existing};
use crate::support::text::read_text;

/// Optimise weights against the field, confirm the result on unseen seeds, and write it as a preset
#[derive(clap::Args)]
#[command(
    mut_arg("output", |output| output.required(true)),
    after_help = "Example:\n  pacscope tune --preset classic --params predator_1,predator_2 -o tuned.json"
)]
pub struct Args {
    /// The opponents: presets' names, preset files, or cmd:COMMAND; by default the saved field
    #[arg(value_name = "OPPONENT")]
    opponents: Vec<String>,
    #[command(flatten)]
    weights: WeightOptions,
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
        self.destination.check()?;
        let output = self.destination.output.as_ref().context("name the preset file with -o")?;
        let checkpoint = output.with_added_extension("checkpoint");
        let mut tuning = self.begin(&checkpoint)?;
        let workers = self.run_options.workers(tuning.goal.opponents.iter())?;

        let confirmed = train(&mut tuning, &workers, &checkpoint).and_then(|()| {
            let ab_test = tuning.confirmation(self.confirm_seeds)?;
            let bar = progress_bar("seeds of confirmation", 0, self.confirm_seeds.into())?;
            Ok((ab_test.run(&workers, |_| bar.inc(1))?, ab_test))
        });
        let (report, ab_test) = match tuning.steps_done {
            0 => confirmed?,
            steps => confirmed.with_context(|| format!("stopped after step {steps}; --resume goes on"))?,
        };
        self.destination.save(&PresetFile { weights: ab_test.edited.clone() }.to_pretty_json()?)?;
        std::fs::remove_file(&checkpoint)
            .with_context(|| format!("cannot remove {}", checkpoint.display()))?;
        self.print(&ab_test, &report)
    }

    fn begin(&self, checkpoint: &Path) -> Result<Tuning> {
        let chosen = self.tuned.iter().map(|name| find_weight(name.trim())).collect::<Result<Vec<_>>>()?;
        let specs = TABLE.iter().filter(|spec| chosen.is_empty() || chosen.contains(spec));
        let goal = Goal {
            start: self.weights.resolve()?,
            weight_names: specs.map(|spec| spec.name.to_owned()).collect(),
            opponents: opponents(&self.opponents)?,
            rules: self.run_options.rules(),
            steps: self.steps,
            seeds_per_step: self.step_seeds,
        };
        let shown = checkpoint.display();
        if !(self.resume && checkpoint.exists()) {
            ensure!(
                self.destination.force || !checkpoint.exists(),
                "{shown} already exists; add --resume or --force"
            );
            return Tuning::new(goal);
        }
        let tuning = read_text(checkpoint).and_then(|text| Tuning::from_json(&text));
        let tuning = tuning.with_context(|| format!("cannot resume from {shown}"))?;
        // This also keeps a checkpoint from bringing commands of its own.
        ensure!(tuning.goal == goal, "{shown} is from a run with other options or opponents");
        Ok(tuning)
    }

    fn print(&self, ab_test: &AbTest, report: &AbTestReport) -> Result<()> {
        warn_of_failures(&report.series, &report.standings);
        let changes = ab_test.edited.differences(&ab_test.unedited);
        let changes = changes.map(|(spec, to)| (spec.name, spec.value_in(&ab_test.unedited), to));
        if self.json {
            let changes: Vec<_> =
                changes.map(|(name, from, to)| json!({"name": name, "from": from, "to": to})).collect();
            let (gain, games) = (report.gain(), report.games.len());
            return print_json(&json!({
                "changes": changes, "games": games, "gain": gain.value, "gain_interval": [gain.low, gain.high],
                "verdict": report.verdict(), "conclusion": report.conclusion(),
            }));
        }
        let rows = changes.map(|(name, from, to)| [name.to_owned(), from.to_string(), to.to_string()]);
        print_line(columns(["Parameter", "Start", "Tuned"], rows))?;
        print_line(tables(&report.series, &report.standings))?;
        print_line(report.conclusion())
    }
}

fn train(tuning: &mut Tuning, workers: &Workers, checkpoint: &Path) -> Result<()> {
    let bar = progress_bar("steps", tuning.steps_done.into(), tuning.goal.steps.into())?;
    while !tuning.is_done() {
        tuning.step(workers)?;
        save(checkpoint, tuning.to_pretty_json()?, Existing::Replace)?;
        bar.inc(1);
    }
    Ok(())
}
