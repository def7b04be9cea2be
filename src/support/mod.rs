//! Plumbing that belongs to no one layer. It knows nothing of the game, and is never submitted.

pub mod config;
pub mod file_lock;
pub mod label;
pub mod process;
pub mod progress;
pub mod save;
pub mod stack_trace;
pub mod text;
pub mod thread_pool;
pub mod typed;
