//! Plays matches: the one match loop, the players, branches, experiments, and the tuner.

pub mod branch;
pub mod diagnose;
pub mod experiments;
pub mod list;
pub mod match_runner;
pub mod open;
pub mod players;
mod possible_game;
pub mod stats;
pub mod tuning;

#[cfg(test)]
pub mod tests;
