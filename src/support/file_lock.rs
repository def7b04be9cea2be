//! Keeps two pacscope processes from writing one file.
//!
//! Saving replaces a file by another, so the lock is on a hidden file beside it.

use std::ffi::OsString;
use std::fs::{File, TryLockError};
use std::path::{Path, PathBuf};

use anyhow::{bail, Context, Result};

use super::save::link_target;

/// The right to write one file. Dropping it, or the end of the process, gives that up.
#[derive(Debug)]
pub struct FileLock {
    path: PathBuf,
    _file: File,
}

impl FileLock {
    /// Waits for whoever holds the lock.
    pub fn wait(path: &Path) -> Result<Self> {
        Self::take(path, |file| Ok(file.lock()?))
    }

    /// Fails if somebody holds the lock.
    pub fn claim(path: &Path) -> Result<Self> {
        Self::take(path, |file| match file.try_lock() {
            Err(TryLockError::WouldBlock) => bail!("another pacscope is writing to it"),
            locked => Ok(locked?),
        })
    }

    fn take(guarded: &Path, lock: impl Fn(&File) -> Result<()>) -> Result<Self> {
        Self::take_beside(guarded, lock)
            .with_context(|| format!("cannot save {}", guarded.display()))
    }

    fn take_beside(guarded: &Path, lock: impl Fn(&File) -> Result<()>) -> Result<Self> {
        let target = link_target(guarded)?;
        let name = [".".as_ref(), target.file_name().unwrap_or_default(), ".lock".as_ref()];
        let path = target.with_file_name(OsString::from_iter(name));
        loop {
            // Windows does not lock a file that is open for appending only.
            let file = File::options().write(true).create(true).truncate(false).open(&path)?;
            lock(&file)?;
            // The last holder may have removed this file while we waited for it.
            if !is_removed(&file)? {
                return Ok(Self { path, _file: file });
            }
        }
    }
}

impl Drop for FileLock {
    fn drop(&mut self) {
        if cfg!(unix) {
            // A lock file that stays behind holds nobody up.
            let _ = std::fs::remove_file(&self.path);
        }
    }
}

#[cfg(unix)]
fn is_removed(file: &File) -> Result<bool> {
    Ok(std::os::unix::fs::MetadataExt::nlink(&file.metadata()?) == 0)
}

#[cfg(not(unix))]
fn is_removed(_: &File) -> Result<bool> {
    Ok(false)
}
