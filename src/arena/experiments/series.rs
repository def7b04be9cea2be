//! One player against a list of opponents, on each seed from both sides.

use std::time::Duration;

use anyhow::{ensure, Context, Result};
use serde::{Deserialize, Serialize};

use super::game_result::{GameResult, SideResult};
use crate::analysis::incidents::standing::FreezeCounter;
use crate::arena::match_runner::{Agent, Conditions, MatchRunner, SharedTables};
use crate::arena::players::player_spec::PlayerSpec;
use crate::bot::io::debug_log::Detail;
use crate::game::command::Orders;
use crate::game::league::League;
use crate::game::observation::Observation;
use crate::game::pac::{PerPlayer, Player};
use crate::game::random::Seed;
use crate::game::turn::Turn;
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
    /// Leaves out the baseline's games against itself, since it takes half of their points however
    /// they go.
    #[serde(skip)]
    pub defers_self_play: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Rules {
    pub league: League,
    /// A longer limit than the official one for a program's answers.
    pub turn_ms: Option<u64>,
}

/// The games of one seed: for each opponent in turn, one from each side.
pub type Round = Vec<GameResult>;

/// The part of a round that one thread takes on.
pub(super) struct Task {
    seed: Seed,
    opponent: usize,
    sides: &'static [Player],
    tables: SharedTables,
}

/// A game that has just been played, with all that might be kept of it.
#[derive(Clone)]
struct PlayedGame {
    sides: PerPlayer<SideResult>,
    orders: Vec<PerPlayer<Orders>>,
}

impl Series {
    pub fn new(player: PlayerSpec, opponents: Vec<PlayerSpec>, rules: Rules) -> Self {
        Self { player, baseline: None, opponents, rules, defers_self_play: false }
    }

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
        let played = self.baseline.as_ref().zip(game.baseline.as_deref());
        let (baseline, game) = played.context("this run has no baseline")?;
        self.rebuild_as(baseline, game, progress)
    }

    pub(super) fn tasks(&self, seed: Seed) -> impl Iterator<Item = Task> {
        let (sides, tables) =
            (if self.baseline.is_some() { 2 } else { 1 }, SharedTables::default());
        let parts = move |opponent| Player::BOTH.chunks(sides).map(move |sides| (opponent, sides));
        let task = move |(opponent, sides)| Task { seed, opponent, sides, tables: tables.clone() };
        (0..self.opponents.len()).flat_map(parts).map(task)
    }

    pub(super) fn play(&self, task: Task, progress: &Progress) -> Result<Vec<GameResult>> {
        let Task { seed, opponent, sides, tables } = task;
        let rival = &self.opponents[opponent];
        let play = |player, side| {
            let players = PerPlayer::by_side(side, player, rival);
            PlayedGame::play(
                self.runner(seed, players, Detail::Off, progress).sharing(&tables),
                players,
            )
        };
        let baseline = self
            .baseline
            .as_ref()
            .filter(|baseline| !(self.defers_self_play && baseline.plays_like(rival)));
        let mut self_play: Option<PlayedGame> = None;
        let mut games = Vec::new();
        for &side in sides {
            let played = play(&self.player, side)?;
            let mut game = played.result(seed, opponent, side);
            if let Some(baseline) = baseline {
                // Against itself, the baseline's two games are one, seen from both sides.
                let control = self_play.take().map_or_else(|| play(baseline, side), Ok)?;
                game.baseline = Some(Box::new(control.result(seed, opponent, side)));
                game.parts_on = played.first_difference(&control);
                self_play = baseline.plays_like(rival).then_some(control);
            }
            game.drop_needless_stderr();
            games.push(game);
        }
        Ok(games)
    }

    /// One seed's `pair` of games against one opponent, with the baseline's game if that was
    /// deferred.
    pub(super) fn with_baseline(
        &self,
        pair: &[GameResult],
        progress: &Progress,
    ) -> Result<Vec<GameResult>> {
        let mut pair = pair.to_vec();
        if let Some(baseline) = self.baseline.as_ref().filter(|_| pair[0].baseline.is_none()) {
            let players = PerPlayer([baseline; 2]);
            let self_play = PlayedGame::play(
                self.runner(pair[0].seed, players, Detail::Off, progress),
                players,
            )?;
            for game in &mut pair {
                game.baseline =
                    Some(Box::new(self_play.result(game.seed, game.opponent, game.side)));
            }
        }
        Ok(pair)
    }

    fn rebuild_as(
        &self,
        player: &PlayerSpec,
        game: &GameResult,
        progress: &Progress,
    ) -> Result<Match> {
        let GameResult { seed, opponent, side, ours, theirs, .. } = game;
        let opponent = self.opponents.get(*opponent).context("the game's opponent is unknown")?;
        let mut runner = self.runner(
            *seed,
            PerPlayer::by_side(*side, player, opponent),
            Detail::Compact,
            progress,
        );
        let agent = |player: &PlayerSpec, side_result: &SideResult| match player {
            PlayerSpec::Engine { .. } => player.start(&runner),
            PlayerSpec::Program { .. } => {
                Ok(Box::new(StoredReplies { side_result: side_result.clone(), turns_played: 0 })
                    as _)
            }
        };
        let [mut us, mut them] = [agent(player, ours)?, agent(opponent, theirs)?];
        runner.play_out(PerPlayer::by_side(*side, &mut *us, &mut *them), |_| {})?;
        ensure!(
            runner.game.board().scores == PerPlayer::by_side(*side, ours.score, theirs.score),
            "played again, the game does not end {} : {} as it did; its line is damaged, or another version \
             of the engine played it",
            ours.score,
            theirs.score
        );
        runner
            .record
            .turns
            .iter_mut()
            .flat_map(|replies| &mut replies.0)
            .filter(|reply| reply.ms.is_some())
            .for_each(forget_timing);
        Ok(runner.record)
    }

    fn runner(
        &self,
        seed: Seed,
        players: PerPlayer<&PlayerSpec>,
        detail: Detail,
        progress: &Progress,
    ) -> MatchRunner {
        let Rules { league, turn_ms } = self.rules;
        let turn_time = turn_ms.map(Duration::from_millis);
        let conditions = Conditions { league, detail, turn_time, progress: progress.clone() };
        MatchRunner::new(seed, PerPlayer(players.0.map(PlayerSpec::name)), conditions)
    }
}

