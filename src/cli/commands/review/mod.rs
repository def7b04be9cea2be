//! `pacscope review`

mod ranking;
mod report;

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{ensure, Context, Result};

use crate::analysis::review::options::Options;
use crate::analysis::review::playout::Playouts;
use crate::analysis::review::{Effort, Review};
use crate::analysis::study::Study;
use crate::arena::experiments::results_file::Results;
use crate::cli::common::interrupt;
use crate::cli::common::options::{parse_pac, path_parser, ReadOptions};
use crate::cli::common::output::{is_closed_pipe, print_error, print_json, print_line, print_note};
use crate::game::pac::PacId;
use crate::game::turn::Turn;
use crate::replay::read::open::{files_at, ArenaResults};
use crate::replay::Replay;
use crate::support::thread_pool::core_count;
use ranking::Ranking;
use report::{Report, Source};

/// Find where a match was lost, what was better, and what recurs over many matches
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  pacscope review lost.json
  pacscope review lost.json --turn 13 --pac 0
  pacscope review losses/
  pacscope review run.jsonl --losses 50")]
pub struct Args {
    /// Replays in any format that pacscope opens, folders of them, or arena results
    #[arg(required = true, value_name = "FILE", value_parser = path_parser())]
    files: Vec<PathBuf>,
    #[command(flatten)]
    read_options: ReadOptions,
    /// With --pac, also price each of that pac's options on this turn
    #[arg(long, value_name = "N", requires = "pac")]
    turn: Option<Turn>,
    /// The pac for --turn
    #[arg(long, value_name = "ID", value_parser = parse_pac, requires = "turn")]
    pac: Option<PacId>,
    /// Of arena results, review the first N lost games
    #[arg(long, value_name = "N", default_value = "20")]
    losses: NonZeroUsize,
    /// How many threads to use; the review is the same with any number
    #[arg(short, long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
    /// Print one line of JSON for each match
    #[arg(long)]
    json: bool,
    /// Print only the ranking of what recurs, from half as many playouts for each match
    #[arg(long)]
    ranking: bool,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let files = files_at(&self.files)?;
        let mut reviews = Vec::new();
        let mut failures = 0;
        for path in &files {
            let Err(error) = self.review_file(path, &mut reviews) else { continue };
            if files.len() == 1 || is_closed_pipe(&error) || interrupt::has_happened() {
                return Err(error);
            }
            print_error(&error);
            failures += 1;
        }
        if self.ranking && self.json {
            print_json(&Ranking::new(&reviews))?;
        } else if !self.json && (self.ranking || reviews.len() > 1) {
            print_line(Ranking::new(&reviews))?;
        }
        ensure!(failures == 0, "{failures} of {} files could not be reviewed", files.len());
        Ok(())
    }

    fn review_file(&self, path: &Path, reviews: &mut Vec<(Source, Review)>) -> Result<()> {
        let replays = match self.read_options.open(path) {
            Err(error) if error.is::<ArenaResults>() => return self.review_losses(path, reviews),
            replays => replays?,
        };
        for (number, replay) in replays {
            reviews.push(self.review(path, number, replay)?);
        }
        Ok(())
    }

    fn review_losses(&self, path: &Path, reviews: &mut Vec<(Source, Review)>) -> Result<()> {
        let results = Results::read(path)?;
        let mut lost = Vec::new();
        for (number, game) in (1..).zip(results.games()) {
            if game.margin() < 0 {
                lost.push(number);
            }
        }
        ensure!(!lost.is_empty(), "{} has no lost game; choose one with --match", path.display());
        if lost.len() > self.losses.get() {
            print_note(format_args!(
                "Reviewing the first {} of {} lost games; --losses takes more",
                self.losses,
                lost.len()
            ));
        }
        for number in lost.into_iter().take(self.losses.get()) {
            let replay = results.replay(number, &interrupt::progress())?;
            reviews.push(self.review(path, number, replay)?);
        }
        Ok(())
    }

    fn review(&self, path: &Path, number: usize, replay: Replay) -> Result<(Source, Review)> {
        let side = self.read_options.side(&replay);
        let study = Study::new(Arc::new(replay), side);
        let progress = interrupt::progress();
        let jobs = self.jobs.and_then(|jobs| NonZeroUsize::new(jobs.into()));
        let threads = jobs.unwrap_or_else(core_count);
        let effort = if self.ranking { Effort::Brief } else { Effort::Full };
        let decision = self.turn.zip(self.pac);
        if let Some((turn, pac)) = decision {
            study.living_pac(turn, pac).with_context(|| path.display().to_string())?;
        }

        let review = Review::new(&study, effort, threads, &progress, |_| {})?;
        let source = Source { file: path.display().to_string(), number };
        if self.ranking {
            return Ok((source, review));
        }
        let mut report = Report::new(&source, &study, &review);
        if let Some((turn, pac)) = decision {
            let playouts = Playouts::new(&study, effort, threads, &progress);
            let better = review.better_move(turn, pac);
            report.add_options(turn, &Options::new(&playouts, turn, pac, better)?);
        }
        if self.json {
            print_json(&report)?;
        } else {
            print_line(&report)?;
        }
        Ok((source, review))
    }
}
