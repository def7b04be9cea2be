//! The lines of a bot's stderr that the Log page lists.

use crate::analysis::study::Study;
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

pub fn log_lines(study: &Study, filter: &LogFilter) -> Vec<LogLine> {
    let search = filter.search.trim().to_lowercase();
    let is_wanted = |line: &str| {
        !line.trim().is_empty()
            && (filter.shows_records || !line.contains(PREFIX))
            && without_colours(line).to_lowercase().contains(&search)
    };
    let lines = Turn::all()
        .zip(study.view_turns())
        .flat_map(|(turn, entry)| entry.stderr.lines().map(move |line| (turn, line)));
    lines
        .filter(|(_, line)| is_wanted(line))
        .take(MOST_LINES)
        .map(|(turn, line)| (turn, printable(line)))
        .collect()
}

/// A bot's text as it can be shown: not too long, and with no control characters.
pub fn printable(text: &str) -> String {
    let visible = |c: char| if c.is_control() && c != '\n' && c != '\t' { '·' } else { c };
    let text = without_colours(text);
    let ellipsis = text.chars().nth(MOST_CHARACTERS).map(|_| '…');
    text.chars().take(MOST_CHARACTERS).map(visible).chain(ellipsis).collect()
}
