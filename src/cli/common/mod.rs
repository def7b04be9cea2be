//! What several subcommands share.

pub mod belief;
pub mod engine_options;
pub mod experiments;
pub mod interrupt;
pub mod many_games;
pub mod options;
pub mod output;
pub mod standings;
