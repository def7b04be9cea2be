//! The piece of a file that holds one match, which knows its lines' numbers in the whole.

use anyhow::{ensure, Result};

/// The most matches that one file may hold.
pub const MAX_MATCHES: usize = 1000;

#[derive(Clone, Copy)]
pub struct Excerpt<'a> {
    pub text: &'a str,
    pub first_line: usize,
}

/// Where an excerpt lies in a text.
#[derive(Clone, Copy, Debug)]
pub struct Span {
    pub start: usize,
    pub end: usize,
    pub first_line: usize,
}

#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub number: usize,
    /// Where it starts in its excerpt.
    pub offset: usize,
    /// Without its line end.
    pub text: &'a str,
}

/// Gives the line numbers of growing offsets, counting each line end once.
pub struct LineCounter<'a> {
    text: &'a str,
    offset: usize,
    line: usize,
}

impl<'a> Excerpt<'a> {
    pub fn whole(text: &'a str) -> Self {
        Self { text, first_line: 1 }
    }

    pub fn lines(self) -> impl Iterator<Item = Line<'a>> + Clone {
        let mut end = 0;
        (self.first_line..).zip(self.text.split_inclusive('\n')).map(move |(number, text)| {
            let offset = end;
            end += text.len();
            Line { number, offset, text: text.strip_suffix('\n').unwrap_or(text) }
        })
    }

    pub fn line_counter(self) -> LineCounter<'a> {
        LineCounter { text: self.text, offset: 0, line: self.first_line }
    }

    /// The pieces that begin at the offsets `starts`, each up to the next.
    pub fn split_at(self, starts: &[usize]) -> Vec<Span> {
        let ends = starts.iter().copied().skip(1).chain([self.text.len()]);
        let mut lines = self.line_counter();
        let mut spans = Vec::new();
        for (&start, end) in starts.iter().zip(ends) {
            spans.push(Span { start, end, first_line: lines.line_at(start) });
        }
        spans
    }
}

impl Span {
    pub fn of(self, text: &str) -> Excerpt<'_> {
        Excerpt { text: &text[self.start..self.end], first_line: self.first_line }
    }
}

impl LineCounter<'_> {
    pub fn line_at(&mut self, offset: usize) -> usize {
        self.line += self.text[self.offset..offset].matches('\n').count();
        self.offset = offset;
        self.line
    }
}

pub fn check_match_count(count: usize) -> Result<()> {
    ensure!(count <= MAX_MATCHES, "it holds more than {MAX_MATCHES} matches");
    Ok(())
}
