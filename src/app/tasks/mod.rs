//! The one way to run slow work off the UI thread.
//!
//! A [`task::Task`] is typed and cancellable, and reports progress and partial results. Two things
//! are built on it: a [`run::Run`] is work that the user starts and stops, and the
//! [`cache::Cache`] works out whatever the views ask for.

pub mod cache;
pub mod run;
pub mod task;
pub mod watch;

#[cfg(test)]
mod tests;
