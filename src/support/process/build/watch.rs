//! Notices that a bot's files have changed, by their sizes and times alone.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::files::BotFiles;
use super::named::Role;

/// The size and the time of change of each of a bot's files.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Stamps(BTreeMap<PathBuf, Option<(u64, SystemTime)>>);

/// Follows a bot from build to build. It is asked now and then, and costs one look at each file.
#[derive(Clone, Debug, Default)]
pub struct BuildWatch {
    files: Option<BotFiles>,
    /// Those of the last build that was reported.
    known: Stamps,
    /// Those of the last look, if they were not the known ones.
    changing: Option<Stamps>,
}

impl Stamps {
    pub fn of(files: &BotFiles) -> Self {
        // A path as it was typed also shows a symbolic link that now leads elsewhere.
        let run =
            files.named.iter().filter(|named| matches!(named.role, Role::File | Role::Script));
        let links = run.map(|named| named.path.as_path()).filter(|&path| leads_into(path, files));
        let mut stamps = Self::of_paths(files.paths().chain(links));
        // An empty file that is not code is most likely a report that is about to be written.
        for path in files.data_paths() {
            if stamp(path).is_some_and(|(bytes, _)| bytes == 0) {
                stamps.0.remove(path);
            }
        }
        stamps
    }

    /// The files that are not as they were.
    pub fn changed(&self) -> Vec<PathBuf> {
        let changed = self.0.iter().filter(|(path, known)| stamp(path) != **known);
        changed.map(|(path, _)| path.clone()).collect()
    }

    fn of_paths<'a>(paths: impl Iterator<Item = &'a Path>) -> Self {
        Self(paths.map(|path| (path.to_owned(), stamp(path))).collect())
    }

    fn retaken(&self) -> Self {
        Self::of_paths(self.0.keys().map(PathBuf::as_path))
    }
}

impl BuildWatch {
    /// A watch for changes since `known` were taken of `files`.
    pub fn new(files: BotFiles, known: Stamps) -> Self {
        Self { files: Some(files), known, changing: None }
    }

    /// True once for each change, when the files have stayed the same since the call before.
    ///
    /// It waits while something that the command names is missing, as it is during a clean build.
    pub fn has_changed(&mut self) -> bool {
        let Some(files) = &mut self.files else { return false };
        let now = self.known.retaken();
        if now == self.known {
            self.changing = None;
            return false;
        }
        let is_quiet = self.changing.as_ref() == Some(&now);
        self.changing = Some(now);
        if !is_quiet || is_incomplete(files) {
            return false;
        }
        *files = files.relisted();
        self.known = Stamps::of(files);
        self.changing = None;
        true
    }
}

fn is_incomplete(files: &BotFiles) -> bool {
    let mut needed = files.named.iter().filter(|named| named.role != Role::Argument).take(1);
    needed.any(|main| !main.path.exists()) || files.relisted().paths().next().is_none()
}

fn leads_into(path: &Path, files: &BotFiles) -> bool {
    path.canonicalize().is_ok_and(|real| files.files.contains_key(&real))
}

fn stamp(path: &Path) -> Option<(u64, SystemTime)> {
    let file = path.metadata().ok()?;
    Some((file.len(), file.modified().ok()?))
}
