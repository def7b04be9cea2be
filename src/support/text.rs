//! Turns a file's bytes into plain text, however it was saved. Every reader starts here.

use std::borrow::Cow;
use std::fs::File;
use std::io::{BufRead, BufReader, ErrorKind, Read};
use std::path::Path;

use anyhow::{ensure, Context, Result};
use encoding_rs::UTF_8;
use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::bufread::MultiGzDecoder;

use super::progress::Progress;

/// The most bytes that a file may have, as it is stored and as text. A `full` log of 200 turns has
/// about 5 MB.
pub const MAX_FILE_BYTES: u64 = 256 << 20;
/// How much is read between two checks for cancelling.
const CHUNK_BYTES: u64 = 1 << 20;

pub const NO_BREAK_SPACE: char = '\u{a0}';
const BYTE_ORDER_MARK: char = '\u{feff}';

/// A file's text, with plain line ends and plain spaces.
pub fn read_text(path: &Path) -> Result<String> {
    Ok(normalise(&read_exact_text(path, &Progress::default())?))
}

/// A file's text, with its characters as they are.
pub fn read_exact_text(path: &Path, progress: &Progress) -> Result<String> {
    ensure!(!path.is_dir(), "it is a folder");
    let file = File::open(path)?;
    check_size(file.metadata()?.len())?;
    decode(BufReader::new(file), progress)
}

/// Undoes gzip. The text is UTF-8, unless a byte-order mark says that it is UTF-16.
pub fn decode(mut bytes: impl BufRead, progress: &Progress) -> Result<String> {
    let text = if bytes.fill_buf()?.starts_with(&[0x1f, 0x8b]) {
        read_bounded(MultiGzDecoder::new(bytes), progress).context("cannot gunzip it")?
    } else {
        read_bounded(bytes, progress)?
    };
    ensure!(!text.trim().is_empty(), "it is empty");
    Ok(text)
}

fn read_bounded(bytes: impl Read, progress: &Progress) -> Result<String> {
    let mut decoder =
        DecodeReaderBytesBuilder::new().encoding(Some(UTF_8)).bom_override(true).build(bytes);
    let mut text = Vec::new();
    loop {
        progress.check()?;
        let read = decoder.by_ref().take(CHUNK_BYTES).read_to_end(&mut text);
        check_size(text.len() as u64)?;
        match read {
            Ok(0) => break,
            // An archive that is cut off opens as far as it can, like any other file.
            Err(error) if error.kind() == ErrorKind::UnexpectedEof && !text.is_empty() => break,
            Err(error) => return Err(error.into()),
            Ok(_) => {}
        }
    }
    text.shrink_to_fit();
    Ok(String::from_utf8(text)?)
}

pub fn check_size(bytes: u64) -> Result<()> {
    ensure!(bytes <= MAX_FILE_BYTES, "it is larger than the limit of {} MiB", MAX_FILE_BYTES >> 20);
    Ok(())
}

/// Gives text plain line ends and plain spaces.
pub fn normalise(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    let mut copied = 0;
    for (offset, found) in text.match_indices(['\r', NO_BREAK_SPACE, BYTE_ORDER_MARK]) {
        plain += &text[copied..offset];
        copied = offset + found.len();
        match found {
            "\r" if !text[copied..].starts_with('\n') => plain.push('\n'),
            "\u{a0}" => plain.push(' '),
            _ => {}
        }
    }
    plain + &text[copied..]
}

/// A bot's stderr or note as it is to be shown: without colour codes and other terminal controls.
pub fn without_colours(text: &str) -> String {
    anstream::adapter::strip_str(text).to_string()
}

/// The first `characters` of `text`, and an ellipsis if there were more.
pub fn clip(text: &str, characters: usize) -> Cow<'_, str> {
    match text.char_indices().nth(characters) {
        Some((end, _)) => format!("{}…", &text[..end]).into(),
        None => text.into(),
    }
}
