//! `pacscope fix`

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use serde_json::json;

use crate::analysis::fix::{Fix, FixReport, FixSearch};
use crate::analysis::study::Study;
use crate::analysis::what_if::engine::{Engine, Values};
use crate::analysis::what_if::flips::Probe;
use crate::analysis::what_if::pins::{Pin, Pins};
use crate::analysis::what_if::position::EditedTurn;
use crate::analysis::words::count;
use crate::bot::forced_move::Move;
use crate::cli::common::engine_options::EngineOptions;
use crate::cli::common::interrupt;
use crate::cli::common::options::{parse_pac, path_parser, ReadOptions};
use crate::cli::common::output::{print_json, print_line, print_note};
use crate::game::pac::PacId;
use crate::game::turn::Turn;
use crate::replay::stored::Stored;
use crate::support::config::config_folder;
use crate::support::thread_pool::core_count;

/// Find the smallest edits of one or two weights that make a pac choose another move
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  pacscope fix lost.json --turn 23 --pac 1 --want left
  pacscope fix lost.json --turn 23 --pac 1 --want SPEED --bot cmd:./my-bot")]
pub struct Args {
    /// A replay in any format that pacscope opens
    #[arg(value_parser = path_parser())]
    file: PathBuf,
    /// The turn of the decision
    #[arg(long, value_name = "N")]
    turn: Turn,
    /// The pac that decides
    #[arg(long, value_name = "ID", value_parser = parse_pac)]
    pac: PacId,
    /// left, right, up, down, or a command such as "MOVE 3 4", WAIT or SPEED
    #[arg(long, value_name = "MOVE")]
    want: Move,
    #[command(flatten)]
    read_options: ReadOptions,
    #[command(flatten)]
    engine: EngineOptions,
    /// The pins that an edit should keep; by default those made in the window
    #[arg(long, value_name = "FILE", value_parser = path_parser())]
    pins: Option<PathBuf>,
    /// How long to search with a cmd: bot
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = clap::value_parser!(u32).range(1..))]
    seconds: u32,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let replay = self.read_options.open_one(&self.file)?;
        let side = self.read_options.side(&replay);
        let study = Study::new(Arc::new(replay), side);
        let (engine, values) =
            self.engine.resolve_from(Values::from(study.weights_at(self.turn)))?;
        if self.engine.bot.is_none() && !study.is_ours() {
            print_note(
                "note: another bot played this side, but these edits are for the built-in engine; add --bot",
            );
        }
        let pins = match &self.pins {
            Some(path) => Pins::read(path)?,
            None => config_folder().map_or(Ok(Pins::default()), |folder| Pins::load(&folder))?,
        };
        let position = EditedTurn { study: &study, turn: self.turn, edits: &[] };
        let search = FixSearch {
            probe: Probe { engine: &engine, position, pac: self.pac, values: &values },
            wanted: self.want,
            pins: &pins.pins,
            budget: Duration::from_secs(self.seconds.into()),
            jobs: core_count(),
        };
        let report = search.run(&interrupt::progress())?;
        if self.json {
            print_report_json(&report, &pins.pins)
        } else {
            print_report(&report, &pins.pins, &engine, &values)
        }
    }
}

fn print_report_json(
    FixReport { fixes, obstacle, ran_out_of_time }: &FixReport,
    pins: &[Pin],
) -> Result<()> {
    let fix = |Fix { set, changes, broken_pins }: &Fix| {
        let broken: Vec<String> =
            broken_pins.iter().map(|&index| pins[index].to_string()).collect();
        json!({"set": set, "changes": changes, "broken_pins": broken})
    };
    let fixes: Vec<_> = fixes.iter().map(fix).collect();
    print_json(&json!({"fixes": fixes, "obstacle": obstacle, "ran_out_of_time": ran_out_of_time}))
}

fn print_report(report: &FixReport, pins: &[Pin], engine: &Engine, values: &Values) -> Result<()> {
    for Fix { set, changes, broken_pins } in &report.fixes {
        let edits = engine.table().differences(values, &values.overlaid(set));
        let edits = edits
            .iter()
            .map(|(weight, from, to)| format!("--set {}={to} (from {from})", weight.name));
        print_line(format_args!(
            "{}: changes {}",
            edits.collect::<Vec<_>>().join(" "),
            count(*changes, "move")
        ))?;
        broken_pins
            .iter()
            .try_for_each(|&index| print_line(format_args!("  breaks {}", pins[index])))?;
    }
    report.obstacle.iter().try_for_each(print_line)?;
    if report.ran_out_of_time {
        print_line("The time ran out before the search ended; --seconds allows more.")?;
    }
    Ok(())
}
