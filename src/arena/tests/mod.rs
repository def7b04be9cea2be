//! Tests of the statistics, and of the runs that the window starts.

mod runs;
mod statistics;
