//! Plays the games of a diagnosis, in batches. After each, parts whose rank is clear drop out.

use std::ops::{ControlFlow, RangeInclusive};
use std::sync::Arc;

use anyhow::{ensure, Context, Result};

use super::opponents::plain_series;
use super::report::{Profiles, Report};
use super::trial::Trial;
use crate::analysis::belief_score::BeliefScore;
use crate::arena::experiments::game_result::{GameResult, SideResult};
use crate::arena::experiments::lineup::Lineup;
use crate::arena::experiments::played_game::PlayedGame;
use crate::arena::experiments::schedule::Schedule;
use crate::arena::experiments::series::{Round, Rules, Series};
use crate::arena::experiments::standings::Standings;
use crate::arena::experiments::workers::Workers;
use crate::arena::match_runner::SharedTables;
use crate::arena::players::assisted::Assistance;
use crate::arena::players::builds::RebuildGuard;
use crate::arena::players::part::Part;
use crate::arena::players::player_spec::PlayerSpec;
use crate::bot::io::debug_log::Detail;
use crate::bot::weights::presets::Preset;
use crate::game::pac::{PerPlayer, Player};
use crate::game::random::Seed;
use crate::replay::match_file::Match;
use crate::support::progress::Progress;
use crate::support::thread_pool::run_in_order;

/// The most games that a part gets by default, against all opponents together.
const DEFAULT_GAMES: usize = 600;
/// No part drops out before it has so many games. After that, it may after each batch.
const FIRST_BATCH_GAMES: usize = 120;
const BATCH_GAMES: usize = 60;
/// A part whose interval is narrower than this, in percentage points, is known well enough.
const NARROW_INTERVAL: f64 = 6.0;
/// The bot's belief is scored, and its stderr kept, in its first games only.
const GAMES_WITH_STDERR: usize = 40;

#[derive(Clone, Debug)]
pub struct Diagnosis {
    pub player: PlayerSpec,
    pub opponents: Vec<PlayerSpec>,
    pub rules: Rules,
    /// A part that stays close to another plays them all.
    pub seeds: RangeInclusive<Seed>,
}

/// One seed, opponent and side.
struct Task {
    seed: Seed,
    opponent: usize,
    side: Player,
    keeps_stderr: bool,
}

/// What the bot and every trial made of one task.
struct Played {
    own: GameResult,
    own_record: Match,
    champion_record: Match,
    belief: Option<BeliefScore>,
    /// One for each series that was asked for, and `champion`'s first.
    trials: Vec<GameResult>,
}

impl Diagnosis {
    /// The seeds for the usual number of games against so many `opponents`.
    pub fn default_seeds(opponents: usize) -> RangeInclusive<Seed> {
        1..=DEFAULT_GAMES.div_ceil(2 * opponents.max(1)) as Seed
    }

    /// A report with no games.
    pub fn begin(&self, progress: &Progress) -> Result<Report> {
        ensure!(!self.opponents.is_empty(), "there is no opponent to play");
        let champion = Preset::named("champion").context("there is no champion")?;
        let own = plain_series(&self.player, &self.opponents, self.rules);
        let compared = Series { baseline: Some(self.player.clone()), ..own.clone() };
        let parts = Part::ALL.map(|part| {
            let name = champion.name.to_owned();
            let assistance = Assistance { part, name, weights: Box::new(champion.weights()) };
            let player = PlayerSpec::Assisted { player: Box::new(self.player.clone()), assistance };
            Trial::new(Some(part), Series { player, ..compared.clone() })
        });
        let player = PlayerSpec::engine(champion.name, champion.weights());
        Ok(Report {
            guard: RebuildGuard::new(own.players(), progress),
            standings: Standings::new(&own),
            series: Arc::new(own),
            games: Vec::new(),
            parts: parts.into(),
            all_parts: Trial::new(None, Series { player, ..compared }),
            profiles: Profiles::default(),
            belief: None,
        })
    }

    /// Adds games to `report` until every part's rank is clear or the seeds run out, and shows it
    /// to `watch` after each seed. If it fails or is cancelled, the report has the seeds that were
    /// finished.
    pub fn run(
        &self,
        report: &mut Report,
        workers: &Workers,
        mut watch: impl FnMut(&Report),
    ) -> Result<()> {
        let guard = report.guard.clone();
        // This fails with the cause if a program never answers.
        let schedule = Schedule::full(self.opponents.len());
        let first = self.seeds.clone().take(3).map(|seed| schedule.fixture(seed));
        workers.play(&Lineup::of(&report.series), &guard, first, |_| Ok(ControlFlow::Break(())))?;

        let games_per_seed = report.series.games_per_seed();
        let planned = self.seeds.size_hint().0.saturating_mul(games_per_seed);
        let mut seeds = self.seeds.clone();
        let mut open = Part::ALL.to_vec();
        while !open.is_empty() && !seeds.is_empty() {
            let games = if report.games.is_empty() { FIRST_BATCH_GAMES } else { BATCH_GAMES };
            let batch: Vec<Seed> = seeds.by_ref().take(games.div_ceil(games_per_seed)).collect();
            let played = play_batch(report, &open, &batch, workers, |report| {
                workers.progress.set(report.games.len(), planned);
                watch(report);
            });
            // A half-written program fails to start, and the rebuild is the cause to report.
            guard.check()?;
            played?;
            open.retain(|&part| is_still_close(&report.parts, part));
        }
        Ok(())
    }
}

