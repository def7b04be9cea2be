//! `pacscope fix`

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use serde_json::{json, Value};

use crate::analysis::fix::{Fix, FixSearch};
use crate::analysis::study::Study;
use crate::analysis::what_if::engine::{Engine, Values};
use crate::analysis::what_if::flips::Probe;
use crate::analysis::what_if::pins::{Pin, Pins};
use crate::analysis::what_if::position::EditedTurn;
use crate::analysis::words::count;
use crate::arena::experiments::series::Rules;
use crate::arena::experiments::tested_fixes::{ranking, test_of, Merit, LENGTH};
use crate::arena::experiments::variants::{short, switches_off};
use crate::arena::experiments::workers::Workers;
use crate::arena::list::experiment::{Experiment, Finding, Kind};
use crate::arena::list::store::fresh_seed;
use crate::bot::forced_move::Move;
use crate::cli::common::engine_options::EngineOptions;
use crate::cli::common::many_games::opponents;
use crate::cli::common::options::{parse_pac, path_parser, ReadOptions};
use crate::cli::common::output::{print_json, print_line, print_note};
use crate::cli::common::{experiments, interrupt};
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
    /// Test each edit against the field, and rank them by their gain
    #[arg(long)]
    test: bool,
    /// With --test, allow a cmd: player this long a turn, instead of the official 50 ms
    #[arg(long, value_name = "MS", requires = "test")]
    turn_ms: Option<u64>,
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
        if self.engine.bot.is_none() && !study.is_built_in() {
            print_note(
                "note: another bot played this side, but these edits are for the built-in engine; \
                 add --bot",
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
        let mut rows: Vec<Row<'_>> =
            report.fixes.iter().map(|fix| Row { fix, finding: None }).collect();
        if self.test && !rows.is_empty() {
            rows = self.tested(&report.fixes, &engine, &values, &study)?;
        }
        if self.json {
            return print_json(&json!({
                "fixes": rows.iter().map(|row| row.to_json(&pins.pins)).collect::<Value>(),
                "obstacle": report.obstacle,
                "ran_out_of_time": report.ran_out_of_time,
            }));
        }
        for row in &rows {
            row.print(&engine, &values, &pins.pins)?;
        }
        if let Some(obstacle) = &report.obstacle {
            print_line(obstacle)?;
        }
        if report.ran_out_of_time {
            print_line("The time ran out before the search ended; --seconds allows more.")?;
        }
        if !self.test && !rows.is_empty() {
            print_note("An edit that gives one move may weaken the bot; --test finds out.");
        }
        Ok(())
    }

    fn tested<'a>(
        &self,
        fixes: &'a [Fix],
        engine: &Engine,
        values: &Values,
        study: &Study,
    ) -> Result<Vec<Row<'a>>> {
        let league = study.replay.truth.as_ref().map(|truth| truth.record.league);
        let rules = Rules { league: league.unwrap_or_default(), turn_ms: self.turn_ms };
        let workers = Workers { jobs: core_count(), progress: interrupt::progress() };
        let field = opponents(&[])?;
        let (mut test, names) =
            test_of(fixes, (engine, values), &field, rules, fresh_seed(), &workers.progress)?;
        let title = format!("turn {}, pac {}: {}", self.turn, self.pac, self.want);
        let mut experiment = Experiment::of(Kind::Fix, title, &test).named(names);
        experiments::play(&mut experiment, &mut test, LENGTH, &workers)?;
        experiments::print_warnings(&experiment);
        let gains: Vec<_> = experiment.findings.iter().map(|finding| finding.gain).collect();
        let mut rows = Vec::new();
        for index in ranking(fixes, &gains) {
            rows.push(Row {
                fix: &fixes[index],
                finding: Some(experiment.findings[index].clone()),
            });
        }
        Ok(rows)
    }
}

/// One edit, and what its test found.
struct Row<'a> {
    fix: &'a Fix,
    finding: Option<Finding>,
}

impl Row<'_> {
    fn to_json(&self, pins: &[Pin]) -> Value {
        let Fix { set, changes, broken_pins } = self.fix;
        let mut json = self.finding.as_ref().map_or(json!({}), experiments::finding_json);
        json["set"] = json!(set);
        json["changes"] = json!(changes);
        json["broken_pins"] = broken_pins.iter().map(|&index| pins[index].to_string()).collect();
        json["switches_off"] = switches_off(set).into();
        json
    }

    fn print(&self, engine: &Engine, values: &Values, pins: &[Pin]) -> Result<()> {
        let Fix { set, changes, broken_pins } = self.fix;
        let mut options = Vec::new();
        for (weight, from, to) in engine.table().differences(values, &values.overlaid(set)) {
            options.push(format!("--set {}={to} (from {})", weight.name, short(from, weight)));
        }
        print_line(format_args!("{}: changes {}", options.join(" "), count(*changes, "move")))?;
        if let Some(Finding { gain, games, .. }) = &self.finding {
            let merit = Merit::of(self.fix, *gain).label();
            print_line(format_args!("  {merit}: {gain:+.1} points over {games} games"))?;
        }
        for &index in broken_pins {
            print_line(format_args!("  breaks {}", pins[index]))?;
        }
        Ok(())
    }
}
