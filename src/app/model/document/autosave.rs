//! Keeps a match's lines and notes in the configuration folder, so that nothing depends on Save.
//!
//! A copy is a whole tree file, at `autosave/SOURCE/BASE/NAME.json`. `SOURCE` stands for where the
//! match came from, so opening it again finds its copies. `BASE` stands for the annotations that
//! the source had when the copy was written. If the source has others by now, neither hides the
//! other: they are merged.
//!
//! A window writes only to a copy whose lock it holds, so two windows never share one.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result};

use super::annotations::Annotations;
use super::source::{load_first, Source};
use super::tree::MatchTree;
use super::tree_file::to_file_text;
use crate::analysis::what_if::engine::Values;
use crate::game::league::League;
use crate::support::file_lock::FileLock;
use crate::support::process::checksum;
use crate::support::progress::Progress;
use crate::support::save::{save, Existing};

pub const AUTOSAVE_FOLDER: &str = "autosave";
const LONGEST_NAME: usize = 80;
/// So many windows can work on one match.
const MOST_COPIES: usize = 100;

/// The copies of one open match. A clone refers to the same ones.
#[derive(Clone)]
pub struct Autosave {
    config: Option<PathBuf>,
    source_key: String,
    title: String,
    /// The copies that this window may replace, because it has read or written them.
    owned: Arc<Mutex<Vec<(PathBuf, FileLock)>>>,
}

/// What was found on opening a match.
#[derive(Default)]
pub struct Restored {
    pub newest: Option<PathBuf>,
    /// The new places of the copies that belong to another match.
    pub set_aside: Vec<PathBuf>,
}

impl Autosave {
    pub fn new(config: Option<&Path>, source: &Source) -> Self {
        let identity = match source {
            Source::File { path, index } => {
                format!("{} {index}", path.canonicalize().unwrap_or(path.clone()).display())
            }
            Source::Sample(name) | Source::Unsaved(name) => name.clone(),
        };
        Self {
            config: config.map(Path::to_owned),
            source_key: checksum([identity].iter()),
            title: format!("{} with lines", source.stem()),
            owned: Arc::default(),
        }
    }

    /// Adds the annotations of every copy to `tree`, which is as its source has it.
    pub fn restore(
        &self,
        tree: &mut MatchTree,
        also: Option<&Path>,
        league: Option<League>,
        progress: &Progress,
    ) -> Restored {
        let base = tree.annotations.digest();
        let copies = self.copies();
        let mut restored = Restored::default();
        let mut merged = Annotations::default();
        let mut replaces_source = false;
        let unlisted = also.filter(|also| copies.iter().all(|copy| copy != also));
        for path in copies.iter().map(PathBuf::as_path).chain(unlisted) {
            let Ok(copy) = load_first(path, league, progress) else { continue };
            let lock = if Some(path) == unlisted { None } else { FileLock::claim(path).ok() };
            if tree.original.continues(&copy.tree.original) {
                merged.absorb(&copy.tree.annotations);
                replaces_source |= path.parent().is_some_and(|folder| folder.ends_with(&base));
                restored.newest = Some(path.to_owned());
                self.owned().extend(lock.map(|lock| (path.to_owned(), lock)));
            } else if lock.is_some() {
                restored.set_aside.extend(self.move_aside(path).ok());
            }
        }
        if replaces_source {
            tree.annotations = merged;
        } else {
            tree.annotations.absorb(&merged);
        }
        restored
    }

    /// Writes `tree` in place of this window's copies. `in_source` is what its source has.
    pub fn write(&self, tree: &MatchTree, in_source: &Annotations) -> Result<PathBuf> {
        let text = to_file_text(tree, &Values::default())?;
        let folder = self.source_folder()?.join(in_source.digest());
        let mut owned = self.owned();
        let reusable = owned.iter().map(|(path, _)| path).find(|path| path.starts_with(&folder));
        let path = match reusable {
            Some(path) => path.clone(),
            None => {
                let (path, lock) = claim_free_name(&folder, &self.title, "json")?;
                owned.push((path.clone(), lock));
                path
            }
        };
        create_folder(&folder)?;
        save(&path, text, Existing::Replace)?;
        for (outdated, lock) in owned.extract_if(.., |(other, _)| *other != path) {
            remove(&outdated, lock);
        }
        Ok(path)
    }

