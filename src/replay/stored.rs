//! Documents that are kept in the user's configuration folder.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::json::JsonFile;
use crate::support::file_lock::FileLock;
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
        document
            .with_context(|| format!("cannot load {} (delete it to start afresh)", path.display()))
    }

    /// Reads, changes and writes the document, while no other process can. It gives the new
    /// document.
    ///
    /// If the file is damaged or `change` fails, nothing is written.
    fn change(folder: &Path, change: impl FnOnce(&mut Self) -> Result<()>) -> Result<Self> {
        write_locked(folder, || {
            let mut document = Self::load(folder)?;
            change(&mut document)?;
            Ok(document)
        })
    }

    /// Writes the document over whatever is stored.
    fn replace(self, folder: &Path) -> Result<Self> {
        write_locked(folder, || Ok(self))
    }
}

fn write_locked<T: Stored>(folder: &Path, make: impl FnOnce() -> Result<T>) -> Result<T> {
    std::fs::create_dir_all(folder)
        .with_context(|| format!("cannot create {}", folder.display()))?;
    let _lock = FileLock::wait(&T::path(folder))?;
    let document = make()?;
    save(&T::path(folder), document.to_pretty_json()?, Existing::Replace)?;
    Ok(document)
}
