//! Splits a bot's command into words. No shell is involved, so a mistyped program fails to start.

use std::path::{Path, PathBuf};

use anyhow::{ensure, Context, Result};

use crate::support::typed::{expand_home, typed_path};

/// The variable that names the folder to run a command in.
const FOLDER_VARIABLE: &str = "PACSCOPE_DIR";

/// A command such as `PAC_fear=3 python3 ~/bot.py`.
#[derive(Clone, Debug, PartialEq)]
pub struct CommandLine {
    /// The environment variables that it sets.
    pub variables: Vec<(String, String)>,
    /// The program, then its arguments.
    pub words: Vec<String>,
}

/// A `NAME=VALUE` word as it was typed, with any quotes around the value.
pub struct Assignment<'a> {
    pub name: &'a str,
    pub value: &'a str,
}

impl CommandLine {
    /// Splits by this system's rules of quoting. A file's path needs no quotes.
    pub fn parse(command: &str) -> Result<Self> {
        let (assignments, rest) = split_variables(command);
        let mut line = Self { variables: Vec::new(), words: Vec::new() };
        for Assignment { name, value } in assignments {
            line.variables.push((name.to_owned(), split_words(value)?.concat()));
        }
        let path = typed_path(rest);
        if line.resolve(&path).is_file() {
            // A bare name would be looked for on the PATH only.
            line.words.push(Path::new(".").join(path).display().to_string());
            return Ok(line);
        }
        line.words = split_words(rest)?.iter().map(|word| expand_home(word)).collect();
        ensure!(!line.words.is_empty(), "the command is empty");
        Ok(line)
    }

    /// The text that [`Self::parse`] reads as this.
    pub fn to_text(&self) -> Result<String> {
        let mut parts = Vec::new();
        for (name, value) in &self.variables {
            parts.push(format!("{name}={}", quoted(value)?));
        }
        for word in &self.words {
            parts.push(quoted(word)?);
        }
        Ok(parts.join(" "))
    }

    pub fn variable(&self, name: &str) -> Option<&str> {
        let (_, value) = self.variables.iter().rfind(|(other, _)| other == name)?;
        Some(value)
    }

    pub fn set_variable(&mut self, name: &str, value: String) {
        self.variables.retain(|(other, _)| other != name);
        self.variables.push((name.to_owned(), value));
    }

    /// The folder that it runs in, as an absolute path.
    pub fn folder(&self) -> PathBuf {
        let folder = expand_home(self.variable(FOLDER_VARIABLE).unwrap_or("."));
        std::path::absolute(&folder).unwrap_or_else(|_| folder.into())
    }

    pub fn set_folder(&mut self, folder: &Path) {
        self.set_variable(FOLDER_VARIABLE, folder.display().to_string());
    }

    /// The folder that the command itself names to run in.
    pub fn own_folder(&self) -> Option<PathBuf> {
        self.variable(FOLDER_VARIABLE)?;
        Some(self.folder())
    }

    /// Where `path` leads when the command runs.
    pub fn resolve(&self, path: impl AsRef<Path>) -> PathBuf {
        self.folder().join(path)
    }

    /// Whether both say the same, but for the folders that they run in and that their paths lead
    /// to.
    pub fn is_like(&self, other: &Self) -> bool {
        self.without_folders() == other.without_folders()
    }

    /// Whether the files that the two name in the same places have the same contents.
    pub fn names_equal_files(&self, other: &Self) -> bool {
        self.words.iter().zip(&other.words).all(|(word, other_word)| {
            let [path, other_path] = [self.resolve(word), other.resolve(other_word)];
            let are_two_files = path != other_path && path.is_file() && other_path.is_file();
            !are_two_files || std::fs::read(path).ok() == std::fs::read(other_path).ok()
        })
    }

    fn without_folders(&self) -> Vec<String> {
        let mut parts = Vec::new();
        for (name, value) in self.variables.iter().filter(|(name, _)| name != FOLDER_VARIABLE) {
            parts.push(format!("{name}={}", last_part(value)));
        }
        parts.sort();
        parts.extend(self.words.iter().map(|word| last_part(word).to_owned()));
        parts
    }

    /// Whether the program is given by its path, and not by a name to look for on the PATH.
    pub fn has_program_path(&self) -> bool {
        self.words[0].contains(std::path::is_separator)
    }
}

/// The `NAME=VALUE` words that `command` begins with, and the rest of it.
pub fn split_variables(command: &str) -> (Vec<Assignment<'_>>, &str) {
    let mut assignments = Vec::new();
    let mut rest = command.trim();
    while let Some((assignment, after)) = leading_assignment(rest) {
        assignments.push(assignment);
        rest = after.trim_start();
    }
    (assignments, rest)
}

fn leading_assignment(text: &str) -> Option<(Assignment<'_>, &str)> {
    let (name, rest) = text.split_once('=')?;
    if name.is_empty() || !name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_') {
        return None;
    }
    // The value ends at the first gap before which every quote is closed.
    let mut gaps = rest.match_indices(char::is_whitespace).map(|(offset, _)| offset);
    let end = gaps.find(|&end| split_words(&rest[..end]).is_ok())?;
    Some((Assignment { name, value: &rest[..end] }, &rest[end..]))
}

fn last_part(path: &str) -> &str {
    path.rsplit(std::path::is_separator).next().unwrap_or(path)
}

fn split_words(text: &str) -> Result<Vec<String>> {
    let words = if cfg!(windows) { split_as_windows(text) } else { shlex::split(text) };
    words.context("a quote is not closed")
}

fn quoted(word: &str) -> Result<String> {
    if cfg!(windows) {
        return Ok(format!("\"{word}\""));
    }
    Ok(shlex::try_quote(word)?.into_owned())
}

/// Only double quotes group words, and a backslash is an ordinary character of a path.
fn split_as_windows(command: &str) -> Option<Vec<String>> {
    let mut words = Vec::new();
    let mut word: Option<String> = None;
    let mut is_quoted = false;
    for c in command.chars() {
        if c == '"' {
            is_quoted = !is_quoted;
            word.get_or_insert_default();
        } else if c.is_whitespace() && !is_quoted {
            words.extend(word.take());
        } else {
            word.get_or_insert_default().push(c);
        }
    }
    if is_quoted {
        return None;
    }
    words.extend(word);
    Some(words)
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
        let line = CommandLine::parse("PAC_a=-1.5  B=\"2 it's\" bot C=3 \"a b\"").unwrap();
        assert_eq!([line.variable("PAC_a"), line.variable("B")], [Some("-1.5"), Some("2 it's")]);
        assert_eq!(line.words, ["bot", "C=3", "a b"]);
        assert_eq!(CommandLine::parse(&line.to_text().unwrap()).unwrap(), line);
    }
}
