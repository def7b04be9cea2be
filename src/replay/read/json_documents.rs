//! Finds the JSON documents in a text, among other lines, and mends one that is cut off.

use anyhow::{anyhow, Result};
use serde_json::{Deserializer, Value};

use crate::replay::Problem;

/// Keys of which every JSON replay has one, and which tell it from a bot's own JSON prints.
const REPLAY_KEYS: [&str; 4] = ["\"pacscope\"", "\"frames\"", "\"outputs\"", "\"uinput\""];

pub struct Found {
    pub value: Value,
    /// Says where the text ends, if that is within the document.
    pub cut: Option<Problem>,
}

/// Each replay document that begins a line, or follows another. A list of them gives its members.
pub fn find_documents(text: &str) -> impl Iterator<Item = Result<Found>> + '_ {
    let mut rest = if has_replay_key(text) { text } else { "" };
    let next = move || loop {
        let start = text.len() - rest.len() + opening(rest)?;
        let mut stream = Deserializer::from_str(&text[start..]).into_iter::<Value>();
        let lines_before = || text[..start].matches('\n').count();
        match stream.next()? {
            Ok(value) => {
                let source;
                (source, rest) = text[start..].split_at(stream.byte_offset());
                if has_replay_key(source) {
                    return Some(Ok(Found { value, cut: None }));
                }
            }
            Err(error) => {
                let length =
                    text[start..].split_inclusive('\n').take(error.line().max(1)).map(str::len).sum();
                let source;
                (source, rest) = text[start..].split_at(length);
                if has_replay_key(source) {
                    rest = "";
                    return Some(mend(source, &error, lines_before() + error.line()));
                }
            }
        }
    };
    std::iter::from_fn(next).flat_map(|found| match found {
        Ok(Found { value: Value::Array(members), cut }) => {
            members.into_iter().map(|value| Ok(Found { value, cut: cut.clone() })).collect()
        }
        single => vec![single],
    })
}

fn has_replay_key(text: &str) -> bool {
    let is_key = |key: &str| {
        text.match_indices(key).any(|(at, _)| text[at + key.len()..].trim_start().starts_with(':'))
    };
    REPLAY_KEYS.into_iter().any(is_key)
}

/// The offset of the first line that opens an object, or a list of objects.
fn opening(text: &str) -> Option<usize> {
    let mut rest = text.trim_start();
    while !rest.strip_prefix('[').map_or(rest, str::trim_start).starts_with('{') {
        rest = rest.split_once('\n')?.1.trim_start();
    }
    Some(text.len() - rest.len())
}

/// Keeps the whole members of a cut-off document, and of the list in it that the cut went through.
fn mend(source: &str, error: &serde_json::Error, line: usize) -> Result<Found> {
    let mended = last_whole_member(source.trim_end()).and_then(|text| serde_json::from_str(&text).ok());
    // A line end that was added after the cut reads as a flaw in a string, not as the end of the text.
    let is_cut = serde_json::from_str::<Value>(source.trim_end()).is_err_and(|error| error.is_eof());
    match mended.filter(|_| is_cut) {
        Some(value) => Ok(Found { value, cut: Some(Problem::at(line, "the file is cut off")) }),
        None => {
            let cause = error.to_string();
            Err(anyhow!(
                "line {line}, column {}: its JSON is damaged: {}",
                error.column(),
                cause.split(" at line ").next().unwrap_or_default()
            ))
        }
    }
}

fn last_whole_member(source: &str) -> Option<String> {
    let (mut closers, mut last) = (String::new(), None);
    let (mut is_in_string, mut is_escaped) = (false, false);
    for (offset, byte) in source.bytes().enumerate() {
        match byte {
            _ if is_escaped => is_escaped = false,
            b'\\' => is_escaped = true,
            b'"' => is_in_string = !is_in_string,
            _ if is_in_string => {}
            b'{' => closers.push('}'),
            b'[' => closers.push(']'),
            b'}' | b']' => drop(closers.pop()),
            b',' if closers.len() <= 2 => last = Some((offset, closers.clone())),
            _ => {}
        }
    }
    last.map(|(offset, closers)| source[..offset].chars().chain(closers.chars().rev()).collect())
}
