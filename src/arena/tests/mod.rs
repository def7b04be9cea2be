//! Tests of the statistics, of the stored files, and of the runs that the window starts.

mod edited_positions;
mod files;
mod peeking;
mod runs;
mod statistics;
mod what_if;
