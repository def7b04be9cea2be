//! Tests of the statistics, of the stored files, and of the runs that the window starts.

mod edited_positions;
mod files;
mod peeking;
mod possible_games;
mod runs;
mod statistics;
mod what_if;
