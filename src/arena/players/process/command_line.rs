//! Splits a bot's command into words. No shell is involved, so a mistyped program fails to start.

use std::path::Path;

use anyhow::{Context, Result};

/// The program and its arguments, by this system's rules of quoting. A file's path needs no quotes.
pub fn split(command: &str) -> Result<Vec<String>> {
    if Path::new(command).is_file() {
        // A bare name would be looked for on the PATH only.
        return Ok(vec![Path::new(".").join(command).display().to_string()]);
    }
    let words = if cfg!(windows) { split_as_windows(command) } else { shlex::split(command) };
    words.context("a quote is not closed")
}

/// Only double quotes group words, and a backslash is an ordinary character of a path.
fn split_as_windows(command: &str) -> Option<Vec<String>> {
    let mut is_quoted = false;
    let is_gap = |c: char| {
        is_quoted ^= c == '"';
        c.is_whitespace() && !is_quoted
    };
    let words =
        command.split(is_gap).filter(|word| !word.is_empty()).map(|word| word.replace('"', "")).collect();
    (!is_quoted).then_some(words)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn windows_paths_keep_their_backslashes_and_apostrophes() {
        let words = split_as_windows(r#""C:\My Bots\py.exe"  C:\it's\ボット.py """#).unwrap();
        assert_eq!(words, [r"C:\My Bots\py.exe", r"C:\it's\ボット.py", ""]);
        assert_eq!(split_as_windows(r#"bot "open"#), None);
    }
}
