//! Our own engine as a player, linked in rather than run as a process.

use std::time::Instant;

use anyhow::Result;

use crate::arena::match_runner::Agent;
use crate::arena::players::builds::engine_build;
use crate::bot::forced_move::ForcedMove;
use crate::bot::io::debug_log::{Detail, TurnLog};
use crate::bot::plan::team::{plan, quick_plan};
use crate::bot::Bot;
use crate::game::command::answer_line;
use crate::game::observation::Observation;
use crate::replay::match_file::Reply;
use crate::replay::position_edit::PositionEdit;

pub struct EngineAgent {
    bot: Bot,
    detail: Detail,
    /// Overrides one pac's commands. The log still shows what the engine planned.
    pub forced: Option<ForcedMove>,
    /// Edits to make in its memory, once it has the next turn's input.
    pub edits: Vec<PositionEdit>,
    /// Records to write before the next turn's own.
    pub preamble: String,
}

impl EngineAgent {
    pub fn new(bot: Bot, detail: Detail) -> Self {
        Self { bot, detail, forced: None, edits: Vec::new(), preamble: String::new() }
    }
}

impl Agent for EngineAgent {
    fn reply(&mut self, observation: &Observation) -> Result<Reply> {
        let turn = self.bot.memory.next_turn();
        let started = Instant::now();
        self.bot.observe(observation);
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
        Ok(Reply { stderr, ms: Some(millis), ..Reply::saying(answer) })
    }
}
