//! Answers "did my edit help?": both versions meet the same opponents on the same seeds.
//!
//! The opponents are the unedited version and the field. Comparing seed by seed cancels the luck of
//! the maps.

use std::ops::{ControlFlow, RangeInclusive};
use std::sync::{Arc, OnceLock};

use anyhow::Result;

use super::game_result::{GameResult, StderrBudget};
use super::series::{Rules, Series};
use super::standings::Standings;
use super::verdict::{gain_conclusion, Verdict};
use super::workers::Workers;
use crate::arena::players::player_spec::PlayerSpec;
use crate::arena::stats::peeking::{clear_difference, is_futile};
use crate::arena::stats::score::Estimate;
use crate::game::random::Seed;
use crate::support::thread_pool::run_in_order;

/// The two versions may differ in weights, in build, or in engine.
#[derive(Clone, Debug)]
pub struct AbTest {
    pub edited: PlayerSpec,
    pub unedited: PlayerSpec,
    pub field: Vec<PlayerSpec>,
    pub rules: Rules,
    pub seeds: RangeInclusive<Seed>,
}

/// A test's results so far.
#[derive(Clone, Debug)]
pub struct AbTestReport {
    /// The edited version against the unedited one, then the field. It names and rebuilds `games`.
    pub series: Arc<Series>,
    /// The edited version's games, each with the unedited one's as its baseline, unless that was
    /// deferred.
    pub games: Vec<GameResult>,
    games_with_baselines: OnceLock<Vec<GameResult>>,
    pub standings: Standings,
    /// The gain after each seed.
    pub curve: Vec<Estimate>,
    early_stop: Option<EarlyStop>,
}

/// Why a test did not play every seed.
#[derive(Clone, Copy, Debug)]
enum EarlyStop {
    /// The gain is beyond doubt, even by this wider interval.
    Clear(Estimate),
    /// The other seeds would hardly make it clear.
    Futile,
}

impl EarlyStop {
    fn after(gain: Estimate, seeds: usize, planned: usize) -> Option<Self> {
        let futile = is_futile(gain, seeds, planned).then_some(Self::Futile);
        clear_difference(gain, seeds).map(Self::Clear).or(futile)
    }
}

impl AbTest {
    /// Plays until the verdict is settled or the seeds run out, showing `watch` the report after
    /// each.
    ///
    /// The unedited engine's games against itself are deferred. A program's are not, as it may be
    /// rebuilt.
    pub fn run(&self, workers: &Workers, watch: impl FnMut(&AbTestReport)) -> Result<AbTestReport> {
        let series = Series { defers_self_play: self.unedited.is_repeatable(), ..self.series() };
        self.play(series, workers, true, watch)
    }

    /// Plays every seed, which measures the size of the gain more closely.
    pub fn run_every_seed(
        &self,
        workers: &Workers,
        watch: impl FnMut(&AbTestReport),
    ) -> Result<AbTestReport> {
        self.play(self.series(), workers, false, watch)
    }

    fn play(
        &self,
        series: Series,
        workers: &Workers,
        may_stop: bool,
        mut watch: impl FnMut(&AbTestReport),
    ) -> Result<AbTestReport> {
        let planned = self.seeds.size_hint().0;
        let series = Arc::new(series);
        let standings = Standings::new(&series);
        let mut report = AbTestReport {
            series: series.clone(),
            games: Vec::new(),
            games_with_baselines: OnceLock::new(),
            standings,
            curve: Vec::new(),
            early_stop: None,
        };
        let mut budget = StderrBudget::default();
        workers.play(std::slice::from_ref(&series), self.seeds.clone(), |rounds| {
            report.standings.add_round(&rounds[0]);
            report.games.extend(rounds[0].iter().map(|game| budget.admit(game)));
            let played = report.curve.len() + 1;
            if may_stop && played < planned {
                report.early_stop = EarlyStop::after(report.gain(), played, planned);
            }
            report.curve.push(report.gain());
            workers.progress.set(played, planned);
            watch(&report);
            Ok(if report.early_stop.is_some() {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            })
        })?;
        Ok(report)
    }

    fn series(&self) -> Series {
        let others = self.field.iter().filter(|player| !player.plays_like(&self.unedited));
        let opponents = std::iter::once(&self.unedited).chain(others).cloned().collect();
        let baseline = Some(self.unedited.clone());
        Series { baseline, ..Series::new(self.edited.clone(), opponents, self.rules) }
    }
}

impl AbTestReport {
    /// The edited version's score less the unedited one's, in percentage points.
    pub fn gain(&self) -> Estimate {
        match self.early_stop {
            Some(EarlyStop::Clear(gain)) => gain,
            _ => self.standings.total.gain(),
        }
    }

    /// `games`, with the deferred baselines too. Those are played on the first call.
    pub fn games_with_baselines(&self, workers: &Workers) -> Result<&[GameResult]> {
        if let Some(games) = self.games_with_baselines.get() {
            return Ok(games);
        }
        let mut games = Vec::new();
        let complete = |pair| self.series.with_baseline(pair, &workers.progress);
        run_in_order(workers.jobs, self.games.chunks(2), complete, |pair| {
            games.extend(pair);
            workers.progress.set(games.len(), self.games.len());
            Ok(ControlFlow::Continue(()))
        })?;
        Ok(self.games_with_baselines.get_or_init(|| games))
    }

    pub fn verdict(&self) -> Verdict {
        Verdict::of(self.gain())
    }

    /// The verdict in plain words, with any forfeits that could explain it.
    pub fn conclusion(&self) -> String {
        let conclusion = gain_conclusion(&self.series, &self.standings, self.gain());
        match self.early_stop {
            Some(EarlyStop::Futile) => {
                format!(
                    "{conclusion} The test stopped once its other seeds were unlikely to show one."
                )
            }
            Some(EarlyStop::Clear(_)) => {
                format!("{conclusion} The test stopped as soon as that was clear, so the size is only rough.")
            }
            None => conclusion,
        }
    }
}
