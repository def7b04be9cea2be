//! `pacscope experiments`

use anyhow::{Context, Result};
use clap::value_parser;
use serde_json::Value;

use crate::arena::experiments::test::{Length, USUAL_SEEDS};
use crate::arena::list::experiment::Experiment;
use crate::arena::list::store::{ExperimentList, VersionNumber};
use crate::cli::common::experiments::{self, experiment_list};
use crate::cli::common::interrupt;
use crate::cli::common::many_games::{opponents, RunOptions};
use crate::cli::common::output::{columns, print_json, print_line, print_note};

const EXAMPLES: &str = "\
Examples:
  pacscope experiments                       The list
  pacscope experiments 12                    One of them, with the files of its games
  pacscope experiments 12 --extend 500
  pacscope experiments --compare 12.1 15.2   Version 2 of experiment 15 against version 1 of 12";

/// List the tests, sweeps, tunings and arena runs so far, extend one, or compare two versions
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The experiment to show
    number: Option<u32>,
    /// Play this many more seeds
    #[arg(long, value_name = "SEEDS", requires = "number", value_parser = value_parser!(u32).range(1..))]
    extend: Option<u32>,
    /// Remove it, with its games
    #[arg(long, requires = "number", conflicts_with = "extend")]
    remove: bool,
    /// Test the second version against the first and the field. Version 0 is a baseline
    #[arg(long, num_args = 2, value_names = ["BASELINE", "VERSION"], conflicts_with = "number")]
    compare: Vec<VersionNumber>,
    #[command(flatten)]
    run_options: RunOptions,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let list = experiment_list()?;
        if let [baseline, version] = self.compare[..] {
            return self.compare(&list, baseline, version);
        }
        let Some(number) = self.number else { return self.print_list(&list) };
        if self.remove {
            return list.remove(number);
        }
        let mut experiment = list.get(number)?;
        if let Some(seeds) = self.extend {
            let reopened = list.reopen(&experiment, &interrupt::progress());
            let mut test =
                reopened.with_context(|| format!("cannot extend experiment {number}"))?;
            let length = test.extended_by(seeds as usize);
            let workers = self.run_options.workers(test.lineup.players())?;
            experiments::play(&mut experiment, &mut test, length, &workers)?;
        }
        self.print_one(&list, &experiment)
    }

    fn compare(
        &self,
        list: &ExperimentList,
        baseline: VersionNumber,
        version: VersionNumber,
    ) -> Result<()> {
        let field = opponents(&[])?;
        let rules = self.run_options.rules();
        let (mut experiment, mut test) =
            list.comparison(baseline, version, &field, rules, &interrupt::progress())?;
        let length = Length { seeds: USUAL_SEEDS, may_stop_early: true };
        let workers = self.run_options.workers(test.lineup.players())?;
        experiments::play(&mut experiment, &mut test, length, &workers)?;
        self.print_one(list, &experiment)
    }

    fn print_one(&self, list: &ExperimentList, experiment: &Experiment) -> Result<()> {
        experiments::print(experiment, self.json)?;
        if self.json {
            return Ok(());
        }
        for version in 1..=experiment.versions.len() {
            if let Some(path) = list.games_file(experiment.number, version) {
                let number = experiment.number;
                print_line(format_args!("The games of {number}.{version}: {}", path.display()))?;
            }
        }
        Ok(())
    }

    fn print_list(&self, list: &ExperimentList) -> Result<()> {
        let entries = list.entries();
        for problem in &entries.problems {
            print_note(format_args!("warning: {problem}"));
        }
        let oldest_first = entries.experiments.iter().rev();
        if self.json {
            return print_json(&oldest_first.map(experiments::to_json).collect::<Value>());
        }
        let titles = ["Experiment", "Number", "Kind", "Games", "Best gain (95%)"];
        print_line(columns(titles, oldest_first.map(row)).trim_end())
    }
}

fn row(experiment: &Experiment) -> [String; 5] {
    [
        experiment.title.clone(),
        experiment.number.to_string(),
        experiment.kind.label().to_owned(),
        experiment.games().to_string(),
        experiment.best().map(|best| format!("{:+.1}", best.gain)).unwrap_or_default(),
    ]
}
