//! Answers "did my edit help?", for one edit or several: each version and the baseline meet the
//! same opponents on the same seeds, until its verdict is settled.

use std::ops::ControlFlow;

use anyhow::{bail, Result};

use super::game_result::StderrBudget;
use super::lineup::Lineup;
use super::results_file::{Header, Results};
use super::schedule::Schedule;
use super::series::{Round, Rules};
use super::standings::Standings;
use super::verdict::{conclusion, gain_conclusion};
use super::workers::Workers;
use crate::arena::players::builds::RebuildGuard;
use crate::arena::players::player_spec::PlayerSpec;
use crate::arena::stats::peeking::{clear_difference, is_futile};
use crate::arena::stats::score::Estimate;
use crate::game::random::Seed;
use crate::support::progress::Progress;

/// The length of a test, unless the user chooses another.
pub const USUAL_SEEDS: usize = 220;
/// After this many seeds, the versions that are settled drop out and the schedule is drawn again.
const BATCH_SEEDS: Seed = 24;

/// A test, whole or so far.
#[derive(Debug)]
pub struct Test {
    pub lineup: Lineup,
    pub guard: RebuildGuard,
    /// One for each version of the lineup.
    pub trials: Vec<Trial>,
    /// No game has been played on this seed or a later one.
    next_seed: Seed,
    stderr_budget: StderrBudget,
}

/// How far a test is to go.
#[derive(Clone, Copy, Debug)]
pub struct Length {
    /// It ends once it is as precise as this many seeds against every opponent would be.
    pub seeds: usize,
    /// Whether a version may stop as soon as its verdict is settled.
    pub may_stop_early: bool,
}

/// The games of one version.
#[derive(Debug)]
pub struct Trial {
    pub results: Results,
    pub standings: Standings,
    end: Option<End>,
}

/// Why a version plays no more.
#[derive(Clone, Copy, Debug)]
enum End {
    /// It has played as much as was asked for.
    Complete,
    /// Its gain is beyond doubt, even by this wider interval.
    Clear(Estimate),
    /// The other seeds would hardly make it clear.
    Futile,
}

impl Test {
    /// A test of `versions` against `baseline`, which is also the first of their opponents.
    pub fn new(
        baseline: PlayerSpec,
        versions: Vec<PlayerSpec>,
        field: &[PlayerSpec],
        rules: Rules,
        first_seed: Seed,
        progress: &Progress,
    ) -> Result<Self> {
        let opponents = with_itself(&baseline, field);
        let lineup =
            Lineup { versions, baseline: Some(baseline), opponents, rules, is_thinned: true };
        let guard = RebuildGuard::new(lineup.players(), progress);
        ensure_different(&lineup, &guard)?;
        Ok(Self::of(lineup, guard, first_seed))
    }

    /// A test of any lineup, whose players `guard` knows.
    pub fn of(lineup: Lineup, guard: RebuildGuard, first_seed: Seed) -> Self {
        let mut trials = Vec::new();
        for version in 0..lineup.versions.len() {
            let series = lineup.series(version);
            let builds = guard.builds(series.players());
            trials.push(Trial::of(Results::new(Header { series, sprt: None, builds })));
        }
        Self {
            lineup,
            guard,
            trials,
            next_seed: first_seed,
            stderr_budget: StderrBudget::default(),
        }
    }

    /// A test that goes on from the stored games of each of its versions.
    pub fn resumed(lineup: Lineup, guard: RebuildGuard, games: Vec<Results>) -> Self {
        let last_seed = games.iter().filter_map(|results| results.rounds.keys().last()).max();
        // A tuning has trained on the seeds below 1.
        let next_seed = last_seed.map_or(1, |seed| seed.wrapping_add(1).max(1));
        let trials = games.into_iter().map(Trial::of).collect();
        Self { trials, ..Self::of(lineup, guard, next_seed) }
    }

    /// The length that plays `seeds` more, to the end.
    pub fn extended_by(&self, seeds: usize) -> Length {
        Length { seeds: self.effective_seeds() + seeds, may_stop_early: false }
    }

    /// The most seeds against every opponent that any version's games are worth.
    fn effective_seeds(&self) -> usize {
        self.trials.iter().map(Trial::effective_seeds).max().unwrap_or(0)
    }

    /// Plays until every version has ended, showing `watch` the test after each seed.
    ///
    /// If it fails or is cancelled, the games so far stay.
    pub fn play(
        &mut self,
        length: Length,
        workers: &Workers,
        mut watch: impl FnMut(&Self),
    ) -> Result<()> {
        for trial in &mut self.trials {
            trial.end = (trial.effective_seeds() >= length.seeds).then_some(End::Complete);
        }
        while self.trials.iter().any(Trial::is_open) {
            self.play_batch(length, workers, &mut watch)?;
        }
        Ok(())
    }

