//! Reads paths and seeds as people type and paste them.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use percent_encoding::percent_decode_str;

/// The path that is meant: it may be quoted, begin with `~`, or be a `file://` address.
///
/// A file that really has such a name comes first.
pub fn typed_path(typed: impl AsRef<Path>) -> PathBuf {
    let typed = typed.as_ref();
    if typed.exists() {
        return typed.to_owned();
    }
    let Some(text) = typed.to_str() else { return typed.to_owned() };
    let text = unquoted(text);
    let Some(address) = text.strip_prefix("file://") else { return expand_home(text).into() };
    let path = percent_decode_str(address.trim_start_matches("localhost")).decode_utf8_lossy();
    // An address has a slash before the drive letter.
    let path = if cfg!(windows) { path.trim_start_matches('/') } else { &path };
    path.into()
}

/// `word` with the home folder in place of a leading `~`, as a shell would have it.
pub fn expand_home(word: &str) -> String {
    let rest = word
        .strip_prefix('~')
        .filter(|rest| rest.is_empty() || rest.starts_with(std::path::is_separator));
    match rest.zip(std::env::home_dir()) {
        Some((rest, home)) => format!("{}{rest}", home.display()),
        None => word.to_owned(),
    }
}

/// A seed, bare or as the site shows it: `seed=123`.
pub fn typed_seed(typed: &str) -> Result<i64> {
    let text = unquoted(typed);
    let number = match text.split_once('=') {
        Some((key, number)) if key.trim().eq_ignore_ascii_case("seed") => number.trim(),
        _ => text,
    };
    number
        .parse()
        .ok()
        .with_context(|| format!("a seed is a whole number of 64 bits, not `{text}`"))
}

fn unquoted(text: &str) -> &str {
    let text = text.trim();
    ['"', '\'']
        .into_iter()
        .find_map(|quote| text.strip_prefix(quote)?.strip_suffix(quote))
        .unwrap_or(text)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[cfg(unix)]
    #[test]
    fn a_path_may_be_pasted_in_any_usual_form() {
        for typed in
            ["file:///a%20b/%C3%A9.json\r\n", "file://localhost/a b/é.json", " '/a b/é.json' "]
        {
            assert_eq!(typed_path(typed), Path::new("/a b/é.json"), "{typed}");
        }
        assert_eq!(typed_path("~/m.json"), std::env::home_dir().unwrap().join("m.json"));
        assert_eq!(typed_path("~m%20.json"), Path::new("~m%20.json"));
    }

    #[test]
    fn a_seed_may_be_pasted_from_the_site() {
        for typed in ["-7", "seed=-7\n", "\"Seed = -7\""] {
            assert_eq!(typed_seed(typed).unwrap(), -7, "{typed}");
        }
        assert!(["7.5", "turn=7", "", "9223372036854775808"]
            .iter()
            .all(|typed| typed_seed(typed).is_err()));
    }
}
