//! The bot's input and output: the referee's protocol and the debug log.

pub mod debug_log;
pub mod stdio;
