//! Plays series on several threads, and stops a run whose results would mean nothing.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;

use anyhow::{bail, ensure, Result};

use super::game_result::SideResult;
use super::series::{Round, Series};
use crate::arena::players::builds::RebuildGuard;
use crate::arena::players::player_spec::PlayerSpec;
use crate::game::random::Seed;
use crate::replay::match_file::Failure;
use crate::support::progress::Progress;
use crate::support::thread_pool::{background_jobs, core_count, run_in_order};

/// A program that has not answered once on this many seeds is taken to be broken.
const TRIAL_SEEDS: usize = 3;

/// The threads that play a run. Their number does not change its results.
#[derive(Clone, Debug)]
pub struct Workers {
    pub jobs: NonZeroUsize,
    /// Cancelling it ends the run with an error.
    pub progress: Progress,
}

impl Workers {
    /// Every core, unless a program is among the `players`: it could then be kept waiting by the
    /// window, and time out.
    pub fn beside_window<'a>(
        players: impl IntoIterator<Item = &'a PlayerSpec>,
        progress: Progress,
    ) -> Self {
        let has_program = players.into_iter().any(PlayerSpec::can_time_out);
        Self { jobs: if has_program { background_jobs() } else { core_count() }, progress }
    }

    /// Plays every one of `series` on each seed. `take` gets a round of each, seed by seed, until
    /// it breaks.
    ///
    /// It gets none until every program has given an answer, and none once a program has been
    /// rebuilt.
    pub fn play(
        &self,
        series: &[Series],
        seeds: impl Iterator<Item = Seed> + Send,
        mut take: impl FnMut(Vec<Round>) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        let rebuilds = RebuildGuard::new(series.iter().flat_map(Series::players), &self.progress);
        let (mut held, mut have_all_answered) = (Vec::new(), false);
        let played = self.play_seeds(series, seeds, |rounds| {
            rebuilds.check()?;
            held.push(rounds);
            if !have_all_answered {
                match check_answers(series, &held) {
                    Err(_) if held.len() < TRIAL_SEEDS => return Ok(ControlFlow::Continue(())),
                    checked => checked?,
                }
                have_all_answered = true;
            }
            for rounds in held.drain(..) {
                if take(rounds)?.is_break() {
                    return Ok(ControlFlow::Break(()));
                }
            }
            Ok(ControlFlow::Continue(()))
        });
        // A half-written program fails to start, and the rebuild is the cause to report.
        played.map_err(|error| rebuilds.check().err().unwrap_or(error))?;
        check_answers(series, &held)
    }

    fn play_seeds(
        &self,
        series: &[Series],
        seeds: impl Iterator<Item = Seed> + Send,
        mut take: impl FnMut(Vec<Round>) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        ensure!(
            series.iter().all(|series| !series.opponents.is_empty()),
            "there is no opponent to play"
        );
        let games_per_seed: usize = series.iter().map(Series::games_per_seed).sum();
        let tasks = seeds.flat_map(|seed| {
            series.iter().flat_map(move |series| series.tasks(seed).map(move |task| (series, task)))
        });
        let play = |(series, task)| Series::play(series, task, &self.progress);
        let mut finished = Vec::new();
        run_in_order(self.jobs, tasks, play, |games| {
            finished.extend(games);
            if finished.len() < games_per_seed {
                return Ok(ControlFlow::Continue(()));
            }
            take(
                series
                    .iter()
                    .map(|series| finished.drain(..series.games_per_seed()).collect())
                    .collect(),
            )
        })
    }
}

/// Fails if a program gave no answer at all in the rounds of these seeds.
fn check_answers(series: &[Series], seeds: &[Vec<Round>]) -> Result<()> {
    let mut sides: Vec<(&PlayerSpec, &SideResult)> = Vec::new();
    for (series, round) in seeds.iter().flat_map(|rounds| series.iter().zip(rounds)) {
        for game in round {
            let baseline = series.baseline.as_ref().zip(game.baseline.as_deref());
            for (player, game) in std::iter::once((&series.player, game)).chain(baseline) {
                sides.extend([
                    (player, &game.ours),
                    (&series.opponents[game.opponent], &game.theirs),
                ]);
            }
        }
    }
    for &(player, side) in &sides {
        if sides.iter().all(|&(other, side)| other != player || side.never_answered()) {
            let Some(Failure { kind, reason }) = side.failure() else { continue };
            let what = kind.verb();
            bail!(
                "{} never answers: it {what} on turn 1 of every game ({reason}){}",
                player.label(),
                side.end_of_stderr()
            );
        }
    }
    Ok(())
}
