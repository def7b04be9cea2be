//! `pacscope inspect`

mod changes;
mod decision;
mod own_decision;
mod report;
mod request;
mod run;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{ensure, Result};

use crate::analysis::incidents::Kind;
use crate::analysis::what_if::engine::{Engine, Values};
use crate::arena::experiments::results_file::Results;
use crate::cli::common::options::path_parser;
use crate::cli::common::output::{is_closed_pipe, print_error, print_json, print_line};
use crate::replay::read::open::{files_at, ArenaResults};
use report::Report;
use request::Request;

/// Summarise replays, list their incidents, explain a decision, or show what an edit changes
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  pacscope inspect lost.json
  pacscope inspect lost.json --turn 23 --pac 1 --through 14,5
  pacscope inspect losses/ --set predator_1=-5 --json
  pacscope inspect lost.json --bot cmd:./my-bot --set fear=3
  pacscope inspect run.jsonl")]
pub struct Args {
    /// Replays in any format that pacscope opens, folders of them, or arena results
    #[arg(required = true, value_name = "FILE", value_parser = path_parser())]
    files: Vec<PathBuf>,
    #[command(flatten)]
    request: Request,
    /// Print one line of JSON for each match
    #[arg(long)]
    json: bool,
}

/// How many incidents there were of each kind and cause.
type Totals = BTreeMap<(Kind, &'static str), usize>;

impl Args {
    pub fn run(self) -> Result<()> {
        // A mistyped weight is one error, not one for every file.
        let chosen = self.request.engine.resolve()?;
        let files = files_at(&self.files)?;

        let mut totals = Totals::new();
        let mut matches = 0;
        let mut failures = 0;
        for path in &files {
            match self.inspect(path, &chosen, &mut totals) {
                Ok(count) => matches += count,
                Err(error) if files.len() == 1 || is_closed_pipe(&error) => return Err(error),
                Err(error) => {
                    print_error(&error);
                    failures += 1;
                }
            }
        }
        if matches > 1 && !self.json {
            print_line(format_args!("Incidents of the inspected side in {matches} matches"))?;
            for ((kind, cause), count) in totals {
                print_line(format_args!("{count:>6}  {:<22}{cause}", kind.label()))?;
            }
        }
        ensure!(failures == 0, "{failures} of {} files could not be inspected", files.len());
        Ok(())
    }

    /// Reports on each match in one file, and gives their number.
    fn inspect(
        &self,
        path: &Path,
        chosen: &(Engine, Values),
        totals: &mut Totals,
    ) -> Result<usize> {
        let mut count = 0;
        let replays = match self.request.read_options.open(path) {
            Err(error) if error.is::<ArenaResults>() && self.request.is_about_whole_matches() => {
                run::print_totals(path, &Results::read(path)?, self.json)?;
                return Ok(0);
            }
            replays => replays?,
        };
        for (number, replay) in replays {
            count += 1;
            let report = Report::new(&self.request, chosen, path, number, replay)?;
            for incident in report.own_incidents() {
                *totals.entry((incident.kind, incident.cause)).or_default() += 1;
            }
            if self.json {
                print_json(&report)?;
            } else {
                print_line(&report)?;
            }
        }
        Ok(count)
    }
}
