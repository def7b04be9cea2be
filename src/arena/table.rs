//! The one match loop. Single matches, branches and arena games all run through it.

use std::cell::OnceCell;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;

use crate::analysis::progress::Progress;
use crate::bot::atlas::Atlas;
use crate::bot::channel::Detail;
use crate::game::command::Orders;
use crate::game::league::League;
use crate::game::observation::Observation;
use crate::game::pac::PerPlayer;
use crate::game::random::Seed;
use crate::game::referee::{Game, TurnReport};
use crate::replay::match_file::{answers, Match, Reply};

/// A player during one match.
pub trait Seat {
    fn reply(&mut self, observation: &Observation) -> Reply;

    /// Catches up on a turn that is already played, on which its side gave `orders`.
    fn recall(&mut self, observation: &Observation, orders: &Orders);

    /// Fails if this player has turned out to be unable to play at all, which is not a lost game.
    fn check(&self) -> Result<()> {
        Ok(())
    }
}

/// The conditions of play.
#[derive(Clone, Debug, Default)]
pub struct Conditions {
    pub league: League,
    /// What built-in players write to their stderr.
    pub detail: Detail,
    /// A longer limit than the official one for each answer. Built-in players never time out.
    pub turn_time: Option<Duration>,
    /// Cancelling it ends the match with an error.
    pub progress: Progress,
}

/// A game and its record so far.
pub struct Table {
    pub game: Game,
    pub record: Match,
    pub conditions: Conditions,
    atlas: OnceCell<Arc<Atlas>>,
}

impl Table {
    pub fn new(seed: Seed, names: PerPlayer<String>, conditions: Conditions) -> Self {
        let record = Match { seed, league: conditions.league, names, fork: None, turns: Vec::new() };
        Self { game: Game::new(seed, conditions.league), record, conditions, atlas: OnceCell::new() }
    }

    /// The maze's tables, which built-in players share.
    pub fn atlas(&self) -> Arc<Atlas> {
        self.atlas.get_or_init(|| Arc::new(Atlas::new(self.game.maze().clone()))).clone()
    }

    /// Plays and records one turn.
    pub fn play_turn(&mut self, replies: PerPlayer<Reply>) -> TurnReport {
        let report = self.game.play_turn(answers(&replies));
        self.record.turns.push(replies);
        report
    }

    /// Plays until the game is over, showing each turn's report to `watch`.
    pub fn play_out(
        &mut self,
        mut seats: PerPlayer<&mut dyn Seat>,
        mut watch: impl FnMut(&TurnReport),
    ) -> Result<()> {
        while !self.game.is_over() {
            let replies = PerPlayer::from_fn(|player| seats[player].reply(&self.game.observe(player)));
            self.conditions.progress.check()?;
            seats.0.iter().try_for_each(|seat| seat.check())?;
            watch(&self.play_turn(replies));
        }
        Ok(())
    }
}
