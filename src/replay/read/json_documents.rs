//! Finds the JSON documents in a text, among other lines, and mends one that is cut off.

use std::borrow::Cow;

use anyhow::{bail, ensure, Result};
use serde::de::IgnoredAny;
use serde_json::Deserializer;

use super::excerpt::{Excerpt, Span};
use crate::replay::json::error_cause;
use crate::replay::Problem;

const STAMP_KEY: &str = "\"pacscope\"";
/// Keys of which every JSON replay has one, and which tell it from a bot's own JSON prints.
const REPLAY_KEYS: [&str; 6] =
    [STAMP_KEY, "\"test_game_id\"", "\"frames\"", "\"outputs\"", "\"uinput\"", "\"puzzleName\""];
/// A value takes far more memory than text. A real replay has some ten thousand.
const MAX_VALUES: usize = 1_000_000;

/// A document's JSON, which is well-formed.
pub struct Document<'a> {
    pub json: Cow<'a, str>,
    /// Says where the text ends, if that is within the document.
    pub cut: Option<Problem>,
}

/// Each replay document that begins a line or follows another, damaged or not. A list of them gives
/// its members.
pub fn find_documents(text: &str) -> impl Iterator<Item = Span> + '_ {
    let mut limits = certain_starts(text).peekable();
    let mut lines = Excerpt::whole(text).line_counter();
    let mut position = if has_replay_key(text) { 0 } else { text.len() };
    std::iter::from_fn(move || {
        while position < text.len() {
            while limits.next_if(|&limit| limit <= position).is_some() {}
            let limit = limits.peek().copied().unwrap_or(text.len());
            let Some(offset) = opening(&text[position..limit]) else {
                position = limit;
                continue;
            };
            let start = position + offset;
            position = start + extent(&text[start..limit]);
            if has_replay_key(&text[start..position]) {
                return Some(Span { start, end: position, first_line: lines.line_at(start) });
            }
        }
        None
    })
}

/// The braces that cannot be inside a document, so that a damaged one does not swallow the next.
fn certain_starts(text: &str) -> impl Iterator<Item = usize> + '_ {
    text.match_indices('{').map(|(offset, _)| offset).filter(|&offset| {
        let before = &text[..offset];
        let after = &text[offset + 1..];
        let is_stamped = after.trim_start().starts_with(STAMP_KEY) && !before.ends_with('\\');
        is_stamped || (before.ends_with('\n') && !before.trim_end().ends_with(['[', ',', ':']))
    })
}

/// The offset of the first object that opens a line, alone or as a member of a list.
fn opening(text: &str) -> Option<usize> {
    let mut rest = text.trim_start();
    loop {
        let object = rest.strip_prefix(['[', ',']).map_or(rest, str::trim_start);
        if object.starts_with('{') {
            return Some(text.len() - object.len());
        }
        rest = rest.split_once('\n')?.1.trim_start();
    }
}

/// The length of the value that `text` begins with, or of its lines up to the first flaw.
fn extent(text: &str) -> usize {
    let mut stream = Deserializer::from_str(text).into_iter::<IgnoredAny>();
    match stream.next() {
        Some(Err(error)) => {
            text.split_inclusive('\n').take(error.line().max(1)).map(str::len).sum()
        }
        _ => stream.byte_offset(),
    }
}

fn has_replay_key(text: &str) -> bool {
    REPLAY_KEYS.into_iter().any(|key| value_after(text, key).is_some())
}

fn value_after<'a>(text: &'a str, key: &str) -> Option<&'a str> {
    text.match_indices(key)
        .find_map(|(at, _)| text[at + key.len()..].trim_start().strip_prefix(':'))
}

/// The kind of one of our own documents.
pub fn stamped_kind(json: &str) -> Option<&str> {
    value_after(json, STAMP_KEY)?.trim_start().strip_prefix('"')?.split('"').next()
}

/// Of a document that is cut off, the whole members are kept, and those of the list that the cut
/// went through.
pub fn read_document(source: Excerpt<'_>) -> Result<Document<'_>> {
    let json = source.text.trim_end();
    let value_starts = punctuation(json).filter(|(_, symbol)| b",[{".contains(symbol));
    let value_count = value_starts.take(MAX_VALUES + 1).count();
    ensure!(value_count <= MAX_VALUES, "its JSON has more than {MAX_VALUES} values");
    let Err(error) = serde_json::from_str::<IgnoredAny>(json) else {
        return Ok(Document { json: json.into(), cut: None });
    };
    let line = source.first_line + error.line().saturating_sub(1);
    if !error.is_eof() {
        let cause = error_cause(&error);
        bail!("line {line}, column {}: its JSON is damaged: {cause}", error.column());
    }
    let cut = Problem::at(line, "the file is cut off");
    let Some(mended) = mend(json) else { bail!("{cut}") };
    Ok(Document { json: mended.into(), cut: Some(cut) })
}

/// Cuts `json` at its last comma that is at most two levels deep, and closes what is open there.
fn mend(json: &str) -> Option<String> {
    let mut closers = String::new();
    let mut last_comma = None;
    for (offset, symbol) in punctuation(json) {
        match symbol {
            b'{' => closers.push('}'),
            b'[' => closers.push(']'),
            b'}' | b']' => {
                closers.pop();
            }
            _ if closers.len() <= 2 => last_comma = Some((offset, closers.clone())),
            _ => {}
        }
    }
    let (offset, closers) = last_comma?;
    let mut mended = json[..offset].to_owned();
    mended.extend(closers.chars().rev());
    Some(mended)
}

/// The brackets and commas outside strings, with their offsets.
fn punctuation(json: &str) -> impl Iterator<Item = (usize, u8)> + '_ {
    let mut is_in_string = false;
    let mut is_escaped = false;
    json.bytes().enumerate().filter(move |&(_, byte)| {
        match byte {
            _ if is_escaped => is_escaped = false,
            b'\\' => is_escaped = true,
            b'"' => is_in_string = !is_in_string,
            b'{' | b'}' | b'[' | b']' | b',' => return !is_in_string,
            _ => {}
        }
        false
    })
}
