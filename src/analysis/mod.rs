//! Works out what a replay means: re-searches, explanations, incidents and differences.
//!
//! Explanations run the engine again on the search problem that a decision kept. Nothing here
//! repeats its logic.

pub mod activity;
pub mod belief_score;
mod dead_enemies;
pub mod explain;
pub mod fix;
pub mod incidents;
pub mod misbeliefs;
pub mod pac_turn;
mod reproduction;
pub mod review;
pub mod stand_in;
pub mod study;
pub mod summary;
pub mod trails;
pub mod what_if;
pub mod words;

#[cfg(test)]
pub mod tests;