impl PlayedGame {
    fn play(mut runner: MatchRunner, players: PerPlayer<&PlayerSpec>) -> Result<Self> {
        let [mut red, mut blue] =
            [players[Player::Red].start(&runner)?, players[Player::Blue].start(&runner)?];
        let (mut counter, mut orders) = (FreezeCounter::default(), Vec::new());
        runner.play_out(PerPlayer([&mut *red, &mut *blue]), |report| {
            counter.watch(report);
            orders.push(PerPlayer::from_fn(|player| report.answers[player].orders));
        })?;
        let sides = PerPlayer::from_fn(|side| {
            SideResult::of(&runner, side, players[side], counter.freezes(side, &runner.game))
        });
        Ok(Self { sides, orders })
    }

    fn result(&self, seed: Seed, opponent: usize, side: Player) -> GameResult {
        let (ours, theirs) = (self.sides[side].clone(), self.sides[side.opponent()].clone());
        GameResult {
            seed,
            opponent,
            side,
            turns: self.orders.len(),
            ours,
            theirs,
            baseline: None,
            parts_on: None,
        }
    }

    fn first_difference(&self, other: &Self) -> Option<Turn> {
        let differs =
            self.orders.iter().zip(&other.orders).position(|(ours, theirs)| ours != theirs);
        // With the same commands, only a forfeit ends one game before the other.
        let forfeit = (self.orders.len() != other.orders.len())
            .then(|| self.orders.len().min(other.orders.len()) - 1);
        differs.or(forfeit).map(Turn::from_index)
    }
}

/// How long our engine took just now says nothing about the game as it was played.
fn forget_timing(reply: &mut Reply) {
    reply.ms = None;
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
