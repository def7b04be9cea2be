//! Makes text from a file fit to be quoted inside a line of output.

use super::stack_trace::Exception;
use super::text::without_colours;

/// The most characters that are shown of a name.
const MAX_LABEL_CHARACTERS: usize = 100;
/// How much of a program's stderr a message quotes.
const TAIL_LINES: usize = 6;

/// `text` with its line ends and other control characters spelt out, so that it stays one line.
pub fn inline(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '\n' => safe += "\\n",
            '\t' => safe += "    ",
            c if c.is_control() || matches!(c, '\u{2028}' | '\u{2029}') => {
                safe += &format!("\\u{:04x}", u32::from(c));
            }
            c => safe.push(c),
        }
    }
    safe
}

/// A name on one line. A long one loses its middle, since commands tend to differ at their ends.
pub fn label(name: &str) -> String {
    inline(&shortened(name, MAX_LABEL_CHARACTERS))
}

/// The last few lines of a program's stderr, to follow a sentence about its failure. They leave
/// out debug records, and begin with its exception if the trace after that is long.
pub fn end_of_stderr(stderr: &str) -> String {
    let stderr = without_colours(stderr);
    let is_text = |line: &&str| !line.trim().is_empty() && !line.starts_with("@pac");
    let mut lines: Vec<&str> = stderr.lines().rev().filter(is_text).take(TAIL_LINES).collect();
    if lines.is_empty() {
        return String::new();
    }
    lines.reverse();
    let exception = Exception::find(&stderr);
    if let (Some(exception), None) = (&exception, Exception::find(&lines.join("\n"))) {
        lines.splice(..0, [exception.text.as_str(), "…"]);
    }
    let lines: Vec<String> = lines.iter().map(|line| inline(&shortened(line, 300))).collect();
    format!(". Its stderr ends:\n| {}", lines.join("\n| "))
}

fn shortened(text: &str, most: usize) -> String {
    let length = text.chars().count();
    if length <= most {
        return text.to_owned();
    }
    let start: String = text.chars().take(most / 2).collect();
    let end: String = text.chars().skip(length - (most / 2 - 1)).collect();
    format!("{start}…{end}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_label_is_one_short_line() {
        assert_eq!(label("a\nb\r\u{1b}\u{2028}"), "a\\nb\\u000d\\u001b\\u2028");
        let long = label(&format!("{}z", "é".repeat(70_000)));
        assert!(long.chars().count() == MAX_LABEL_CHARACTERS && long.ends_with('z'));
    }
}
