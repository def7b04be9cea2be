//! The lines of a bot's stderr that the Log page lists.

use std::time::Duration;

use anyhow::Result;

use super::shared::Shared;
use crate::analysis::study::Study;
use crate::app::tasks::cache::Query;
use crate::app::tasks::task::Reporter;
use crate::bot::io::debug_log::PREFIX;
use crate::game::turn::Turn;
use crate::support::text::without_colours;

/// More of one text than this is cut, since laying it out would stall the window.
const MOST_CHARACTERS: usize = 1000;
/// The list stops here. A search finds what lies beyond.
pub const MOST_LINES: usize = 100_000;

#[derive(Clone, Default, PartialEq)]
pub struct LogFilter {
    /// Letter case makes no difference.
    pub search: String,
    pub shows_records: bool,
}

/// A line of stderr, with the turn on which it was written.
pub type LogLine = (Turn, String);

#[derive(Clone, PartialEq)]
pub struct ListLog(pub Shared<Study>, pub LogFilter);

impl Query for ListLog {
    type Value = Vec<LogLine>;
    const WAIT: Duration = Duration::from_millis(20);

    fn compute(&self, _: &mut Reporter<Vec<LogLine>>) -> Result<Vec<LogLine>> {
        let Self(study, filter) = self;
        let search = filter.search.trim().to_lowercase();
        let mut lines = Vec::new();
        for (turn, entry) in Turn::all().zip(study.view_turns()) {
            for line in entry.stderr.lines().filter(|line| !line.trim().is_empty()) {
                let is_hidden = line.contains(PREFIX) && !filter.shows_records;
                if !is_hidden && without_colours(line).to_lowercase().contains(&search) {
                    lines.push((turn, printable(line)));
                }
                if lines.len() == MOST_LINES {
                    return Ok(lines);
                }
            }
        }
        Ok(lines)
    }
}

/// A bot's text as it can be shown: not too long, and with no control characters.
pub fn printable(text: &str) -> String {
    let visible = |c: char| if c.is_control() && c != '\n' && c != '\t' { '·' } else { c };
    let text = without_colours(text);
    let ellipsis = text.chars().nth(MOST_CHARACTERS).map(|_| '…');
    text.chars().take(MOST_CHARACTERS).map(visible).chain(ellipsis).collect()
}
