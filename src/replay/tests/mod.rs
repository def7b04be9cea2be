//! Tests of the readers and writers, and of the referee against recorded games.

mod api;
mod console;
pub mod corruption;
mod example_match;
mod golden;
mod imports;
mod logs;
mod many_matches;
mod records;
mod trees;
mod typed;
