//! `pacscope review`

mod ranking;
mod report;

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{ensure, Context, Result};

use crate::analysis::review::options::option_chances;
use crate::analysis::review::Review;
use crate::analysis::study::Study;
use crate::arena::experiments::results_file::Results;
use crate::cli::common::interrupt;
use crate::cli::common::options::{parse_pac, path_parser, ReadOptions};
use crate::cli::common::output::{is_closed_pipe, print_error, print_json, print_line, print_note};
use crate::game::pac::PacId;
use crate::game::turn::Turn;
use crate::replay::read::open::{files_in, ArenaResults};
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
    /// With --pac, also give the win chance of each of that pac's options on this turn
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
    /// Print only the ranking of what recurs
    #[arg(long)]
    ranking: bool,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let mut files = Vec::new();
        for path in &self.files {
            files.extend(if path.is_dir() { files_in(path)? } else { vec![path.clone()] });
        }
        ensure!(!files.is_empty(), "there are no files in {}", self.files[0].display());

        let (mut reviews, mut failures) = (Vec::new(), 0);
        for path in &files {
            match self.review_file(path, &mut reviews) {
                Ok(()) => {}
                Err(error)
                    if files.len() == 1 || is_closed_pipe(&error) || interrupt::has_happened() =>
                {
                    return Err(error)
                }
                Err(error) => {
                    print_error(&error);
                    failures += 1;
                }
            }
        }
        match (self.ranking, self.json) {
            (true, true) => print_json(&Ranking::new(&reviews))?,
            (is_wanted, false) if is_wanted || reviews.len() > 1 => {
                print_line(Ranking::new(&reviews))?
            }
            _ => {}
        }
        ensure!(failures == 0, "{failures} of {} files could not be reviewed", files.len());
        Ok(())
    }

    fn review_file(&self, path: &Path, reviews: &mut Vec<(Source, Review)>) -> Result<()> {
        let mut review =
            |number, replay| self.review(path, number, replay).map(|review| reviews.push(review));
        match self.read_options.open(path) {
            Err(error) if error.is::<ArenaResults>() => {
                let results = Results::read(path)?;
                let lost: Vec<usize> = (1..)
                    .zip(results.games())
                    .filter(|(_, game)| game.margin() < 0)
                    .map(|(number, _)| number)
                    .collect();
                ensure!(
                    !lost.is_empty(),
                    "{} has no lost game; choose one with --match",
                    path.display()
                );
                if lost.len() > self.losses.get() {
                    print_note(format_args!(
                        "Reviewing the first {} of {} lost games; --losses takes more",
                        self.losses,
                        lost.len()
                    ));
                }
                let mut wanted = lost.into_iter().take(self.losses.get());
                wanted.try_for_each(|number| {
                    review(number, results.replay(number, &interrupt::progress())?)
                })
            }
            replays => replays?.try_for_each(|(number, replay)| review(number, replay)),
        }
    }

    fn review(&self, path: &Path, number: usize, replay: Replay) -> Result<(Source, Review)> {
        let side = self.read_options.side(&replay);
        let (study, progress) = (Study::new(Arc::new(replay), side), interrupt::progress());
        let threads =
            self.jobs.and_then(|jobs| NonZeroUsize::new(jobs.into())).unwrap_or_else(core_count);
        let options = self
            .turn
            .zip(self.pac)
            .map(|(turn, pac)| option_chances(&study, turn, pac, None, threads, &progress));
        let options = options.transpose().with_context(|| path.display().to_string())?;
        let review = Review::new(&study, threads, &progress, |_| {})?;
        let source = Source { file: path.display().to_string(), number };
        let report = Report::new(&source, &study, &review, options.as_deref());
        match (self.ranking, self.json) {
            (true, _) => {}
            (false, true) => print_json(&report)?,
            (false, false) => print_line(&report)?,
        }
        Ok((source, review))
    }
}
