//! One player against a list of opponents, on each seed from both sides.

use std::time::Duration;

use anyhow::{ensure, Context, Result};
use serde::{Deserialize, Serialize};

use super::game_result::{GameResult, SideResult};
use crate::arena::match_runner::{Agent, Conditions, MatchRunner};
use crate::arena::players::assisted::AssistedAgent;
use crate::arena::players::player_spec::PlayerSpec;
use crate::bot::io::debug_log::Detail;
use crate::game::league::League;
use crate::game::observation::Observation;
use crate::game::pac::PerPlayer;
use crate::game::random::Seed;
use crate::replay::match_file::{Match, Reply};
use crate::support::progress::Progress;

/// Who plays whom, and by which rules.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Series {
    pub player: PlayerSpec,
    /// Another version of the player, which plays each of its games too.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub baseline: Option<PlayerSpec>,
    pub opponents: Vec<PlayerSpec>,
    #[serde(flatten)]
    pub rules: Rules,
    /// Whether games that say little are left out: the baseline's against itself, of which it takes
    /// half however they go, and most of those against an opponent that is far stronger or weaker.
    #[serde(rename = "thinned", default, skip_serializing_if = "std::ops::Not::not")]
    pub is_thinned: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Rules {
    pub league: League,
    /// A longer limit than the official one for a program's answers.
    pub turn_ms: Option<u64>,
}

/// The games of one seed: for each opponent in turn, one from each side.
pub type Round = Vec<GameResult>;

impl Rules {
    /// The game of `seed` before its first turn, with players that have no names.
    pub fn runner(self, seed: Seed, detail: Detail, progress: &Progress) -> MatchRunner {
        let conditions = Conditions {
            league: self.league,
            detail,
            turn_time: self.turn_ms.map(Duration::from_millis),
            progress: progress.clone(),
        };
        MatchRunner::new(seed, PerPlayer::default(), conditions)
    }
}

impl Series {
    pub fn players(&self) -> impl Iterator<Item = &PlayerSpec> {
        std::iter::once(&self.player).chain(&self.opponents).chain(&self.baseline)
    }

    pub fn games_per_seed(&self) -> usize {
        2 * self.opponents.len()
    }

    pub fn opponent_name(&self, game: &GameResult) -> String {
        self.opponents.get(game.opponent).map(PlayerSpec::name).unwrap_or_default()
    }

    /// Plays a finished game again, with debug records. Programs are not run: what they wrote is
    /// repeated.
    pub fn rebuild(&self, game: &GameResult, progress: &Progress) -> Result<Match> {
        self.rebuild_as(&self.player, game, progress)
    }

    /// The same for the game that the baseline played in the place of `game`.
    pub fn rebuild_baseline(&self, game: &GameResult, progress: &Progress) -> Result<Match> {
        let baseline = self.baseline.as_ref().context("this run has no baseline")?;
        let game = game.baseline.as_deref().context("the baseline did not play against itself")?;
        self.rebuild_as(baseline, game, progress)
    }

    fn rebuild_as(
        &self,
        player: &PlayerSpec,
        game: &GameResult,
        progress: &Progress,
    ) -> Result<Match> {
        let GameResult { side, ours, theirs, .. } = game;
        let opponent =
            self.opponents.get(game.opponent).context("the game's opponent is unknown")?;
        let mut runner = self.rules.runner(game.seed, Detail::Compact, progress);
        runner.record.names = PerPlayer::by_side(*side, player.name(), opponent.name());
        let mut us = repeater(player, ours, &runner)?;
        let mut them = repeater(opponent, theirs, &runner)?;
        runner.play_out(PerPlayer::by_side(*side, &mut *us, &mut *them), |_| {})?;
        ensure!(
            runner.game.board().scores == PerPlayer::by_side(*side, ours.score, theirs.score),
            "played again, the game does not end {} : {} as it did; its line is damaged, or \
             another version of the engine played it",
            ours.score,
            theirs.score
        );
        for reply in runner.record.turns.iter_mut().flat_map(|replies| &mut replies.0) {
            forget_timing(reply);
        }
        Ok(runner.record)
    }
}

/// An agent that plays one side of a finished game as `player` did.
fn repeater(
    player: &PlayerSpec,
    side_result: &SideResult,
    runner: &MatchRunner,
) -> Result<Box<dyn Agent>> {
    if player.is_repeatable() {
        return player.start(runner);
    }
    if let PlayerSpec::Assisted { player, assistance } = player {
        // The stored answers have the assistant's commands already. This puts its routes in the
        // log.
        let stored = repeater(player, side_result, runner)?;
        return Ok(Box::new(AssistedAgent::new(stored, assistance, runner)));
    }
    Ok(Box::new(StoredReplies { side_result: side_result.clone(), turns_played: 0 }))
}

/// How long our engine took just now says nothing about the game as it was played.
fn forget_timing(reply: &mut Reply) {
    if reply.ms.take().is_none() {
        return;
    }
    if let Some((record, _)) = reply.stderr.rsplit_once(",\"ms\":") {
        reply.stderr = format!("{record}}}\n");
    }
}

/// Stands in for a program by repeating what it wrote.
struct StoredReplies {
    side_result: SideResult,
    turns_played: usize,
}

impl Agent for StoredReplies {
    fn reply(&mut self, _: &Observation) -> Result<Reply> {
        let SideResult { answers, stderr, .. } = &self.side_result;
        let answer = answers.as_ref().and_then(|answers| answers.get(self.turns_played)).cloned();
        let stderr = stderr.as_ref().and_then(|stderr| stderr.get(self.turns_played)).cloned();
        self.turns_played += 1;
        let failure = if answer.is_none() { self.side_result.failure() } else { None };
        Ok(Reply { answer, failure, stderr: stderr.unwrap_or_default(), ms: None })
    }
}
