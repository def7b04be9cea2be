//! Counts the problems of a log. A bot repeats its mistake on every turn, and it is listed once.

use crate::replay::Problem;
use crate::support::text::clip;

/// Further kinds are only counted.
const MAX_KINDS: usize = 50;
const MAX_CHARACTERS: usize = 300;

#[derive(Default)]
pub struct Tally {
    kinds: Vec<Kind>,
    unlisted: usize,
}

struct Kind {
    /// The cause without its numbers, which change from turn to turn.
    key: String,
    first: Problem,
    repeats: usize,
}

impl Tally {
    pub fn add(&mut self, line: usize, text: &str) {
        self.add_with_cause(line, text, text);
    }

    /// Like [`Self::add`], for a problem whose `text` quotes the record.
    pub fn add_with_cause(&mut self, line: usize, text: &str, cause: &str) {
        let is_number = |c: char| c.is_ascii_digit() || c == '-';
        let key: String = cause.chars().filter(|&c| !is_number(c)).take(MAX_CHARACTERS).collect();
        if let Some(kind) = self.kinds.iter_mut().find(|kind| kind.key == key) {
            kind.repeats += 1;
        } else if self.kinds.len() < MAX_KINDS {
            self.kinds.push(Kind {
                key,
                first: Problem::at(line, clip(text, MAX_CHARACTERS)),
                repeats: 0,
            });
        } else {
            self.unlisted += 1;
        }
    }

    pub fn into_problems(self) -> Vec<Problem> {
        let mut problems = Vec::new();
        for Kind { mut first, repeats, .. } in self.kinds {
            if repeats > 0 {
                first.text += &format!(" (and {repeats} more like it)");
            }
            problems.push(first);
        }
        if self.unlisted > 0 {
            problems.push(Problem::new(format!("{} more problems are not listed", self.unlisted)));
        }
        problems
    }
}
