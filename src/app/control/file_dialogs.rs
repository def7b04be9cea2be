//! Asks which file to open or to write.

use std::future::Future;
use std::path::{Path, PathBuf};
use std::pin::Pin;
use std::time::{Duration, Instant};

use rfd::{AsyncFileDialog, FileHandle};

use super::Control;
use crate::app::action::{Action, Job};
use crate::app::model::dialog::{Dialog, FilePurpose};
use crate::app::model::document::annotations::Annotations;
use crate::app::model::document::autosave::AUTOSAVE_FOLDER;
use crate::app::model::document::source::Source;
use crate::support::save::Existing;

/// A file dialog that gives nothing this quickly never appeared: the system has none.
const NO_DIALOG_TIME: Duration = Duration::from_millis(700);

impl Control {
    pub(super) fn browse(&mut self, purpose: FilePurpose) {
        self.dialog = None;
        self.state.open.view.playback = None;
        if self.jobs.is_running(Job::ChoosingFile) {
            return self.ask_for_path(purpose);
        }
        let mut picker =
            AsyncFileDialog::new().set_title(purpose.title()).set_directory(self.folder());
        if purpose.writes() {
            picker = picker.set_file_name(self.suggested_name(purpose));
        }
        // macOS wants the dialog made on the UI thread. Only the waiting happens elsewhere.
        let choice: Pin<Box<dyn Future<Output = Option<FileHandle>> + Send>> = match purpose {
            FilePurpose::OpenFolder => Box::pin(picker.pick_folder()),
            _ if purpose.writes() => Box::pin(picker.save_file()),
            _ => Box::pin(picker.pick_file()),
        };
        // Not every Linux dialog asks before it replaces a file.
        let existing = if cfg!(target_os = "linux") { Existing::Keep } else { Existing::Replace };
        let started = Instant::now();
        self.jobs.replace(Job::ChoosingFile, move |_| {
            Ok(vec![match pollster::block_on(choice) {
                Some(file) => Action::UseFile(purpose, file.path().to_owned(), existing),
                None if started.elapsed() < NO_DIALOG_TIME => Action::AskForPath(purpose),
                None => Action::CloseDialog,
            }])
        });
    }

    pub(super) fn ask_for_path(&mut self, purpose: FilePurpose) {
        let text = if purpose.writes() {
            self.folder().join(self.suggested_name(purpose)).display().to_string()
        } else {
            String::new()
        };
        self.dialog = Some(Dialog::Path { purpose, text });
    }

    /// The open file, unless that is only an autosaved copy.
    pub(super) fn user_file(&self) -> Option<&Path> {
        let path = self.state.open.document.source.path()?;
        match &self.config {
            Some(config) if path.starts_with(config.join(AUTOSAVE_FOLDER)) => None,
            _ => Some(path),
        }
    }

    fn folder(&self) -> PathBuf {
        match self.user_file().and_then(Path::parent) {
            Some(beside_open_file) => beside_open_file.to_owned(),
            None => std::env::current_dir().unwrap_or_default(),
        }
    }

    fn suggested_name(&self, purpose: FilePurpose) -> String {
        let open = &self.state.open;
        let document = &open.document;
        let stem = match &document.source {
            Source::File { index, .. } if document.shares_its_file() => {
                format!("{}-match-{}", document.source.stem(), index + 1)
            }
            source => source.stem(),
        };
        let is_plain_log = document.tree.original.replay.truth.is_none()
            && document.tree.annotations == Annotations::default();
        match purpose {
            FilePurpose::SavePreset => "preset.json".to_owned(),
            FilePurpose::ExportBot => "bot.rs".to_owned(),
            FilePurpose::ExportPins => "pins.json".to_owned(),
            FilePurpose::ExportPicture => format!("{stem}-turn-{}.png", open.cursor().turn),
            FilePurpose::ExportAnimation { first, last } => {
                format!("{stem}-turns-{first}-{last}.gif")
            }
            _ if is_plain_log => format!("{stem}.log"),
            _ => format!("{stem}.json"),
        }
    }
}
