//! Does what a file was chosen for: reads it, or writes what the user saves or exports.

use std::path::{Path, PathBuf};

use anyhow::{anyhow, Result};

use super::Control;
use crate::app::action::{Action, Job};
use crate::app::model::derived::Setup;
use crate::app::model::dialog::{Dialog, FilePurpose};
use crate::app::model::source::Source;
use crate::app::model::tree_file::Saveable;
use crate::app::views::export::{Animation, Picture};
use crate::replay::json::JsonFile;
use crate::support::file_lock::FileLock;
use crate::support::progress::Progress;
use crate::support::save::{save, Existing};

/// The animation that is first offered has this many turns.
const USUAL_ANIMATION_TURNS: isize = 12;

impl Control {
    pub(super) fn use_file(&mut self, purpose: FilePurpose, path: PathBuf, existing: Existing) {
        if purpose.writes() && self.shares_its_file() && self.is_open_file(&path) {
            return self.apply(Action::Fail(anyhow!(
                "{} holds other matches too, which would be lost. Choose another name",
                path.display()
            )));
        }
        if purpose.writes() && existing == Existing::Keep && path.is_file() {
            self.dialog = Some(Dialog::Replace { purpose, path });
            return;
        }
        self.dialog = None;
        let (state, theme) = (&self.state, self.ctx.theme());
        match purpose {
            FilePurpose::OpenReplay | FilePurpose::OpenFolder => self.open_paths(vec![path]),
            FilePurpose::LoadPreset => {
                let engine = state.engine().clone();
                self.jobs.enqueue(Job::Saving, None, move |_| {
                    Ok(vec![Action::SetWeights(engine.load_preset(&path)?)])
                });
            }
            FilePurpose::SaveReplay => {
                let saveable = Saveable::with_edits(state);
                self.jobs.enqueue(Job::Saving, Some(state.match_id), move |_| {
                    save_unless_in_use(&path, saveable.to_file_text()?.into(), existing)?;
                    Ok(vec![saved(&path), Action::SavedMatch(path)])
                });
            }
            FilePurpose::SavePreset => {
                let Setup { engine, values } = state.setup();
                self.write(Job::Saving, path, existing, move |_| {
                    Ok(engine.preset_text(&values)?.into())
                });
            }
            FilePurpose::ExportPins => {
                let pins = state.pins.clone();
                self.write(Job::Saving, path, existing, move |_| Ok(pins.to_pretty_json()?.into()));
            }
            FilePurpose::ExportBot => {
                let weights = state.values().to_weights();
                self.write(Job::Saving, path, existing, move |_| {
                    Ok(crate::bundle::source(&weights)?.into())
                });
            }
            FilePurpose::ExportPicture => {
                let picture = Picture::of(state, theme);
                self.write(Job::Exporting, path, existing, move |_| picture.to_png());
            }
            FilePurpose::ExportAnimation { first, last } => {
                let animation = Animation::of(state, theme, first..=last);
                self.write(Job::Exporting, path, existing, move |progress| {
                    animation.to_gif(progress)
                });
            }
        }
    }

    pub(super) fn animation_form(&self) -> Dialog {
        let (turn, last) = (self.state.cursor.turn, self.state.replay().last_turn());
        let first = turn.min(last.offset(1 - USUAL_ANIMATION_TURNS));
        Dialog::ExportAnimation {
            first: first.number(),
            last: first.offset(USUAL_ANIMATION_TURNS - 1).min(last).number(),
        }
    }

    /// A match that had no file of the user's is known by the one that it was saved to.
    pub(super) fn adopt_saved_file(&mut self, path: &Path) {
        if self.user_file().is_none() && self.state.tree.source.sample().is_none() {
            self.state.tree.source = Source::file(path);
            self.state.tree.file = None;
            self.watch_open_file();
        }
        self.add_recent(path);
    }

    /// Whether the open match is one of several in its file.
    pub(super) fn shares_its_file(&self) -> bool {
        self.state.tree.file.as_ref().is_some_and(|file| file.match_count() > 1)
    }

    fn is_open_file(&self, path: &Path) -> bool {
        let open = self.state.tree.source.path().and_then(|open| open.canonicalize().ok());
        open.is_some() && open == path.canonicalize().ok()
    }

    fn write(
        &mut self,
        job: Job,
        path: PathBuf,
        existing: Existing,
        contents: impl FnOnce(&Progress) -> Result<Vec<u8>> + Send + 'static,
    ) {
        self.jobs.enqueue(job, None, move |progress| {
            let contents = contents(progress)?;
            progress.check()?;
            save_unless_in_use(&path, contents, existing)?;
            Ok(vec![saved(&path)])
        });
    }
}

/// Fails if a run of the arena is writing that file.
fn save_unless_in_use(path: &Path, contents: Vec<u8>, existing: Existing) -> Result<()> {
    let _lock = FileLock::claim(path)?;
    save(path, contents, existing)
}

fn saved(path: &Path) -> Action {
    Action::Tell(format!("Saved {}", path.display()))
}
