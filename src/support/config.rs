//! Finds the user's configuration folder.

use std::path::PathBuf;

use anyhow::{Context, Result};
use directories::ProjectDirs;

/// The user's folder for pacscope's configuration. `PACSCOPE_CONFIG` names another.
pub fn config_folder() -> Result<PathBuf> {
    if let Some(folder) = std::env::var_os("PACSCOPE_CONFIG") {
        return Ok(folder.into());
    }
    let folders = ProjectDirs::from("", "", "pacscope")
        .context("there is no home folder; name a folder in PACSCOPE_CONFIG")?;
    Ok(folders.config_dir().to_owned())
}
