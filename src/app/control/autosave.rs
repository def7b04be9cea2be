//! Keeps pasted and played matches, lines and notes in the configuration folder, so that nothing
//! depends on Save.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::Control;
use crate::app::action::{Action, Job};
use crate::app::model::tree_file::Saveable;
use crate::support::save::{save, Existing};

pub const AUTOSAVE_FOLDER: &str = "autosave";

impl Control {
    /// Each opened match gets a file of its own, and only that file is ever replaced.
    pub(super) fn autosave_if_changed(&mut self) {
        let tree = &self.state.tree;
        let is_naming_the_file = self.state.autosave.is_none() && self.jobs.is_running(Job::Saving);
        if tree.annotations == self.saved_annotations || is_naming_the_file {
            return;
        }
        self.saved_annotations.clone_from(&tree.annotations);
        let (saveable, config, own_file) = (
            Saveable::without_edits(&self.state),
            self.config.clone(),
            self.state.autosave.clone(),
        );
        let title =
            format!("{} with lines", Path::new(&tree.source.name()).with_extension("").display());
        let (match_id, warning) = (
            self.state.match_id,
            "the lines and notes have no copy on disk, so save the match to keep them",
        );
        self.jobs.enqueue(Job::Saving, None, move |_| {
            let text = saveable.to_file_text().context(warning)?;
            let path = match own_file {
                Some(path) => save(&path, text, Existing::Replace).map(|()| path),
                None => autosave(config.as_deref(), &title, "json", &text),
            };
            Ok(vec![Action::Autosaved(match_id, path.context(warning)?)])
        });
    }
}

/// Writes `text` to a new file named after `title`.
pub fn autosave(
    config: Option<&Path>,
    title: &str,
    extension: &str,
    text: &str,
) -> Result<PathBuf> {
    let folder = config
        .context("there is no home folder; name a folder in PACSCOPE_CONFIG")?
        .join(AUTOSAVE_FOLDER);
    std::fs::create_dir_all(&folder)
        .with_context(|| format!("cannot create {}", folder.display()))?;
    let stem: String =
        title.chars().take(80).map(|c| if c.is_alphanumeric() { c } else { '-' }).collect();
    let mut path = folder.join(format!("{stem}.{extension}"));
    let mut copies = 1;
    while path.exists() {
        copies += 1;
        path = folder.join(format!("{stem}-{copies}.{extension}"));
    }
    save(&path, text, Existing::Keep)?;
    Ok(path)
}
