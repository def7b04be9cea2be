//! Confidence intervals and sequential tests for the scores of many games.

pub mod peeking;
pub mod score;
pub mod seed_means;
pub mod sprt;
