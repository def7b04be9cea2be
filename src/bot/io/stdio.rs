//! Plays a match over the referee's text protocol. This is the only part of the bot that does I/O.

use std::error::Error;
use std::io::{BufRead, Write};
use std::sync::Arc;
use std::time::Instant;

use super::debug_log::{Detail, TurnLog};
use crate::bot::geometry::maze_tables::MazeTables;
use crate::bot::weights::Weights;
use crate::bot::Bot;
use crate::game::maze::Maze;
use crate::game::observation::Observation;

/// Answers each turn on `input` until that ends. The log names the bot as `engine`.
///
/// # Errors
/// If the input breaks the protocol, or the answer cannot be written.
pub fn serve(
    engine: &str,
    weights: Weights,
    detail: Detail,
    input: impl BufRead,
    mut output: impl Write,
    mut log: impl Write,
) -> Result<(), Box<dyn Error + Send + Sync>> {
    let mut lines = input.lines().map_while(Result::ok).peekable();
    let maze = Arc::new(Maze::read(&mut lines)?);
    let mut bot = Bot::new(Arc::new(MazeTables::new(maze.clone())), weights);
    loop {
        while lines.next_if(|line| line.trim().is_empty()).is_some() {}
        if lines.peek().is_none() {
            return Ok(());
        }
        let turn = bot.memory.next_turn();
        let observation = Observation::read(&maze, &mut lines)
            .map_err(|error| format!("turn {turn}: {error}"))?;
        let started = Instant::now();
        let plan = bot.play(&observation);
        let millis = started.elapsed().as_secs_f64() * 1e3;
        let record = TurnLog {
            engine,
            maze: &maze,
            weights: &bot.weights,
            turn,
            observation: &observation,
            plan: &plan,
            millis,
        };
        // The platform reads stderr once, right after the answer. A log that fails must not lose
        // the match.
        let _ = log.write_all(record.lines(detail).as_bytes()).and_then(|()| log.flush());
        writeln!(output, "{}", plan.answer())?;
        output.flush()?;
    }
}