    fn play_batch(
        &mut self,
        length: Length,
        workers: &Workers,
        watch: &mut impl FnMut(&Self),
    ) -> Result<()> {
        let open: Vec<usize> =
            (0..self.trials.len()).filter(|&index| self.trials[index].is_open()).collect();
        let versions = open.iter().map(|&index| self.lineup.versions[index].clone()).collect();
        let lineup = Lineup { versions, ..self.lineup.clone() };
        let schedule = self.schedule();
        let first = self.next_seed;
        let fixtures = (0..BATCH_SEEDS).map(|offset| schedule.fixture(first.wrapping_add(offset)));
        workers.play(&lineup, &self.guard.clone(), fixtures, |rounds| {
            self.next_seed = self.next_seed.wrapping_add(1);
            for (&index, round) in open.iter().zip(rounds) {
                if self.trials[index].is_open() {
                    let kept = round.iter().map(|game| self.stderr_budget.admit(game)).collect();
                    self.trials[index].add(kept, length);
                }
            }
            watch(self);
            if self.trials.iter().any(Trial::is_open) {
                return Ok(ControlFlow::Continue(()));
            }
            Ok(ControlFlow::Break(()))
        })
    }

    /// The share of the games that has been played, if no version stops early.
    pub fn share_done(&self, length: Length) -> f32 {
        let open = self.trials.iter().filter(|trial| trial.is_open());
        let seeds = open.map(Trial::effective_seeds).min().unwrap_or(length.seeds);
        seeds as f32 / length.seeds.max(1) as f32
    }

    fn schedule(&self) -> Schedule {
        let opponents = self.lineup.opponents.len();
        if !self.lineup.is_thinned || self.effective_seeds() == 0 {
            return Schedule::full(opponents);
        }
        let open = self.trials.iter().filter(|trial| trial.is_open());
        Schedule::after(opponents, open.map(|trial| &trial.standings))
    }
}

impl Trial {
    pub fn of(results: Results) -> Self {
        Self { standings: results.standings(), results, end: None }
    }

    /// The version's score less the baseline's, in percentage points.
    pub fn gain(&self) -> Estimate {
        match self.end {
            Some(End::Clear(gain)) => gain,
            _ => self.standings.gain(),
        }
    }

    pub fn is_open(&self) -> bool {
        self.end.is_none()
    }

    /// The verdict in plain words, with any forfeits that could explain it.
    pub fn conclusion(&self) -> String {
        let Header { series, sprt, .. } = &self.results.header;
        if series.baseline.is_none() {
            return conclusion(series, *sprt, &self.standings);
        }
        let conclusion = gain_conclusion(series, &self.standings, self.gain());
        let reason = match self.end {
            _ if self.standings.parted_games == 0 => "",
            Some(End::Futile) => " The test stopped once more seeds were unlikely to show one.",
            Some(End::Clear(_)) => {
                " The test stopped as soon as that was clear, so the size is rough."
            }
            None if series.is_thinned => " The test did not run to its end.",
            Some(End::Complete) | None => "",
        };
        conclusion + reason
    }

    fn effective_seeds(&self) -> usize {
        self.standings.gains.effective_seeds() as usize
    }

    fn add(&mut self, round: Round, length: Length) {
        self.standings.add_round(&round);
        self.results.rounds.insert(round[0].seed, round);
        let seeds = self.effective_seeds();
        let gain = self.standings.gain();
        if seeds >= length.seeds {
            self.end = Some(End::Complete);
        } else if length.may_stop_early {
            self.end = clear_difference(gain, seeds).map(End::Clear);
            if self.end.is_none() && is_futile(gain, seeds, length.seeds) {
                self.end = Some(End::Futile);
            }
        }
    }
}

/// `player`, and then the others of `field`.
pub fn with_itself(player: &PlayerSpec, field: &[PlayerSpec]) -> Vec<PlayerSpec> {
    let others = field.iter().filter(|other| !other.plays_like(player));
    std::iter::once(player).chain(others).cloned().collect()
}

/// Fails if a version is the baseline, whose comparison with itself would only measure chance.
pub fn ensure_different(lineup: &Lineup, guard: &RebuildGuard) -> Result<()> {
    let Some(baseline) = &lineup.baseline else { return Ok(()) };
    let Some(twin) = lineup.versions.iter().find(|version| guard.are_same(version, baseline))
    else {
        return Ok(());
    };
    let advice = match twin.command() {
        Some(_) => ". If you have edited the bot, name its files in PACSCOPE_FILES",
        None => "",
    };
    bail!(
        "there is nothing to compare: {} and the baseline are one build with the same \
         weights{advice}",
        twin.label()
    )
}
