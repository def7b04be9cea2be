//! Finds the line that names an exception in what a program wrote to stderr.

/// How the common runtimes announce an exception or a panic.
const EXCEPTION_SIGNS: [&str; 11] = [
    "Error:",
    "Exception:",
    "Error)",
    "Exception in thread",
    "Unhandled exception",
    "terminate called",
    "Assertion `",
    "panicked at",
    "has overflowed its stack",
    "panic:",
    "atal error:",
];
/// What a shell or the site prints after a signal. It says less than an exception before it.
const SIGNAL_SIGNS: [&str; 3] = ["Segmentation fault", "Aborted", "Floating point exception"];
/// How the lines of a trace begin, where they are not indented.
const FRAME_STARTS: [&str; 5] = ["at ", "from ", "#", "main.", "Traceback "];

/// An exception, or failing that a fatal signal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Exception {
    /// Its own line, with its message if that has the next line.
    pub text: String,
    /// How many lines follow it that are no part of a trace.
    pub lines_after: usize,
    /// Whether it comes with a trace or a signal, which a bot's own error message does not.
    pub is_fatal: bool,
}

impl Exception {
    /// The last one in `stderr`, however long its trace is.
    pub fn find(stderr: &str) -> Option<Self> {
        let is_text = |line: &&str| !line.trim().is_empty() && !line.contains("@pac");
        let lines: Vec<&str> = stderr.lines().filter(is_text).collect();
        let signal = lines.iter().rposition(|line| has_any(line, &SIGNAL_SIGNS));
        let index = lines.iter().rposition(|line| names_exception(line)).or(signal)?;

        let mut text = lines[index].trim().to_owned();
        let later = &lines[index + 1..];
        if let Some(next) = later.first() {
            // Rust and C++ give the message a line of its own.
            if text.ends_with(':') || next.trim_start().starts_with("what():") {
                text = format!("{text} {}", next.trim());
            }
        }
        // Python prints the trace before the exception.
        let nearby = &lines[index.saturating_sub(1)..];
        let has_trace = nearby.iter().any(|line| is_frame(line));
        let is_fatal = has_trace || signal.is_some() || text.contains("panicked at");
        let lines_after = later.iter().filter(|line| !is_frame(line)).count();
        Some(Self { text, lines_after, is_fatal })
    }
}

/// Whether `stderr` has nothing but, at most, the rest of a trace.
pub fn is_only_trace(stderr: &str) -> bool {
    stderr.lines().all(|line| line.is_empty() || is_frame(line))
}

fn names_exception(line: &str) -> bool {
    let has_no_message = line.ends_with("Error") || line.ends_with("Exception");
    !is_frame(line) && (has_no_message || has_any(line, &EXCEPTION_SIGNS))
}

fn is_frame(line: &str) -> bool {
    line.starts_with([' ', '\t']) || FRAME_STARTS.iter().any(|start| line.starts_with(start))
}

fn has_any(line: &str, signs: &[&str]) -> bool {
    signs.iter().any(|sign| line.contains(sign))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_language_s_exception_is_found_beside_a_long_trace() {
        let frames = "\tat Search.walk(Search.java:70)\n".repeat(500);
        let java = "Exception in thread \"main\" java.lang.StackOverflowError";
        let panic = "thread 'main' panicked at src/main.rs:2:5:";
        let thrown = "terminate called after throwing an instance of 'std::out_of_range'";
        for (stderr, text) in [
            (format!("thinking\n{java}\n{frames}"), java.to_owned()),
            (
                "Traceback (most recent call last):\n    raise KeyError(3)\nKeyError: 3\n".into(),
                "KeyError: 3".into(),
            ),
            ("    assert pacs\nAssertionError\n".into(), "AssertionError".into()),
            (format!("{panic}\nno route\nnote: run with\n"), format!("{panic} no route")),
            (format!("{thrown}\n  what(): at\nAborted.\n"), format!("{thrown} what(): at")),
            ("Segmentation fault.\nat Answer.cpp line 3\n".into(), "Segmentation fault.".into()),
        ] {
            let exception = Exception::find(&stderr).unwrap();
            assert_eq!((exception.text, exception.is_fatal), (text, true));
        }
    }

    #[test]
    fn a_bot_s_own_words_are_not_fatal() {
        assert!(!Exception::find("Error: no path\nwaiting\n").unwrap().is_fatal);
        assert_eq!(Exception::find("@pac {\"note\":\"Error: none\"}\nthinking\n"), None);
    }
}
