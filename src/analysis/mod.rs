//! Works out what a replay means: re-searches, explanations, incidents and differences.

pub mod progress;
