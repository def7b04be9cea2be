//! Finds the records among a bot's other text, and parses one at a time.

use serde::de::DeserializeOwned;

use super::damage::Damage;
use crate::bot::io::debug_log::PREFIX;
use crate::replay::read::excerpt::Excerpt;

/// The most bytes that one record may have. A local bot may write a quarter of this in a turn.
const MAX_RECORD_BYTES: usize = 1 << 20;

/// A place where a record begins.
#[derive(Clone, Copy)]
pub struct Found<'a> {
    pub line: usize,
    /// The offset of `text`.
    offset: usize,
    /// All from its opening brace to the next record.
    pub text: &'a str,
}

/// Every record in `source`, wherever on its line it begins.
pub fn find_records(source: Excerpt<'_>) -> impl Iterator<Item = Found<'_>> {
    let text = source.text;
    let with_brace = move |(start, _)| {
        let body = text[start + PREFIX.len()..].trim_start_matches([' ', '\t']);
        body.starts_with('{').then_some((start, text.len() - body.len()))
    };
    let mut starts = text.match_indices(PREFIX).filter_map(with_brace).peekable();
    let mut lines = source.line_counter();
    std::iter::from_fn(move || {
        let (_, offset) = starts.next()?;
        let limit = starts.peek().map_or(text.len(), |&(next, _)| next);
        Some(Found { line: lines.line_at(offset), offset, text: &text[offset..limit] })
    })
}

impl<'a> Found<'a> {
    pub fn first_line(&self) -> &'a str {
        self.text.split_inclusive('\n').next().unwrap_or_default()
    }

    /// The record, and the offset just after the line on which it ends.
    pub fn parse<T: DeserializeOwned>(&self) -> (Result<T, Damage>, usize) {
        let first_line = self.first_line();
        let line_end = self.offset + first_line.len();
        if first_line.len() > MAX_RECORD_BYTES {
            return (Err(Damage::new("the record is longer than the limit of 1 MiB")), line_end);
        }
        let json = first_line.trim_end();
        match parse_first(json) {
            Ok((record, _)) => (Ok(record), line_end),
            Err(error) if error.is_eof() => match self.parse_wrapped() {
                Some((record, length)) => (Ok(record), self.offset + length),
                None => (Err(Damage::of(json, &error)), line_end),
            },
            Err(error) => (Err(Damage::of(json, &error)), line_end),
        }
    }

    /// Consoles wrap long lines, so a record may go on over several. Gives the length of those too.
    fn parse_wrapped<T: DeserializeOwned>(&self) -> Option<(T, usize)> {
        let text = &self.text[..self.text.floor_char_boundary(MAX_RECORD_BYTES)];
        let (record, mut missing) = parse_first(&text.replace('\n', "")).ok()?;
        let is_needed = |line: &&str| {
            let was_missing = missing > 0;
            missing = missing.saturating_sub(line.trim_end_matches('\n').len());
            was_missing
        };
        Some((record, text.split_inclusive('\n').take_while(is_needed).map(str::len).sum()))
    }
}

/// The JSON value that `text` begins with, and its length.
fn parse_first<T: DeserializeOwned>(text: &str) -> serde_json::Result<(T, usize)> {
    let mut stream = serde_json::Deserializer::from_str(text).into_iter();
    let value = stream.next().unwrap_or_else(|| serde_json::from_str(text))?;
    Ok((value, stream.byte_offset()))
}
