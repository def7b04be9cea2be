//! Who can play: the linked engine, or any program as a child process.

pub mod assisted;
mod assisted_log;
pub mod builds;
pub mod engine_source;
pub mod linked_engine;
pub mod part;
pub mod player_spec;
pub mod program;
pub mod seat;
