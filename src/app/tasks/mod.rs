//! The one way to run slow work off the UI thread.
//!
//! A [`task::Task`] is typed and cancellable, reports progress and partial results, and tags each
//! result with what it was computed for. [`cached::Cached`] is a task that keeps its newest result.

pub mod cached;
pub mod task;

#[cfg(test)]
mod tests;
