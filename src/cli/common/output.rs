//! All printing goes through here, so that no control character from a log reaches the terminal
//! raw.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};

use anyhow::Result;
use serde::Serialize;

use crate::game::pac::Player;
use crate::replay::Replay;
use crate::support::label::{end_of_stderr, label};

/// Prints a result and a line end. Names and notes in it must have been through `support::label`.
pub fn print_line(text: impl Display) -> Result<()> {
    Ok(writeln!(io::stdout(), "{}", escape_controls(&text.to_string()))?)
}

/// Prints one line of JSON.
pub fn print_json(value: &impl Serialize) -> Result<()> {
    print_line(serde_json::to_string(value)?)
}

/// Prints progress or a warning to stderr. Lines after the first are indented, so none passes for
/// another.
pub fn print_note(text: impl Display) {
    // With stderr gone there is nowhere left to report to.
    let _ = writeln!(io::stderr(), "{}", escape_controls(&text.to_string()).replace('\n', "\n  "));
}

pub fn warn_of(warnings: impl IntoIterator<Item = impl Display>) {
    for warning in warnings {
        print_note(format_args!("warning: {warning}"));
    }
}

/// Prints an error with its chain of causes.
pub fn print_error(error: &anyhow::Error) {
    print_note(format_args!("error: {error:#}"));
}

/// Lines of text in columns: the first flush left, and the others flush right.
pub fn columns<const N: usize>(
    titles: [&str; N],
    rows: impl Iterator<Item = [String; N]>,
) -> String {
    let rows = rows.map(|row| row.map(|cell| label(&cell)));
    let rows: Vec<[String; N]> = std::iter::once(titles.map(str::to_owned)).chain(rows).collect();
    let widths: [usize; N] = std::array::from_fn(|column| {
        rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0)
    });
    let mut text = String::new();
    for row in &rows {
        for (column, (cell, width)) in row.iter().zip(widths).enumerate() {
            if column == 0 {
                text += &format!("{cell:width$}");
            } else {
                text += &format!("  {cell:>width$}");
            }
        }
        text.truncate(text.trim_end_matches(' ').len());
        text.push('\n');
    }
    text
}

/// What `player` last wrote, if it then gave no answer, to follow the sentence that says so.
pub fn stderr_of_failure(replay: &Replay, player: Player) -> String {
    let last = replay.view_turn(player, replay.last_turn());
    let failed = last.filter(|last| last.answer.is_none() && replay.why_out(player).is_some());
    failed.map(|last| end_of_stderr(&last.stderr)).unwrap_or_default()
}

/// Whether the reader of our output has stopped reading, as `head` does.
pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == ErrorKind::BrokenPipe)
}

/// Spells out control characters in the form that JSON also reads.
fn escape_controls(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for c in text.chars() {
        if c.is_control() && c != '\n' && c != '\t' {
            safe += &format!("\\u{:04x}", u32::from(c));
        } else {
            safe.push(c);
        }
    }
    safe
}
