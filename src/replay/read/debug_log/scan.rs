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

pub struct Parsed<T> {
    pub record: Result<T, Damage>,
    /// The offset just after the line on which it ends.
    pub end: usize,
}

/// Every record in `source`, wherever on its line it begins.
pub fn find_records(source: Excerpt<'_>) -> impl Iterator<Item = Found<'_>> {
    let text = source.text;
    let prefixes = text.match_indices(PREFIX).map(|(start, _)| start);
    let mut starts = prefixes.filter_map(|start| Some((start, brace_of(text, start)?))).peekable();
    let mut lines = source.line_counter();
    std::iter::from_fn(move || {
        let (_, offset) = starts.next()?;
        let limit = starts.peek().map_or(text.len(), |&(next, _)| next);
        Some(Found { line: lines.line_at(offset), offset, text: &text[offset..limit] })
    })
}

/// The offset of the brace that follows the prefix at `start`, if one does.
fn brace_of(text: &str, start: usize) -> Option<usize> {
    let body = text[start + PREFIX.len()..].trim_start_matches([' ', '\t']);
    body.starts_with('{').then_some(text.len() - body.len())
}

impl<'a> Found<'a> {
    pub fn first_line(&self) -> &'a str {
        self.text.split_inclusive('\n').next().unwrap_or_default()
    }

    pub fn parse<T: DeserializeOwned>(&self) -> Parsed<T> {
        let first_line = self.first_line();
        let end = self.offset + first_line.len();
        if first_line.len() > MAX_RECORD_BYTES {
            let damage = Damage::new("the record is longer than the limit of 1 MiB");
            return Parsed { record: Err(damage), end };
        }
        let json = first_line.trim_end();
        let error = match parse_first(json) {
            Ok((record, _)) => return Parsed { record: Ok(record), end },
            Err(error) => error,
        };
        if error.is_eof() {
            if let Some(parsed) = self.parse_wrapped() {
                return parsed;
            }
        }
        Parsed { record: Err(Damage::of(json, &error)), end }
    }

    /// Consoles wrap long lines, so a record may go on over several.
    fn parse_wrapped<T: DeserializeOwned>(&self) -> Option<Parsed<T>> {
        let text = &self.text[..self.text.floor_char_boundary(MAX_RECORD_BYTES)];
        let (record, length) = parse_first(&text.replace('\n', "")).ok()?;
        let mut end = self.offset;
        let mut covered = 0;
        for line in text.split_inclusive('\n') {
            if covered >= length {
                break;
            }
            covered += line.trim_end_matches('\n').len();
            end += line.len();
        }
        Some(Parsed { record: Ok(record), end })
    }
}

/// The JSON value that `text` begins with, and its length.
fn parse_first<T: DeserializeOwned>(text: &str) -> serde_json::Result<(T, usize)> {
    let mut stream = serde_json::Deserializer::from_str(text).into_iter();
    let value = stream.next().unwrap_or_else(|| serde_json::from_str(text))?;
    Ok((value, stream.byte_offset()))
}
