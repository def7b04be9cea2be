//! Tests of the readers and writers, and of the referee against recorded games.

pub mod corruption;
mod example_match;
mod golden;
mod imports;
mod logs;
