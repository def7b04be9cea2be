//! Works out what a replay means: re-searches, explanations, incidents and differences.
//!
//! Explanations run the engine again on the context that a decision kept. Nothing here repeats its logic.

pub mod belief;
pub mod cause;
pub mod evidence;
pub mod fate;
pub mod flips;
pub mod incidents;
pub mod insight;
pub mod ledger;
pub mod pins;
pub mod position;
pub mod progress;
mod standstill;
pub mod study;
pub mod summary;
pub mod verdict;
pub mod what_if;
pub mod words;

#[cfg(test)]
pub mod tests;
