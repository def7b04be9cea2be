//! Distances and times in one maze, whoever is in it.

pub mod maze_tables;
pub mod short_ways;
pub mod timing;
