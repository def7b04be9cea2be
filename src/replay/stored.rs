//! Documents that are kept in the user's configuration folder.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::json::JsonFile;
use crate::support::save::{save, Existing};
use crate::support::text::read_text;

/// A document of which a folder has one, named after its kind.
pub trait Stored: JsonFile + Default {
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
