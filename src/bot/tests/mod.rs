//! Tests of the engine on small mazes drawn in ASCII.

mod channel;
mod commands;
mod memory;
pub mod scene;
mod search;
mod tracking;
mod values;
