//! Everything that knows how an earlier release stored something.
//!
//! The rest of the program reads and writes the current formats only. A migration of a whole
//! document is a function over its JSON, which its type names in [`JsonFile::MIGRATION`]. Each is
//! tested on a frozen file of `tests/fixtures`.
//!
//! [`JsonFile::MIGRATION`]: super::json::JsonFile::MIGRATION

pub mod checkpoints;
pub mod history;
pub mod replies;
pub mod settings;

/// The text of a file that a release wrote.
#[cfg(test)]
pub fn fixture(name: &str) -> String {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures");
    std::fs::read_to_string(folder.join(name)).unwrap()
}
