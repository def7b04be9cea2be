//! Plays matches: the players, the one match loop, branches, statistics and tuning.
//!
//! An [`entrant::Entrant`] sits down at a [`table::Table`] for one match. A [`series::Series`] is many matches,
//! and result files, trials, sweeps and tuning are all made of series.

pub mod branch;
pub mod engine;
pub mod entrant;
pub mod field;
pub mod history;
pub mod open;
pub mod outcome;
pub mod pool;
pub mod process;
mod program;
pub mod results;
pub mod series;
pub mod sprt;
pub mod standings;
pub mod stats;
pub mod stored;
pub mod sweep;
pub mod table;
pub mod trial;
pub mod tune;

#[cfg(test)]
mod tests;