    /// Writes `tree` to a file of its own, because its source now holds another match.
    pub fn set_aside(&self, tree: &MatchTree) -> Result<PathBuf> {
        let text = to_file_text(tree, &Values::default())?;
        let path = keep_text(self.config.as_deref(), &self.title, "json", &text)?;
        self.clear();
        Ok(path)
    }

    /// Removes this window's copies, once all that they hold is in another file.
    pub fn clear(&self) {
        for (path, lock) in self.owned().drain(..) {
            remove(&path, lock);
        }
    }

    /// The oldest is first.
    fn copies(&self) -> Vec<PathBuf> {
        let Ok(folder) = self.source_folder() else { return Vec::new() };
        let mut copies: Vec<PathBuf> = entries(&folder).flat_map(|base| entries(&base)).collect();
        copies.retain(|path| path.extension().is_some_and(|extension| extension == "json"));
        copies.sort_by_key(|path| path.metadata().and_then(|file| file.modified()).ok());
        copies
    }

    fn move_aside(&self, copy: &Path) -> Result<PathBuf> {
        let folder = autosave_folder(self.config.as_deref())?;
        let (path, _lock) = claim_free_name(&folder, &self.title, "json")?;
        std::fs::rename(copy, &path)?;
        Ok(path)
    }

    fn source_folder(&self) -> Result<PathBuf> {
        Ok(autosave_folder(self.config.as_deref())?.join(&self.source_key))
    }

    fn owned(&self) -> MutexGuard<'_, Vec<(PathBuf, FileLock)>> {
        self.owned.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Writes `text` to a new file of the autosave folder, named after `title`.
pub fn keep_text(
    config: Option<&Path>,
    title: &str,
    extension: &str,
    text: &str,
) -> Result<PathBuf> {
    let (path, _lock) = claim_free_name(&autosave_folder(config)?, title, extension)?;
    save(&path, text, Existing::Keep)?;
    Ok(path)
}

fn autosave_folder(config: Option<&Path>) -> Result<PathBuf> {
    let config = config.context("there is no home folder; name a folder in PACSCOPE_CONFIG")?;
    Ok(config.join(AUTOSAVE_FOLDER))
}

fn claim_free_name(folder: &Path, title: &str, extension: &str) -> Result<(PathBuf, FileLock)> {
    create_folder(folder)?;
    let letters = title.chars().take(LONGEST_NAME);
    let stem: String = letters.map(|c| if c.is_alphanumeric() { c } else { '-' }).collect();
    let mut refusals = 0;
    let mut number = 0;
    loop {
        number += 1;
        let suffix = if number == 1 { String::new() } else { format!("-{number}") };
        let path = folder.join(format!("{stem}{suffix}.{extension}"));
        if path.exists() {
            continue;
        }
        match FileLock::claim(&path) {
            // Another window may have written it between the look and the claim.
            Ok(_) if path.exists() => {}
            Ok(lock) => return Ok((path, lock)),
            Err(error) if refusals == MOST_COPIES => return Err(error),
            Err(_) => refusals += 1,
        }
    }
}

fn create_folder(folder: &Path) -> Result<()> {
    std::fs::create_dir_all(folder).with_context(|| format!("cannot create {}", folder.display()))
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> {
    folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path())
}

/// A copy that cannot be removed does no harm: it is merged again when the match is next opened.
fn remove(copy: &Path, lock: FileLock) {
    let _ = std::fs::remove_file(copy);
    drop(lock);
    for folder in copy.ancestors().skip(1).take(2) {
        // This fails while the folder holds another window's copy.
        let _ = std::fs::remove_dir(folder);
    }
}
