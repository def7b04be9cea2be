//! Finds a pac's best route over its value map, by depth-first branch and bound.

pub mod barrier;
mod bound;
mod dfs;
#[cfg(not(submission))]
pub mod exhaustive;
pub mod problem;
pub mod route;
pub mod searcher;
