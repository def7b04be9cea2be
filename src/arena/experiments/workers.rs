//! Plays a lineup on several threads, and stops a run whose results would mean nothing.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;

use anyhow::{bail, ensure, Result};

use super::game_result::SideResult;
use super::lineup::{Lineup, Meeting};
use super::schedule::Fixture;
use super::series::Round;
use crate::arena::match_runner::SharedTables;
use crate::arena::players::builds::RebuildGuard;
use crate::arena::players::player_spec::PlayerSpec;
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
    /// Every core, unless one of the `players` could be kept waiting by the window, and time out.
    pub fn beside_window<'a>(
        players: impl IntoIterator<Item = &'a PlayerSpec>,
        progress: Progress,
    ) -> Self {
        let needs_a_core = players.into_iter().any(PlayerSpec::can_time_out);
        Self { jobs: if needs_a_core { background_jobs() } else { core_count() }, progress }
    }

    /// Plays `lineup` on each fixture. `take` gets a round for each version, seed by seed, until it
    /// breaks.
    ///
    /// It gets none until every opponent and some version has given an answer, and none once a
    /// program has been rebuilt.
    pub fn play(
        &self,
        lineup: &Lineup,
        guard: &RebuildGuard,
        fixtures: impl Iterator<Item = Fixture> + Send,
        mut take: impl FnMut(Vec<Round>) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        let mut held = Vec::new();
        let mut have_all_answered = false;
        let played = self.play_fixtures(lineup, fixtures, |rounds| {
            guard.check()?;
            held.push(rounds);
            if !have_all_answered {
                match check_answers(lineup, &held) {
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
        if played.is_err() {
            // A half-written program fails to start, and the rebuild is the cause to report.
            guard.check()?;
        }
        played?;
        check_answers(lineup, &held)
    }

    fn play_fixtures(
        &self,
        lineup: &Lineup,
        fixtures: impl Iterator<Item = Fixture> + Send,
        mut take: impl FnMut(Vec<Round>) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        ensure!(!lineup.opponents.is_empty(), "there is no opponent to play");
        let no_rounds = vec![Round::new(); lineup.versions.len()];
        let mut rounds = no_rounds.clone();
        run_in_order(
            self.jobs,
            fixtures.flat_map(meetings),
            |(meeting, is_last)| Ok((lineup.play(&meeting, &self.progress)?, is_last)),
            |(pairs, is_last)| {
                for (round, pair) in rounds.iter_mut().zip(pairs) {
                    round.extend(pair);
                }
                if !is_last {
                    return Ok(ControlFlow::Continue(()));
                }
                take(std::mem::replace(&mut rounds, no_rounds.clone()))
            },
        )
    }
}

/// Each meeting of a fixture, and whether it is the last.
fn meetings(Fixture { seed, opponents }: Fixture) -> Vec<(Meeting, bool)> {
    let tables = SharedTables::default();
    let mut meetings = Vec::new();
    for &opponent in &opponents {
        let is_last = opponents.last() == Some(&opponent);
        meetings.push((Meeting { seed, opponent, tables: tables.clone() }, is_last));
    }
    meetings
}

/// Fails if a program gave no answer at all in the rounds of these seeds. One version among several
/// may fail so, since that is a result.
fn check_answers(lineup: &Lineup, seeds: &[Vec<Round>]) -> Result<()> {
    let mut sides: Vec<(&PlayerSpec, &SideResult)> = Vec::new();
    for game in seeds.iter().flatten().flatten() {
        sides.push((&lineup.versions[0], &game.ours));
        sides.push((&lineup.opponents[game.opponent], &game.theirs));
        if let (Some(baseline), Some(control)) = (&lineup.baseline, &game.baseline) {
            sides.push((baseline, &control.ours));
        }
    }
    for &(player, side) in &sides {
        let Some(Failure { kind, reason }) = side.failure() else { continue };
        if sides.iter().all(|&(other, side)| other != player || side.never_answered()) {
            bail!(
                "{} never answers: it {} on turn 1 of every game ({reason}){}",
                player.label(),
                kind.verb(),
                side.end_of_stderr()
            );
        }
    }
    Ok(())
}
