//! Runs of many games. A [`lineup::Lineup`] is several versions against some opponents, and a
//! [`series::Series`] is one version's part of that, as a result file holds it.

pub mod field;
pub mod forfeits;
pub mod game_result;
pub mod incident_totals;
pub mod lineup;
pub mod played_game;
pub mod results_file;
pub mod results_writer;
pub mod schedule;
pub mod series;
pub mod standings;
pub mod test;
pub mod tested_fixes;
pub mod variants;
pub mod verdict;
pub mod workers;
