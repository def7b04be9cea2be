//! `pacscope diagnose`

mod files;
mod json;
mod text;

use std::ops::RangeInclusive;
use std::time::{Duration, Instant};

use anyhow::Result;

use crate::arena::diagnose::opponents::pick_opponents;
use crate::arena::diagnose::run::Diagnosis;
use crate::arena::list::diagnosis::entry_of;
use crate::arena::players::player_spec::PlayerSpec;
use crate::cli::common::experiments::{add_to_list, print_warnings};
use crate::cli::common::many_games::{edited, opponents, parse_seeds, progress_bar, RunOptions};
use crate::cli::common::options::Destination;
use crate::cli::common::output::{print_json, print_line, print_note, warn_of};
use crate::game::random::Seed;
use files::Files;

const NOTE_INTERVAL: Duration = Duration::from_secs(30);

const EXAMPLES: &str = "\
Examples:
  pacscope diagnose cmd:./bot
  pacscope diagnose cmd:./bot classic cmd:./rival --games 200 -o run.jsonl

With -o run.jsonl, each part's games go beside it, as in run.harvest.jsonl.";

/// Find the part of a bot that loses it the most games
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The bot: cmd:COMMAND, a preset's name, or a preset file
    player: String,
    /// Its opponents; by default some against which it is neither hopeless nor safe
    #[arg(value_name = "OPPONENT")]
    opponents: Vec<String>,
    /// Change one weight of the bot; may be repeated
    #[arg(long, value_name = "NAME=VALUE")]
    set: Vec<String>,
    /// The most games that each part gets against each opponent [default: 600 in all]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    games: Option<u64>,
    /// The seeds to play, both ends included; by default from 1 up
    #[arg(long, value_name = "A..B", value_parser = parse_seeds, allow_hyphen_values = true)]
    seeds: Option<RangeInclusive<Seed>>,
    #[command(flatten)]
    run_options: RunOptions,
    #[command(flatten)]
    destination: Destination,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let files = Files::claim(&self.destination)?;
        let typed: Vec<&String> = [&self.player].into_iter().chain(&self.opponents).collect();
        let mut opponents_named = PlayerSpec::parse_all(&typed, &[])?;
        let player = edited(opponents_named.remove(0), &self.set)?;
        let workers = self.run_options.workers(opponents_named.iter().chain([&player]))?;
        let rules = self.run_options.rules();
        let opponents = if opponents_named.is_empty() {
            print_note("Looking for opponents that are a fair match");
            pick_opponents(&player, &opponents(&[])?, rules, &workers)?
        } else {
            opponents_named
        };
        let seeds = self.seeds(opponents.len());
        let planned = (seeds.size_hint().0 as u64).saturating_mul(2 * opponents.len() as u64);
        let diagnosis = Diagnosis { player, opponents, rules, seeds };

        let mut report = diagnosis.begin(&workers.progress)?;
        warn_of(report.guard.warnings());
        let bar = progress_bar("games a part at most", 0, planned)?;
        let mut last_note = Instant::now();
        let run = diagnosis.run(&mut report, &workers, |report| {
            bar.set_position(report.games.len() as u64);
            let leader = report.parts[0].name();
            bar.set_message(format!("so far: {leader}"));
            // A bar is drawn on a terminal only.
            if bar.is_hidden() && last_note.elapsed() >= NOTE_INTERVAL {
                last_note = Instant::now();
                let games = report.games.len();
                print_note(format_args!("{games} of at most {planned} games; so far: {leader}"));
            }
        });
        drop(bar);
        if report.games.is_empty() {
            return run;
        }
        files.save(&report)?;
        let (mut experiment, test) = entry_of(&report);
        add_to_list(&mut experiment, &test);
        print_warnings(&experiment);
        if self.json {
            print_json(&json::report(&report, &files))?;
        } else {
            print_line(text::report(&report, &files).trim_end())?;
        }
        run
    }

    fn seeds(&self, opponents: usize) -> RangeInclusive<Seed> {
        let Some(games) = self.games else {
            return self.seeds.clone().unwrap_or_else(|| Diagnosis::default_seeds(opponents));
        };
        let (first, last) = self.seeds.clone().map_or((1, Seed::MAX), RangeInclusive::into_inner);
        first..=last.min(first.saturating_add_unsigned(games.div_ceil(2) - 1))
    }
}
