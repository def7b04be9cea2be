//! Runs of many games. A [`series::Series`] is one player against some opponents; A/B tests,
//! sweeps, tuning and result files are all made of series.

pub mod ab_test;
pub mod field;
pub mod forfeits;
pub mod game_result;
pub mod history;
pub mod incident_totals;
pub mod results_file;
pub mod results_writer;
pub mod series;
pub mod standings;
pub mod sweep;
pub mod tune;
pub mod verdict;
pub mod workers;
