//! Finds the part of any bot that loses it the most games.
//!
//! The bot plays as it is, and again on the same seeds with `champion` deciding one part. The gain
//! in win rate says what that part is costing, and a profile of the games says how.

pub mod opponents;
mod paired;
pub mod profile;
pub mod report;
pub mod run;
pub mod summary;
#[cfg(test)]
mod tests;
pub mod trial;
