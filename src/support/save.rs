//! Writes files so that nothing is lost: all at once, and never over another file unless asked to.
//!
//! A file that is replaced keeps its permissions, and a symbolic link is followed. Read-only files,
//! devices and pipes are refused.

use std::fs::File;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{bail, ensure, Context, Result};
use tempfile::NamedTempFile;

/// Linux follows no more links than this either.
const MAX_LINKS: usize = 40;

/// What to do if the file exists.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Existing {
    Keep,
    Replace,
}

/// Writes `contents` beside `path` and then renames it, so that a reader never sees half a file.
pub fn save(path: &Path, contents: impl AsRef<[u8]>, existing: Existing) -> Result<()> {
    write_and_rename(path, contents.as_ref(), existing)
        .with_context(|| format!("cannot save {}", path.display()))
}

/// Fails if a file cannot be written at `path`, so that no work is done in vain. It changes
/// nothing.
pub fn check_writable(path: &Path) -> Result<()> {
    stand_in(path).map(drop).with_context(|| format!("cannot save {}", path.display()))
}

/// Where `path` leads, even if no file is there yet.
pub(super) fn link_target(path: &Path) -> Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        let Ok(target) = path.read_link() else { return Ok(path) };
        path.pop();
        path.push(target);
    }
    bail!("its symbolic links form a loop")
}

fn write_and_rename(path: &Path, contents: &[u8], existing: Existing) -> Result<()> {
    let (mut file, target) = stand_in(path)?;
    file.write_all(contents)?;
    file.as_file().sync_all()?;
    let renamed = match existing {
        Existing::Keep => file.persist_noclobber(target),
        Existing::Replace => file.persist(target),
    };
    match renamed {
        Err(failure) if failure.error.kind() == ErrorKind::AlreadyExists => {
            bail!("that file already exists")
        }
        renamed => Ok(renamed.map(drop).map_err(|failure| failure.error)?),
    }
}

/// An empty temporary file, and the path whose place it can take.
fn stand_in(path: &Path) -> Result<(NamedTempFile, PathBuf)> {
    let old = path.metadata().ok();
    if let Some(old) = &old {
        ensure!(!old.is_dir(), "it is a folder");
        ensure!(old.is_file(), "it is a device or a pipe, not a file");
        ensure!(!old.permissions().readonly(), "it is read-only");
        // Renaming would also get around the permissions of somebody else's file.
        File::options().append(true).open(path)?;
    }
    let target = link_target(path)?;
    let folder =
        target.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    ensure!(folder.is_dir(), "there is no folder {}", folder.display());
    // The default would make the file private to its owner, as suits a temporary one.
    let file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    if let Some(old) = old {
        file.as_file().set_permissions(old.permissions())?;
    }
    Ok((file, target))
}
