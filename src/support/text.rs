//! Turns a file's bytes into plain text, however it was saved. Every reader starts here.

use std::fs::File;
use std::io::{ErrorKind, Read};
use std::path::Path;

use anyhow::{bail, ensure, Context, Result};
use encoding_rs::UTF_8;
use flate2::read::MultiGzDecoder;

/// The most bytes that a file may have, before and after gunzip. A `full` log of 200 turns has about 5 MB.
pub const MAX_FILE_BYTES: u64 = 256 << 20;

pub const NO_BREAK_SPACE: char = '\u{a0}';

/// A file's text, with plain line ends and plain spaces.
pub fn read_text(path: &Path) -> Result<String> {
    Ok(normalise(&read_exact_text(path)?))
}

/// A file's text, with its characters as they are.
pub fn read_exact_text(path: &Path) -> Result<String> {
    ensure!(!path.is_dir(), "it is a folder");
    let file = File::open(path)?;
    check_size(file.metadata()?.len())?;
    decode(&read_bounded(file)?)
}

/// Undoes gzip. The text is UTF-8, unless a byte-order mark says that it is UTF-16.
pub fn decode(bytes: &[u8]) -> Result<String> {
    let unpacked;
    let bytes = if bytes.starts_with(&[0x1f, 0x8b]) {
        unpacked = read_bounded(MultiGzDecoder::new(bytes)).context("cannot gunzip it")?;
        &unpacked
    } else {
        bytes
    };
    let text = UTF_8.decode(bytes).0.into_owned();
    ensure!(!text.trim().is_empty(), "it is empty");
    Ok(text)
}

/// Gives text plain line ends and plain spaces.
pub fn normalise(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n").replace(NO_BREAK_SPACE, " ").replace('\u{feff}', "")
}

fn read_bounded(reader: impl Read) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    match reader.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes) {
        // An archive that is cut off opens as far as it can, like any other file.
        Err(error) if error.kind() == ErrorKind::UnexpectedEof && !bytes.is_empty() => {}
        read => drop(read?),
    }
    check_size(bytes.len() as u64)?;
    Ok(bytes)
}

pub fn check_size(bytes: u64) -> Result<()> {
    if bytes > MAX_FILE_BYTES {
        bail!("it is larger than the limit of {} MiB", MAX_FILE_BYTES >> 20);
    }
    Ok(())
}
