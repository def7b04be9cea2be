//! Keeps pasted and played matches, and every branch, in the configuration folder. Nothing there is replaced.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::support::save::{save, Existing};

pub const AUTOSAVE_FOLDER: &str = "autosave";

/// Writes `text` to a new file named after `title`. A file that has exactly this text already is used again.
pub fn autosave(config: Option<&Path>, title: &str, extension: &str, text: &str) -> Result<PathBuf> {
    let folder =
        config.context("there is no home folder; name a folder in PACSCOPE_CONFIG")?.join(AUTOSAVE_FOLDER);
    std::fs::create_dir_all(&folder).with_context(|| format!("cannot create {}", folder.display()))?;
    let stem: String = title.chars().take(80).map(|c| if c.is_alphanumeric() { c } else { '-' }).collect();
    let mut path = folder.join(format!("{stem}.{extension}"));
    let mut copies = 1;
    while path.exists() {
        if std::fs::read_to_string(&path).is_ok_and(|earlier| earlier == text) {
            return Ok(path);
        }
        copies += 1;
        path = folder.join(format!("{stem}-{copies}.{extension}"));
    }
    save(&path, text, Existing::Keep)?;
    Ok(path)
}
