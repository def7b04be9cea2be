//! Our own engine as a player, linked in rather than run as a process.

use std::time::Instant;

use anyhow::Result;

use crate::arena::match_runner::Agent;
use crate::arena::players::engine_source::engine_build;
use crate::bot::forced_move::ForcedMove;
use crate::bot::io::debug_log::{Detail, TurnLog};
use crate::bot::plan::team::{plan, quick_plan};
use crate::bot::Bot;
use crate::game::command::answer_line;
use crate::game::observation::Observation;
use crate::game::turn::Turn;
use crate::replay::match_file::Reply;
use crate::replay::position_edit::PositionEdit;

#[derive(Clone)]
pub struct EngineAgent {
    bot: Bot,
    detail: Detail,
    /// The turn whose input is due.
    pub turn: Turn,
    /// Overrides one pac's commands. The log still shows what the engine planned.
    pub forced: Option<ForcedMove>,
    /// Edits to make in its memory, once it has the next turn's input.
    pub edits: Vec<PositionEdit>,
    /// Records to write before the next turn's own.
    pub preamble: String,
}

impl EngineAgent {
    pub fn new(bot: Bot, detail: Detail) -> Self {
        let turn = bot.memory.next_turn();
        Self { bot, detail, turn, forced: None, edits: Vec::new(), preamble: String::new() }
    }

    pub fn play(&mut self, observation: &Observation) -> Reply {
        let started = Instant::now();
        let Bot { weights, memory, sent } = &mut self.bot;
        memory.observe(self.turn, observation, sent, weights);
        self.answer(observation, started)
    }

    /// Plays a turn that `leader` has just played, after the same history. If both would remember
    /// the same, it takes the leader's memory, which saves observing.
    pub fn play_beside(&mut self, leader: &Self, observation: &Observation) -> Reply {
        if !self.bot.weights.remembers_like(&leader.bot.weights) {
            return self.play(observation);
        }
        let started = Instant::now();
        self.bot.memory = leader.bot.memory.clone();
        self.answer(observation, started)
    }

    fn answer(&mut self, observation: &Observation, started: Instant) -> Reply {
        let turn = self.turn;
        self.turn = turn.next();
        for edit in self.edits.drain(..) {
            edit.apply(&mut self.bot.memory);
        }
        let plan = match self.detail {
            Detail::Full => plan(&self.bot.memory, &self.bot.weights),
            Detail::Compact | Detail::Off => quick_plan(&self.bot.memory, &self.bot.weights),
        };
        self.bot.sent = plan.orders();
        let millis = started.elapsed().as_micros() as f64 / 1e3;
        if let Some(forced) = &mut self.forced {
            forced.steer(&self.bot.memory.tables, observation, Some(&plan), &mut self.bot.sent);
        }
        let Bot { weights, memory, sent } = &self.bot;
        let log = TurnLog {
            engine: engine_build(),
            maze: &memory.tables.maze,
            weights,
            turn,
            observation,
            plan: &plan,
            millis,
        };
        let stderr = std::mem::take(&mut self.preamble) + &log.lines(self.detail);
        let answer = answer_line(memory.pacs.iter().map(|pac| pac.id), sent);
        Reply { stderr, ms: Some(millis), ..Reply::saying(answer) }
    }
}

impl Agent for EngineAgent {
    fn reply(&mut self, observation: &Observation) -> Result<Reply> {
        Ok(self.play(observation))
    }
}
