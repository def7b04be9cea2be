//! The one match loop. Single matches, branches and arena games all run through it.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use anyhow::Result;

use crate::bot::geometry::maze_tables::MazeTables;
use crate::bot::io::debug_log::Detail;
use crate::game::league::League;
use crate::game::observation::Observation;
use crate::game::pac::{PerPlayer, Player};
use crate::game::random::Seed;
use crate::game::referee::{Game, TurnReport};
use crate::replay::match_file::{answers, Match, Reply, Start};
use crate::support::progress::Progress;

/// A player during one match.
pub trait Agent {
    /// Fails only if this player turns out to be unable to play at all, which is not a lost game.
    fn reply(&mut self, observation: &Observation) -> Result<Reply>;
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

/// The tables of one maze, which are made when a built-in player first needs them.
pub type SharedTables = Arc<OnceLock<Arc<MazeTables>>>;

/// A game and its record so far.
#[derive(Clone)]
pub struct MatchRunner {
    pub game: Game,
    pub record: Match,
    pub conditions: Conditions,
    tables: SharedTables,
}

impl MatchRunner {
    pub fn new(seed: Seed, names: PerPlayer<String>, conditions: Conditions) -> Self {
        let record = Match::new(Start::Seed(seed), conditions.league, names);
        Self { game: record.new_game(), record, conditions, tables: SharedTables::default() }
    }

    /// Goes on from `game`, which the turns in `record` have led to.
    pub fn resume(game: Game, record: Match, conditions: Conditions) -> Self {
        Self { game, record, conditions, tables: SharedTables::default() }
    }

    /// Saves making the tables again. Every runner that is given them must have the same maze.
    pub fn sharing(self, tables: &SharedTables) -> Self {
        Self { tables: tables.clone(), ..self }
    }

    /// The maze's tables, which built-in players share.
    pub fn tables(&self) -> Arc<MazeTables> {
        self.tables.get_or_init(|| Arc::new(MazeTables::new(self.game.maze().clone()))).clone()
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
        mut agents: PerPlayer<&mut dyn Agent>,
        mut watch: impl FnMut(&TurnReport),
    ) -> Result<()> {
        while !self.game.is_over() {
            let red = agents[Player::Red].reply(&self.game.observe(Player::Red));
            let blue = agents[Player::Blue].reply(&self.game.observe(Player::Blue));
            // A cancelled program looks as if it had failed, so this comes first.
            self.conditions.progress.check()?;
            watch(&self.play_turn(PerPlayer([red?, blue?])));
        }
        Ok(())
    }
}
