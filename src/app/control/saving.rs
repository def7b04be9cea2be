//! Does what a file was chosen for: reads it, or writes what the user saves or exports.

use std::path::{Path, PathBuf};

use anyhow::{ensure, Result};

use super::Control;
use crate::app::action::{Action, Job};
use crate::app::model::dialog::{Dialog, FilePurpose};
use crate::app::model::document::annotations::Annotations;
use crate::app::model::document::autosave::Autosave;
use crate::app::model::document::source::Source;
use crate::app::model::document::tree_file::to_file_text;
use crate::app::model::setup::Version;
use crate::app::views::export::{Animation, Picture};
use crate::replay::json::JsonFile;
use crate::support::file_lock::FileLock;
use crate::support::progress::Progress;
use crate::support::save::{save, Existing};

/// The animation that is first offered has this many turns.
const USUAL_ANIMATION_TURNS: isize = 12;

impl Control {
    pub(super) fn use_file(
        &mut self,
        purpose: FilePurpose,
        path: PathBuf,
        existing: Existing,
    ) -> Result<()> {
        let document = &self.state.open.document;
        ensure!(
            !(purpose.writes() && document.shares_its_file() && document.is_from(&path)),
            "{} holds other matches too, which would be lost. Choose another name",
            path.display()
        );
        if purpose.writes() && existing == Existing::Keep && path.is_file() {
            self.dialog = Some(Dialog::Replace { purpose, path });
            return Ok(());
        }
        self.dialog = None;
        let Version { engine, values } = self.state.what_if().version;
        let theme = self.ctx.theme();
        match purpose {
            FilePurpose::OpenReplay | FilePurpose::OpenFolder => self.open_paths(vec![path]),
            FilePurpose::LoadPreset => self.jobs.enqueue(Job::Saving, None, move |_| {
                Ok(vec![Action::SetWeights(engine.load_preset(&path)?)])
            }),
            FilePurpose::SaveReplay => self.save_match(path, existing),
            FilePurpose::SavePreset => self
                .write(purpose, path, existing, move |_| Ok(engine.preset_text(&values)?.into())),
            FilePurpose::ExportPins => {
                let pins = self.state.setup.pins.clone();
                self.write(purpose, path, existing, move |_| Ok(pins.to_pretty_json()?.into()));
            }
            FilePurpose::ExportBot => self.write(purpose, path, existing, move |_| {
                Ok(crate::bundle::source(&values.to_weights())?.into())
            }),
            FilePurpose::ExportPicture => {
                let picture = Picture::of(&self.state.shown(), theme);
                self.write(purpose, path, existing, move |_| picture.to_png());
            }
            FilePurpose::ExportAnimation { first, last } => {
                let animation = Animation::of(&self.state.shown(), theme, first..=last);
                self.write(purpose, path, existing, move |progress| animation.to_gif(progress));
            }
        }
        Ok(())
    }

    pub(super) fn animation_form(&self) -> Dialog {
        let end = self.state.open.replay().last_turn();
        let first = self.state.open.cursor().turn.min(end.offset(1 - USUAL_ANIMATION_TURNS));
        let last = first.offset(USUAL_ANIMATION_TURNS - 1).min(end);
        Dialog::ExportAnimation { first: first.number(), last: last.number() }
    }

    fn save_match(&mut self, path: PathBuf, existing: Existing) {
        let open = &self.state.open;
        let mut tree = open.tree().clone();
        let weights = self.state.setup.weights.of(open.home_seat()).clone();
        let own_file = open.document.file.clone().filter(|file| open.document.is_from(&file.path));
        let league = self.state.library.league;
        self.jobs.enqueue(Job::Saving, Some(open.document.id), move |progress| {
            // Another window may have saved notes there since this one last read the file.
            if own_file.is_some_and(|file| file.has_changed()) {
                let newer = Source::file(&path).load(None, league, progress);
                if let Ok(newer) = newer {
                    ensure!(
                        tree.original.continues(&newer.tree.original),
                        "{} has just changed, and that would be lost. Choose another name",
                        path.display()
                    );
                    tree.annotations.absorb(&newer.tree.annotations);
                }
            }
            save_unless_in_use(&path, to_file_text(&tree, &weights)?.into(), existing)?;
            Ok(vec![
                saved(FilePurpose::SaveReplay, &path),
                Action::SavedMatch(path, tree.annotations),
            ])
        });
    }

    /// A match that had no file of the user's is from then on known by the one that it was saved
    /// to.
    pub(super) fn receive_saved(&mut self, path: &Path, saved: Annotations) {
        self.state.library.add_recent(path);
        let takes_the_name =
            self.user_file().is_none() && self.state.open.document.source.sample().is_none();
        let document = &mut self.state.open.document;
        document.autosave_failure = None;
        if document.is_from(path) || takes_the_name {
            document.autosave.clear();
            document.autosave_path = None;
            document.tree.annotations.absorb(&saved);
            document.in_source = saved.clone();
        }
        document.on_disk = Some(saved);
        if takes_the_name {
            document.source = Source::file(path);
            document.autosave = Autosave::new(self.config.as_deref(), &document.source);
            document.file = None;
            self.watch_open_file();
        }
    }

    fn write(
        &mut self,
        purpose: FilePurpose,
        path: PathBuf,
        existing: Existing,
        contents: impl FnOnce(&Progress) -> Result<Vec<u8>> + Send + 'static,
    ) {
        let job = match purpose {
            FilePurpose::ExportPicture | FilePurpose::ExportAnimation { .. } => Job::Exporting,
            _ => Job::Saving,
        };
        self.jobs.enqueue(job, None, move |progress| {
            let contents = contents(progress)?;
            progress.check()?;
            save_unless_in_use(&path, contents, existing)?;
            Ok(vec![saved(purpose, &path)])
        });
    }
}

/// Fails if a run of the arena is writing that file.
fn save_unless_in_use(path: &Path, contents: Vec<u8>, existing: Existing) -> Result<()> {
    let _lock = FileLock::claim(path)?;
    save(path, contents, existing)
}

fn saved(purpose: FilePurpose, path: &Path) -> Action {
    let next_step = match purpose {
        FilePurpose::ExportBot => {
            ", with the weights on the sliders. Paste it into the site's editor as Rust"
        }
        _ => "",
    };
    Action::Tell(format!("Saved {}{next_step}", path.display()))
}
