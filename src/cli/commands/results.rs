//! `pacscope results`

use std::path::PathBuf;

use anyhow::{Context, Result};

use crate::arena::experiments::game_result::{GameResult, StderrBudget};
use crate::arena::experiments::results_file::Results;
use crate::arena::experiments::series::Series;
use crate::cli::common::options::{path_parser, Destination};
use crate::cli::common::output::{columns, print_line, print_note};
use crate::cli::common::{interrupt, standings};

const EXAMPLES: &str = "\
Examples:
  pacscope results shard-*.jsonl -o all.jsonl
  pacscope results all.jsonl --list
  pacscope results all.jsonl --game 17 -o match.json";

/// Report on arena result files, merge them, or take out one game
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Files from `pacscope arena -o`, with the same players
    #[arg(value_name = "FILE", required = true, value_parser = path_parser())]
    files: Vec<PathBuf>,
    /// List the games with their numbers
    #[arg(long, conflicts_with_all = ["game", "json"])]
    list: bool,
    /// Write this game as a match file, instead of the merged results
    #[arg(long, value_name = "N", requires = "output", conflicts_with = "json")]
    game: Option<usize>,
    /// With --game, take the game that the baseline played instead
    #[arg(long, requires = "game")]
    baseline: bool,
    #[command(flatten)]
    destination: Destination,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let _lock = self.destination.claim()?;
        let results = self.read()?;
        if let Some(number) = self.game {
            let rebuild = if self.baseline { Series::rebuild_baseline } else { Series::rebuild };
            let record =
                rebuild(&results.header.series, results.game(number)?, &interrupt::progress())?;
            return self.destination.save(&record.to_json()?);
        }
        if self.destination.output.is_some() {
            self.destination.save(&results.to_text(&mut StderrBudget::default())?)?;
        }
        if self.list {
            return print_line(game_table(&results).trim_end());
        }
        standings::print(&results.header, &results.standings(), self.json)
    }

    fn read(&self) -> Result<Results> {
        let mut merged: Option<Results> = None;
        for path in &self.files {
            let shard = Results::read(path)?;
            let merged = merged.get_or_insert_with(|| Results::new(shard.header.clone()));
            let damage = shard.problems.clone();
            merged.merge(shard).with_context(|| format!("cannot merge {}", path.display()))?;
            for problem in damage.into_iter().chain(merged.take_problems()) {
                print_note(format_args!("{}: {problem}", path.display()));
            }
        }
        merged.context("no file was named")
    }
}

fn game_table(results: &Results) -> String {
    let titles =
        ["Game", "Seed", "Side", "Against", "Margin", "Turns", "Deaths", "Freezes", "Timeouts"];
    columns(
        titles,
        (1..).zip(results.games()).map(|(number, game)| game_row(results, number, game)),
    )
}

fn game_row(results: &Results, number: usize, game: &GameResult) -> [String; 9] {
    let GameResult { seed, side, turns, ours, theirs, .. } = game;
    [
        number.to_string(),
        seed.to_string(),
        side.index().to_string(),
        results.header.series.opponent_name(game),
        format!("{:+}", game.margin()),
        turns.to_string(),
        format!("{} : {}", ours.deaths, theirs.deaths),
        format!("{} : {}", ours.freezes, theirs.freezes),
        format!(
            "{} : {}",
            u8::from(ours.failure().is_some()),
            u8::from(theirs.failure().is_some())
        ),
    ]
}
