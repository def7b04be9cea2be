//! Writes files so that nothing is lost: all at once, and never over another file unless asked to.

use std::io::{ErrorKind, Write};
use std::path::Path;

use anyhow::{bail, Context, Result};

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

fn write_and_rename(path: &Path, contents: &[u8], existing: Existing) -> Result<()> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    if !folder.is_dir() {
        bail!("there is no folder {}", folder.display());
    }
    // The default would make the file private to its owner, as suits a temporary one.
    let mut file = tempfile::Builder::new().make_in(folder, |path| std::fs::File::create_new(path))?;
    file.write_all(contents)?;
    file.as_file().sync_all()?;
    let renamed = match existing {
        Existing::Keep => file.persist_noclobber(path),
        Existing::Replace => file.persist(path),
    };
    match renamed {
        Err(failure) if failure.error.kind() == ErrorKind::AlreadyExists => bail!("that file already exists"),
        renamed => Ok(renamed.map(drop).map_err(|failure| failure.error)?),
    }
}
