//! Our own engine as a player, linked in rather than run as a process.

use std::time::Instant;

use super::table::{Seat, Table};
use crate::bot::channel::{Detail, TurnLog};
use crate::bot::params::Params;
use crate::bot::Bot;
use crate::game::command::{answer_line, Orders};
use crate::game::observation::Observation;
use crate::replay::match_file::{Forced, Reply};

pub struct EngineSeat {
    bot: Bot,
    detail: Detail,
    /// Overrides one pac's next command. The log still shows what the engine planned.
    pub forced: Option<Forced>,
    /// Records to write before the next turn's own.
    pub preamble: String,
}

impl EngineSeat {
    pub fn new(table: &Table, params: Params) -> Self {
        Self {
            bot: Bot::new(table.atlas(), params),
            detail: table.conditions.detail,
            forced: None,
            preamble: String::new(),
        }
    }
}

impl Seat for EngineSeat {
    fn reply(&mut self, observation: &Observation) -> Reply {
        let started = Instant::now();
        let plan = self.bot.play(observation);
        let millis = started.elapsed().as_micros() as f64 / 1e3;
        if let Some(Forced { pac, command }) = self.forced.take() {
            self.bot.sent[pac] = command;
        }
        let Bot { params, memory, sent } = &self.bot;
        let log =
            TurnLog { maze: &memory.atlas.maze, params, turn: memory.turn, observation, plan: &plan, millis };
        let stderr = std::mem::take(&mut self.preamble) + &log.lines(self.detail);
        Reply {
            stderr,
            ms: Some(millis),
            ..Reply::saying(answer_line(memory.pacs.iter().map(|pac| pac.id), sent))
        }
    }

    fn recall(&mut self, observation: &Observation, orders: &Orders) {
        self.bot.observe(observation);
        self.bot.sent = *orders;
    }
}
