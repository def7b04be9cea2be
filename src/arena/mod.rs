//! Plays matches: the players, the one match loop, branches, statistics and tuning.

pub mod branch;
pub mod engine;
pub mod entrant;
pub mod process;
mod program;
pub mod table;
