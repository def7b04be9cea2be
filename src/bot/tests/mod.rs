//! Tests of the engine on small mazes drawn in ASCII.

mod commands;
mod debug_log;
mod fights;
mod forced_moves;
mod matches;
mod memory;
mod rivals;
pub mod scene;
mod search;
mod team;
mod terms;
mod tracking;
mod values;
