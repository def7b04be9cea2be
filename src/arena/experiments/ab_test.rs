//! Answers "did my edit help?": both versions meet the same opponents on the same seeds.
//!
//! The opponents are the unedited version and the field. Comparing seed by seed cancels the luck of the maps.

use std::ops::{ControlFlow, RangeInclusive};
use std::sync::Arc;

use anyhow::Result;

use super::game_result::{GameResult, StderrBudget};
use super::series::{Rules, Series};
use super::standings::Standings;
use super::verdict::{gain_conclusion, Verdict};
use super::workers::Workers;
use crate::arena::players::player_spec::PlayerSpec;
use crate::arena::stats::score::Estimate;
use crate::game::random::Seed;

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
    /// The edited version's games, each with the unedited one's as its baseline.
    pub games: Vec<GameResult>,
    pub standings: Standings,
    /// The gain after each seed.
    pub curve: Vec<Estimate>,
}

impl AbTest {
    /// Plays every seed, showing `watch` the report after each.
    ///
    /// It never stops early, since stopping when the interval looks good would make it lie.
    pub fn run(&self, workers: &Workers, mut watch: impl FnMut(&AbTestReport)) -> Result<AbTestReport> {
        let series = Arc::new(self.series());
        let standings = Standings::new(&series);
        let mut report =
            AbTestReport { series: series.clone(), games: Vec::new(), standings, curve: Vec::new() };
        let mut budget = StderrBudget::default();
        workers.play(std::slice::from_ref(&series), self.seeds.clone(), |rounds| {
            report.standings.add_round(&rounds[0]);
            report.games.extend(rounds[0].iter().map(|game| budget.admit(game)));
            report.curve.push(report.gain());
            workers.progress.set(report.curve.len(), self.seeds.size_hint().0);
            watch(&report);
            Ok(ControlFlow::Continue(()))
        })?;
        Ok(report)
    }

    fn series(&self) -> Series {
        let others = self.field.iter().filter(|player| !player.plays_like(&self.unedited));
        let opponents = std::iter::once(&self.unedited).chain(others).cloned().collect();
        let baseline = Some(self.unedited.clone());
        Series { player: self.edited.clone(), baseline, opponents, rules: self.rules }
    }
}

impl AbTestReport {
    /// The edited version's score less the unedited one's, in percentage points.
    pub fn gain(&self) -> Estimate {
        self.standings.total.gain()
    }

    pub fn verdict(&self) -> Verdict {
        Verdict::of(self.gain())
    }

    /// The verdict in plain words, with any forfeits that could explain it.
    pub fn conclusion(&self) -> String {
        gain_conclusion(&self.series, &self.standings)
    }
}
