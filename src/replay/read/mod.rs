//! The readers, one for each format. `open` recognises a format and calls its reader.

mod codingame;
mod console;
pub mod debug_log;
mod json_documents;
pub mod many_matches;
pub mod open;
mod stderr;
mod stdin_capture;
