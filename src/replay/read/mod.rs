//! The readers, one for each format. `open` recognises a format, and calls its reader for the match
//! that is wanted.

pub mod codingame;
mod console;
pub mod debug_log;
pub mod excerpt;
mod index;
mod json_documents;
pub mod open;
mod source_code;
mod stderr;
mod stdin_capture;
mod transcript;
mod tree;
