//! Tells whether a file has changed, without reading it.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// A file that never comes to rest, such as the log of a running bot, is reported after this many
/// looks.
const MOST_RESTLESS_LOOKS: usize = 4;

/// What changes whenever a file does.
#[derive(Clone, Debug, PartialEq)]
pub struct FileStamp {
    target: PathBuf,
    modified: SystemTime,
    bytes: u64,
}

/// Follows one file from look to look.
pub struct FileChanges {
    path: PathBuf,
    reported: Option<FileStamp>,
    last_seen: Option<FileStamp>,
    restless_looks: usize,
}

impl FileStamp {
    /// `None` if there is no such file. A symbolic link is followed.
    pub fn of(path: &Path) -> Option<Self> {
        let metadata = path.metadata().ok()?;
        let target = path.canonicalize().ok()?;
        Some(Self { target, modified: metadata.modified().ok()?, bytes: metadata.len() })
    }
}

impl FileChanges {
    /// `stamp` is the one that the file had when it was read.
    pub fn since(path: PathBuf, stamp: Option<FileStamp>) -> Self {
        Self { path, last_seen: stamp.clone(), reported: stamp, restless_looks: 0 }
    }

    /// True once for each change, when the file has stayed the same since the look before.
    pub fn look(&mut self) -> bool {
        let now = FileStamp::of(&self.path);
        let is_at_rest = now == self.last_seen;
        self.last_seen.clone_from(&now);
        if now.is_none() || now == self.reported {
            return false;
        }
        self.restless_looks += 1;
        if !is_at_rest && self.restless_looks <= MOST_RESTLESS_LOOKS {
            return false;
        }
        self.restless_looks = 0;
        self.reported = now;
        true
    }
}
