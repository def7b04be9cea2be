//! Runs a bot as a child process, and knows which files it is made of.

mod build;
mod command_line;
mod running;
mod stderr;
mod tree;

pub use build::{
    checksum, is_copy, prune_copies, BotFiles, Build, BuildWatch, Difference, KeptCopy, Stamps,
};
pub use command_line::{split_variables, CommandLine};
pub use running::{NoAnswer, Process, MAX_LINE_BYTES};
pub use tree::end_all;
