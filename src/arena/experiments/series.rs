//! One player against a list of opponents, on each seed from both sides.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::time::Duration;

use anyhow::{ensure, Context, Result};
use serde::{Deserialize, Serialize};

use super::game_result::{FreezeCounter, GameResult, SideResult};
use crate::arena::match_runner::{Agent, Conditions, MatchRunner};
use crate::arena::players::player_spec::PlayerSpec;
use crate::bot::io::debug_log::Detail;
use crate::game::league::League;
use crate::game::observation::Observation;
use crate::game::pac::{PerPlayer, Player};
use crate::game::random::Seed;
use crate::replay::match_file::{Match, Reply};
use crate::support::progress::Progress;
use crate::support::thread_pool::{core_count, run_in_order};

/// Who plays whom, and by which rules.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Series {
    pub player: PlayerSpec,
    pub opponents: Vec<PlayerSpec>,
    #[serde(flatten)]
    pub rules: Rules,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Rules {
    pub league: League,
    /// A longer limit than the official one for a program's answers.
    pub turn_ms: Option<u64>,
}

/// The games of one seed: for each opponent in turn, one from each side.
pub type Round = Vec<GameResult>;

/// The threads that play a run. Their number does not change its results.
#[derive(Clone, Debug)]
pub struct Workers {
    pub jobs: NonZeroUsize,
    /// Cancelling it ends the run with an error.
    pub progress: Progress,
}

impl Workers {
    /// All cores but one, which keeps a window smooth.
    pub fn in_background(progress: Progress) -> Self {
        Self { jobs: NonZeroUsize::new(core_count().get() - 1).unwrap_or(NonZeroUsize::MIN), progress }
    }

    /// Plays every one of `series` on each seed. `take` gets a round of each, seed by seed, until it breaks.
    pub fn play(
        &self,
        series: &[Series],
        seeds: impl Iterator<Item = Seed> + Send,
        mut take: impl FnMut(Vec<Round>) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        ensure!(series.iter().all(|series| !series.opponents.is_empty()), "there is no opponent to play");
        let games_per_seed: usize = series.iter().map(Series::games_per_seed).sum();
        let games = seeds.flat_map(|seed| {
            series
                .iter()
                .flat_map(move |series| series.pairings().map(move |pairing| (series, seed, pairing)))
        });
        let play =
            |(series, seed, (opponent, side))| Series::play(series, seed, opponent, side, &self.progress);
        let mut finished = Vec::new();
        run_in_order(self.jobs, games, play, |outcome| {
            finished.push(outcome);
            if finished.len() < games_per_seed {
                return Ok(ControlFlow::Continue(()));
            }
            take(series.iter().map(|series| finished.drain(..series.games_per_seed()).collect()).collect())
        })
    }
}

impl Series {
    pub fn games_per_seed(&self) -> usize {
        2 * self.opponents.len()
    }

    /// The opponent and our side in each game of a round.
    pub fn pairings(&self) -> impl Iterator<Item = (usize, Player)> {
        (0..self.opponents.len()).flat_map(|opponent| Player::BOTH.map(|side| (opponent, side)))
    }

    pub fn opponent_name(&self, outcome: &GameResult) -> String {
        self.opponents.get(outcome.opponent).map(PlayerSpec::name).unwrap_or_default()
    }

    /// Plays a finished game again, with debug records. Programs are not run: their stored answers are used.
    pub fn rebuild(&self, outcome: &GameResult, progress: &Progress) -> Result<Match> {
        let GameResult { seed, opponent, side, ours, theirs, .. } = outcome;
        let opponent = self.opponents.get(*opponent).context("the game's opponent is unknown")?;
        let mut runner = self.runner(*seed, opponent, *side, Detail::Compact, progress);
        let agent = |player_spec: &PlayerSpec, side_result: &SideResult| match player_spec {
            PlayerSpec::Engine { .. } => player_spec.start(&runner),
            PlayerSpec::Program { .. } => {
                Ok(Box::new(StoredAnswers { side_result: side_result.clone(), turns_played: 0 }) as _)
            }
        };
        let [mut us, mut them] = [agent(&self.player, ours)?, agent(opponent, theirs)?];
        runner.play_out(PerPlayer::by_side(*side, &mut *us, &mut *them), |_| {})?;
        ensure!(
            runner.game.board().scores == PerPlayer::by_side(*side, ours.score, theirs.score),
            "played again, the game does not end {} : {} as it did; another version of the engine played it",
            ours.score,
            theirs.score
        );
        Ok(runner.record)
    }

    fn play(&self, seed: Seed, opponent: usize, side: Player, progress: &Progress) -> Result<GameResult> {
        let rival = &self.opponents[opponent];
        let mut runner = self.runner(seed, rival, side, Detail::Off, progress);
        let [mut us, mut them] = [self.player.start(&runner)?, rival.start(&runner)?];
        let mut counter = FreezeCounter::default();
        runner.play_out(PerPlayer::by_side(side, &mut *us, &mut *them), |report| counter.watch(report))?;
        let side_result =
            |player, player_spec| SideResult::of(&runner, player, player_spec, counter.freezes[player]);
        let (ours, theirs) = (side_result(side, &self.player), side_result(side.opponent(), rival));
        Ok(GameResult { seed, opponent, side, turns: runner.game.turns_played(), ours, theirs })
    }

    fn runner(
        &self,
        seed: Seed,
        rival: &PlayerSpec,
        side: Player,
        detail: Detail,
        progress: &Progress,
    ) -> MatchRunner {
        let Rules { league, turn_ms } = self.rules;
        let conditions = Conditions {
            league,
            detail,
            turn_time: turn_ms.map(Duration::from_millis),
            progress: progress.clone(),
        };
        MatchRunner::new(seed, PerPlayer::by_side(side, self.player.name(), rival.name()), conditions)
    }
}

/// Stands in for a program by repeating what it said.
struct StoredAnswers {
    side_result: SideResult,
    turns_played: usize,
}

impl Agent for StoredAnswers {
    fn reply(&mut self, _: &Observation) -> Reply {
        let answer = self.side_result.answers.as_ref().and_then(|answers| answers.get(self.turns_played));
        self.turns_played += 1;
        answer.map_or_else(
            || Reply { reason: self.side_result.timeout.clone(), ..Reply::default() },
            Reply::saying,
        )
    }
}
