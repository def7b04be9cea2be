//! Anybody's bot as a player: a child process that is held to the platform's limits.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;

use crate::analysis::what_if::engine::RunningProgram;
use crate::arena::match_runner::{Agent, Conditions};
use crate::bot::forced_move::ForcedMove;
use crate::bot::geometry::maze_tables::MazeTables;
use crate::game::command::{answer_line, Orders};
use crate::game::maze::Maze;
use crate::game::observation::Observation;
use crate::game::{FIRST_TURN_MS, TURN_MS};
use crate::replay::match_file::Reply;

pub struct ProgramAgent {
    program: RunningProgram,
    conditions: Conditions,
    /// Its failure during the history, which becomes its first reply.
    early_failure: Option<Reply>,
    forced: Option<(ForcedMove, Arc<MazeTables>)>,
}

impl ProgramAgent {
    pub fn start(command: &str, maze: Arc<Maze>, conditions: &Conditions) -> Result<Self> {
        let program = RunningProgram::start(command, maze)?;
        Ok(Self { program, conditions: conditions.clone(), early_failure: None, forced: None })
    }

    /// Is told a turn that is already played, and gives its commands for it. The protocol cannot
    /// say what was really played.
    pub fn catch_up(&mut self, observation: &Observation) -> Result<Option<Orders>> {
        let reply = self.reply(observation)?;
        let Some(answer) = &reply.answer else {
            self.early_failure = Some(reply);
            return Ok(None);
        };
        Ok(Some(self.program.parse(answer).orders))
    }

    /// Overrides one pac's commands from the next turn on. The program is not told.
    pub fn force(&mut self, forced: ForcedMove, tables: Arc<MazeTables>) {
        self.forced = Some((forced, tables));
    }
}

impl Agent for ProgramAgent {
    fn reply(&mut self, observation: &Observation) -> Result<Reply> {
        if let Some(failure) = self.early_failure.take() {
            return Ok(failure);
        }
        let official_ms = if self.program.is_on_first_turn() { FIRST_TURN_MS } else { TURN_MS };
        let official = Duration::from_millis(official_ms);
        let limit = official.max(self.conditions.turn_time.unwrap_or_default());
        let mut reply = self.program.ask(observation, limit, &self.conditions.progress)?;
        if let (Some((forced, tables)), Some(answer)) = (&mut self.forced, &mut reply.answer) {
            let parsed = self.program.parse(answer);
            let mut orders = parsed.orders;
            forced.steer(tables, observation, None, &mut orders);
            if orders != parsed.orders && parsed.invalid.is_none() {
                *answer = answer_line(observation.my_pacs().map(|pac| pac.id), &orders);
            }
        }
        Ok(reply)
    }
}
