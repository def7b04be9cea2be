//! Finds the user's configuration folder.

use std::path::PathBuf;

use anyhow::{Context, Result};
use directories::ProjectDirs;

/// The user's folder for pacscope's configuration. `PACSCOPE_CONFIG` names another.
pub fn config_folder() -> Result<PathBuf> {
    let usual =
        || ProjectDirs::from("", "", "pacscope").map(|folders| folders.config_dir().to_owned());
    let folder = std::env::var_os("PACSCOPE_CONFIG").map(PathBuf::from).or_else(usual);
    folder.context("there is no home folder; name a folder in PACSCOPE_CONFIG")
}
