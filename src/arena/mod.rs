//! Plays matches: the one match loop, the players, branches, and experiments of many games.

pub mod branch;
pub mod experiments;
pub mod match_runner;
pub mod open;
pub mod players;
pub mod stats;

#[cfg(test)]
pub mod tests;
