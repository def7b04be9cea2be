//! The open match with all that the user has added to it, and how much of that is on disk.

pub mod annotations;
pub mod autosave;
pub mod file_stamp;
pub mod line;
pub mod source;
pub mod stored_line;
pub mod tree;
pub mod tree_file;

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use egui::util::undoer::Undoer;

use super::setup::WeightEdits;
use crate::game::league::League;
use crate::support::progress::Progress;
use annotations::Annotations;
use autosave::Autosave;
use source::{Loaded, OpenFile, Source};
use tree::MatchTree;

pub struct Document {
    pub id: MatchId,
    pub source: Source,
    pub file: Option<OpenFile>,
    pub tree: MatchTree,
    pub undoer: Undoer<UndoStep>,
    /// The annotations that the source itself has.
    pub in_source: Annotations,
    /// The annotations that are on disk, in a file or in an autosaved copy. `None` if not even the
    /// match is.
    pub on_disk: Option<Annotations>,
    pub autosave: Autosave,
    /// The copy that was last read or written.
    pub autosave_path: Option<PathBuf>,
    /// The annotations that could not be autosaved, and why.
    pub autosave_failure: Option<(Annotations, String)>,
    /// The copies that were found of other matches, which the source no longer holds.
    pub set_aside: Vec<PathBuf>,
}

/// Tells a match from those that were open before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MatchId(usize);

/// All that undo covers.
#[derive(Clone, PartialEq)]
pub struct UndoStep {
    pub weights: WeightEdits,
    pub annotations: Annotations,
}

/// Where autosaved copies are looked for.
#[derive(Clone, Default)]
pub struct Storage {
    /// The configuration folder, if this system has one.
    pub config: Option<PathBuf>,
    /// The league of replays that do not say.
    pub league: Option<League>,
}

impl Document {
    /// Brings back what was autosaved for this match, and what is in the copy `also`. That is slow.
    pub fn new(
        loaded: Loaded,
        storage: &Storage,
        also: Option<&Path>,
        progress: &Progress,
    ) -> Self {
        static OPENED: AtomicUsize = AtomicUsize::new(1);
        let Loaded { source, file, mut tree, is_on_disk, .. } = loaded;
        let in_source = tree.annotations.clone();
        let autosave = Autosave::new(storage.config.as_deref(), &source);
        let restored = autosave.restore(&mut tree, also, storage.league, progress);
        Self {
            id: MatchId(OPENED.fetch_add(1, Ordering::Relaxed)),
            on_disk: is_on_disk.then(|| tree.annotations.clone()),
            source,
            file,
            tree,
            undoer: Undoer::default(),
            in_source,
            autosave,
            autosave_path: restored.newest,
            autosave_failure: None,
            set_aside: restored.set_aside,
        }
    }

    pub fn undo_step(&self, weights: &WeightEdits) -> UndoStep {
        UndoStep { weights: weights.clone(), annotations: self.tree.annotations.clone() }
    }

    /// Whether dropping this would lose something.
    pub fn is_dirty(&self) -> bool {
        self.on_disk.as_ref() != Some(&self.tree.annotations)
    }

    /// Whether the match is one of several in its file.
    pub fn shares_its_file(&self) -> bool {
        self.file.as_ref().is_some_and(|file| file.match_count() > 1)
    }

    pub fn is_from(&self, path: &Path) -> bool {
        let own = self.source.path().and_then(|own| own.canonicalize().ok());
        own.is_some() && own == path.canonicalize().ok()
    }

    /// Takes in a newer reading of the same match. What the user has added stays.
    pub fn update(&mut self, newer: Self) {
        self.tree.original = newer.tree.original;
        self.file = newer.file;
        if newer.in_source.digest() == self.in_source.digest() {
            return;
        }
        self.tree.annotations.absorb(&newer.in_source);
        self.in_source = newer.in_source;
        // The file may have lost what was saved in it, and then that needs saving again.
        let has_all = newer.tree.annotations.digest() == self.tree.annotations.digest();
        self.on_disk =
            Some(if has_all { self.tree.annotations.clone() } else { newer.tree.annotations });
    }
}
