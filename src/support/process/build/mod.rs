//! What a bot is made of: its files, their checksums, whether they have changed, and copies of
//! them.
//!
//! A compiled program is one file. Any other bot is the folder of each file that its command names,
//! less what git would ignore.

mod checksums;
mod copy;
mod files;
mod named;
mod watch;

#[cfg(test)]
#[cfg(unix)]
mod tests;

pub use checksums::{checksum, Build, Difference};
pub use copy::{is_copy, prune_copies, KeptCopy};
pub use files::BotFiles;
pub use watch::{BuildWatch, Stamps};
