//! Documents that are kept in the user's configuration folder.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use directories::ProjectDirs;

use crate::replay::json::Document;
use crate::replay::save::{save, Existing};
use crate::replay::text::read_text;

/// The user's folder for pacscope's configuration. `PACSCOPE_CONFIG` names another.
pub fn config_folder() -> Result<PathBuf> {
    let usual = || ProjectDirs::from("", "", "pacscope").map(|folders| folders.config_dir().to_owned());
    let folder = std::env::var_os("PACSCOPE_CONFIG").map(PathBuf::from).or_else(usual);
    folder.context("there is no home folder; name a folder in PACSCOPE_CONFIG")
}

/// A document of which a folder has one, named after its kind.
pub trait Stored: Document + Default {
    fn path(folder: &Path) -> PathBuf {
        folder.join(Self::KIND).with_extension("json")
    }

    /// The saved document, or the default if none has been saved.
    fn load(folder: &Path) -> Result<Self> {
        let path = Self::path(folder);
        if !path.exists() {
            return Ok(Self::default());
        }
        let document = read_text(&path).and_then(|text| Self::from_json(&text));
        document.with_context(|| format!("cannot load {} (delete it to start afresh)", path.display()))
    }

    fn save(&self, folder: &Path) -> Result<()> {
        std::fs::create_dir_all(folder).with_context(|| format!("cannot create {}", folder.display()))?;
        save(&Self::path(folder), self.to_pretty_json()?, Existing::Replace)
    }
}
