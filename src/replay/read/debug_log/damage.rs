//! Says where a record's JSON goes wrong, and which common slip that looks like.

use std::fmt;

use crate::replay::json::error_cause;

/// How many bytes are shown on each side of the place.
const CONTEXT_BYTES: usize = 16;

#[derive(Clone, Debug)]
pub struct Damage {
    pub cause: String,
    /// The text around the place.
    place: Option<String>,
}

impl Damage {
    pub fn new(cause: &str) -> Self {
        Self { cause: cause.to_owned(), place: None }
    }

    /// What `error` says about `json`, which is one line.
    pub fn of(json: &str, error: &serde_json::Error) -> Self {
        if json.ends_with("...") && !error.is_data() {
            return Self::new(
                "the record is cut off; the site keeps only 4,096 characters of stderr a turn",
            );
        }
        if error.is_eof() {
            return Self::new("the record is cut off");
        }
        let at = json.floor_char_boundary(error.column().saturating_sub(1));
        let start = json.floor_char_boundary(at.saturating_sub(CONTEXT_BYTES));
        let end = json.floor_char_boundary(at + CONTEXT_BYTES);
        let cause = match likely_slip(&json[..at], &json[at..]) {
            Some(slip) if error.is_syntax() => slip.to_owned(),
            _ => error_cause(error),
        };
        Self { cause, place: Some(json[start..end].to_owned()) }
    }
}

impl fmt::Display for Damage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.place {
            Some(place) => write!(f, "the record is damaged at `{place}`: {}", self.cause),
            None => f.write_str(&self.cause),
        }
    }
}

/// The parser stopped between `before` and `after`.
fn likely_slip(before: &str, after: &str) -> Option<&'static str> {
    let is_letter = |c: char| c.is_ascii_alphabetic();
    let is_digit = |c: char| c.is_ascii_digit();
    let word_start = &before[before.trim_end_matches(is_letter).len()..];
    let word = word_start.to_owned() + after.split(|c| !is_letter(c)).next().unwrap_or_default();
    if ["nan", "inf", "infinity"].contains(&word.to_lowercase().as_str()) {
        Some("JSON has no NaN or infinity, so log a finite number or leave the field out")
    } else if after.starts_with(['\'', '(']) || ["True", "False", "None"].contains(&word.as_str()) {
        Some("this looks like Python's own notation, not JSON; print json.dumps(record)")
    } else if after.starts_with(is_digit)
        && before.strip_suffix(',').is_some_and(|rest| rest.ends_with(is_digit))
    {
        Some("this looks like a decimal comma; print numbers with a point, whatever the locale")
    } else {
        None
    }
}