/// Whether more games could change the place of `part` among the others.
fn is_still_close(trials: &[Trial], part: Part) -> bool {
    let (own, others): (Vec<&Trial>, Vec<&Trial>) =
        trials.iter().partition(|trial| trial.part == Some(part));
    let Some(gain) = own.first().and_then(|trial| trial.gain()) else { return false };
    let mut others = others.into_iter().filter_map(Trial::gain);
    let overlaps = others.any(|other| other.low < gain.high && gain.low < other.high);
    overlaps && gain.high - gain.low > NARROW_INTERVAL
}

fn play_batch(
    report: &mut Report,
    open: &[Part],
    seeds: &[Seed],
    workers: &Workers,
    mut after_seed: impl FnMut(&Report),
) -> Result<()> {
    let own = report.series.clone();
    let mut trials = vec![report.all_parts.series.clone()];
    for &part in open {
        let trial = report.parts.iter().find(|trial| trial.part == Some(part));
        trials.extend(trial.map(|trial| trial.series.clone()));
    }
    let mut tasks = Vec::new();
    for &seed in seeds {
        for opponent in 0..own.opponents.len() {
            for side in Player::BOTH {
                let keeps_stderr = report.games.len() + tasks.len() < GAMES_WITH_STDERR;
                tasks.push(Task { seed, opponent, side, keeps_stderr });
            }
        }
    }
    let mut round = Vec::new();
    let work = |task| play_task(&own, &trials, &task, &workers.progress);
    run_in_order(workers.jobs, tasks.into_iter(), work, |played| {
        round.push(played);
        if round.len() == own.games_per_seed() {
            report.guard.check()?;
            add_seed(report, open, std::mem::take(&mut round));
            after_seed(report);
        }
        Ok(ControlFlow::Continue(()))
    })
}

fn play_task(
    own: &Series,
    trials: &[Arc<Series>],
    task: &Task,
    progress: &Progress,
) -> Result<Played> {
    let Task { seed, opponent, side, keeps_stderr } = *task;
    let start = own.rules.runner(seed, Detail::Off, progress).sharing(&SharedTables::default());
    let players = |player| PerPlayer::by_side(side, player, &own.opponents[opponent]);
    let (baseline, own_record) = PlayedGame::record(start.clone(), players(&own.player))?;
    let mut result = baseline.result(seed, opponent, side);
    let mut games = Vec::new();
    let mut records = Vec::new();
    for series in trials {
        let (played, record) = PlayedGame::record(start.clone(), players(&series.player))?;
        games.push(GameResult {
            baseline: Some(Box::new(result.clone())),
            parts_on: played.first_difference(&baseline),
            ..played.result(seed, opponent, side)
        });
        records.push(record);
    }
    let mut belief = None;
    if keeps_stderr && result.ours.stderr.is_some() {
        belief = BeliefScore::of(&own_record.clone().rebuild()?, side);
    }
    if !keeps_stderr && !result.ours.has_forfeited() {
        result.ours.stderr = None;
    }
    result.theirs.stderr = None;
    let champion_record = records.swap_remove(0);
    Ok(Played { own: result, own_record, champion_record, belief, trials: games })
}

fn add_seed(report: &mut Report, open: &[Part], round: Vec<Played>) {
    let mut own_round = Round::new();
    let mut trial_rounds = vec![Round::new(); 1 + open.len()];
    for played in round {
        add_profiles(&mut report.profiles, &played);
        if let Some(score) = played.belief {
            let number = report.games.len() + own_round.len() + 1;
            report.belief.get_or_insert_default().add_game(number, score);
        }
        own_round.push(played.own);
        for (trial_round, game) in trial_rounds.iter_mut().zip(played.trials) {
            trial_round.push(game);
        }
    }
    report.standings.add_round(&own_round);
    report.games.extend(own_round);
    report.all_parts.add_round(trial_rounds.remove(0));
    for (&part, trial_round) in open.iter().zip(trial_rounds) {
        if let Some(trial) = report.parts.iter_mut().find(|trial| trial.part == Some(part)) {
            trial.add_round(trial_round);
        }
    }
    report.rank_parts();
}

fn add_profiles(profiles: &mut Profiles, played: &Played) {
    let sides = [&played.own.ours, &played.own.theirs, &played.trials[0].theirs];
    if sides.into_iter().any(SideResult::has_forfeited) {
        return;
    }
    let side = played.own.side;
    profiles.bot.add_game(&played.own_record, side);
    profiles.opponent.add_game(&played.own_record, side.opponent());
    profiles.champion.add_game(&played.champion_record, side);
}
