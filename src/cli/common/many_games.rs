//! What the subcommands that play many games share: their options, their opponents and their
//! progress bar.

use std::num::NonZeroUsize;

use std::ops::RangeInclusive;

use anyhow::{ensure, Context, Result};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::engine_options::{apply_assignments, open_engine};
use super::interrupt;
use super::output::print_note;
use crate::arena::experiments::field::Field;
use crate::arena::experiments::series::Rules;
use crate::arena::experiments::workers::Workers;
use crate::arena::players::player_spec::PlayerSpec;
use crate::game::league::League;
use crate::game::random::Seed;
use crate::replay::stored::Stored;
use crate::support::config::config_folder;
use crate::support::thread_pool::core_count;
use crate::support::typed::typed_seed;

const MAX_JOBS: usize = 1024;

#[derive(clap::Args)]
pub struct RunOptions {
    /// The rules to play by, 1 to 4
    #[arg(long, value_name = "L", default_value_t)]
    league: League,
    /// Allow a cmd: player this long a turn, instead of the official 50 ms
    #[arg(long, value_name = "MS")]
    turn_ms: Option<u64>,
    /// How many games to play at once; by default one on each core
    #[arg(short, long, value_name = "J")]
    jobs: Option<NonZeroUsize>,
}

impl RunOptions {
    pub fn rules(&self) -> Rules {
        Rules { league: self.league, turn_ms: self.turn_ms }
    }

    /// Workers that Ctrl+C stops, for games among these players.
    pub fn workers<'a>(
        &self,
        mut player_specs: impl Iterator<Item = &'a PlayerSpec>,
    ) -> Result<Workers> {
        let cores = core_count();
        let jobs = self.jobs.unwrap_or(cores);
        ensure!(self.jobs.is_none() || jobs.get() <= MAX_JOBS, "--jobs is at most {MAX_JOBS}");
        if jobs > cores && player_specs.any(PlayerSpec::can_time_out) {
            print_note(format_args!(
                "warning: {jobs} jobs on {cores} cores can make a cmd: player time out"
            ));
        }
        Ok(Workers { jobs, progress: interrupt::progress() })
    }
}

/// The named players, or else the saved field.
pub fn opponents(names: &[String]) -> Result<Vec<PlayerSpec>> {
    if names.is_empty() {
        return Ok(Field::load(&config_folder()?)?.opponents);
    }
    PlayerSpec::parse_all(names, &[])
}

/// A bar on stderr, if that is a terminal. It vanishes when dropped.
pub fn progress_bar(unit: &'static str, done: u64, total: u64) -> Result<ProgressBar> {
    let style = ProgressStyle::with_template("{bar:30} {pos}/{len} {prefix}, {eta} left  {msg}")?;
    let bar = ProgressBar::new(total).with_style(style).with_prefix(unit).with_position(done);
    bar.reset_eta();
    Ok(bar.with_finish(ProgressFinish::AndClear))
}

pub fn parse_seeds(text: &str) -> Result<RangeInclusive<Seed>> {
    let (first, last) =
        text.split_once("..").context("write the first and the last seed, as in 1..500")?;
    let first = typed_seed(first)?;
    let last = typed_seed(last)?;
    ensure!(first <= last, "the first seed is after the last");
    Ok(first..=last)
}

/// `player` with each `NAME=VALUE` of `assignments` applied.
pub fn edited(player: PlayerSpec, assignments: &[String]) -> Result<PlayerSpec> {
    if assignments.is_empty() {
        return Ok(player);
    }
    let (engine, mut values) = open_engine(&player)?;
    apply_assignments(&engine, &mut values, assignments)?;
    Ok(PlayerSpec::of(&engine, &values, player.name() + "*"))
}
