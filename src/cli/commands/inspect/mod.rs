//! `pacscope inspect`

mod decision;
mod report;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{ensure, Result};

use crate::analysis::incidents::Kind;
use crate::cli::common::options::{parse_pac, ReadOptions, WeightOptions};
use crate::cli::common::output::{is_closed_pipe, print_error, print_json, print_line};
use crate::game::cell::Pos;
use crate::game::pac::PacId;
use crate::game::turn::Turn;
use crate::replay::read::open::files_in;
use report::Report;

/// Summarise replays, list their incidents, explain a decision, or show what an edit changes
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  pacscope inspect lost.json
  pacscope inspect lost.json --turn 23 --pac 1 --through 14,5
  pacscope inspect losses/ --set predator_1=-5 --json")]
pub struct Args {
    /// Replays in any format that pacscope opens, or folders of them
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    read_options: ReadOptions,
    /// Explain this turn
    #[arg(long, value_name = "N")]
    turn: Option<Turn>,
    /// Only this pac: its incidents and changes, and with --turn its ledger
    #[arg(long, value_name = "ID", value_parser = parse_pac)]
    pac: Option<PacId>,
    /// Also give the pac's best route through this cell
    #[arg(long, value_name = "X,Y", value_parser = parse_pos, requires_all = ["turn", "pac"])]
    through: Option<Pos>,
    #[command(flatten)]
    weights: WeightOptions,
    /// Print one line of JSON for each match
    #[arg(long)]
    json: bool,
}

/// How many incidents there were of each kind and cause.
type Totals = BTreeMap<(Kind, &'static str), usize>;

impl Args {
    pub fn run(self) -> Result<()> {
        // A mistyped weight is one error, not one for every file.
        self.weights.resolve()?;
        let mut files = Vec::new();
        for path in &self.files {
            files.extend(if path.is_dir() { files_in(path)? } else { vec![path.clone()] });
        }
        ensure!(!files.is_empty(), "there are no files in {}", self.files[0].display());

        let (mut totals, mut matches, mut failures) = (Totals::new(), 0, 0);
        for path in &files {
            match self.inspect(path, &mut totals) {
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
    fn inspect(&self, path: &Path, totals: &mut Totals) -> Result<usize> {
        let mut count = 0;
        for (number, replay) in self.read_options.open(path)? {
            count += 1;
            let report = Report::new(self, path, number, replay)?;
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

fn parse_pos(text: &str) -> Result<Pos> {
    let (x, y) = text.split_once(',').ok_or_else(|| anyhow::anyhow!("expected X,Y"))?;
    Ok(Pos { x: x.trim().parse()?, y: y.trim().parse()? })
}
