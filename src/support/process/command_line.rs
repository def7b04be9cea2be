//! Splits a bot's command into words. No shell is involved, so a mistyped program fails to start.

use std::path::Path;

use anyhow::{ensure, Context, Result};

use crate::support::typed::{expand_home, typed_path};

/// A command such as `PAC_fear=3 python3 ~/bot.py`.
#[derive(Clone, Debug, PartialEq)]
pub struct CommandLine {
    /// The environment variables that it sets.
    pub variables: Vec<(String, String)>,
    /// The program, then its arguments.
    pub words: Vec<String>,
}

impl CommandLine {
    /// Splits by this system's rules of quoting. A file's path needs no quotes.
    pub fn parse(command: &str) -> Result<Self> {
        let (variables, rest) = split_variables(command);
        let variables =
            variables.into_iter().map(|(name, value)| (name.into(), value.into())).collect();
        let path = typed_path(rest);
        if path.is_file() {
            // A bare name would be looked for on the PATH only.
            return Ok(Self {
                variables,
                words: vec![Path::new(".").join(path).display().to_string()],
            });
        }
        let words = if cfg!(windows) { split_as_windows(rest) } else { shlex::split(rest) };
        let words = words.context("a quote is not closed")?;
        ensure!(!words.is_empty(), "the command is empty");
        Ok(Self { variables, words: words.iter().map(|word| expand_home(word)).collect() })
    }

    /// The text that [`Self::parse`] reads as this.
    pub fn to_text(&self) -> Result<String> {
        let variables = self.variables.iter().map(|(name, value)| Ok(format!("{name}={value}")));
        let words = self.words.iter().map(|word| {
            Ok(if cfg!(windows) {
                format!("\"{word}\"")
            } else {
                shlex::try_quote(word)?.into_owned()
            })
        });
        Ok(variables.chain(words).collect::<Result<Vec<_>>>()?.join(" "))
    }
}

/// The unquoted `NAME=VALUE` words that `command` begins with, and the rest of it.
pub fn split_variables(command: &str) -> (Vec<(&str, &str)>, &str) {
    let is_variable = |(name, value): &(&str, &str)| {
        let is_name =
            !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
        is_name && !value.contains(['"', '\''])
    };
    let (mut variables, mut rest) = (Vec::new(), command.trim());
    while let Some((word, after)) = rest.split_once(char::is_whitespace) {
        let Some(variable) = word.split_once('=').filter(is_variable) else { break };
        variables.push(variable);
        rest = after.trim_start();
    }
    (variables, rest)
}

/// Only double quotes group words, and a backslash is an ordinary character of a path.
fn split_as_windows(command: &str) -> Option<Vec<String>> {
    let mut is_quoted = false;
    let is_gap = |c: char| {
        is_quoted ^= c == '"';
        c.is_whitespace() && !is_quoted
    };
    let words = command
        .split(is_gap)
        .filter(|word| !word.is_empty())
        .map(|word| word.replace('"', ""))
        .collect();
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

    #[test]
    fn only_leading_words_set_variables() {
        let line = CommandLine::parse("PAC_a=-1.5  B=2 bot C=3 \"a b\"").unwrap();
        assert_eq!(line.variables, [("PAC_a".into(), "-1.5".into()), ("B".into(), "2".into())]);
        assert_eq!(line.words, ["bot", "C=3", "a b"]);
        assert_eq!(CommandLine::parse(&line.to_text().unwrap()).unwrap(), line);
    }
}
