//! Asks which file to open or to write.

use std::future::Future;
use std::path::{Path, PathBuf};
use std::pin::Pin;
use std::time::{Duration, Instant};

use rfd::{AsyncFileDialog, FileHandle};

use super::autosave::AUTOSAVE_FOLDER;
use super::Control;
use crate::app::action::{Action, Job};
use crate::app::model::dialog::{Dialog, FilePurpose};
use crate::app::model::source::Source;
use crate::support::save::Existing;

/// A file dialog that gives nothing this quickly never appeared: the system has none.
const NO_DIALOG_TIME: Duration = Duration::from_millis(700);

impl Control {
    pub(super) fn browse(&mut self, purpose: FilePurpose) {
        self.dialog = None;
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
        let is_autosaved = |path: &Path| {
            self.config
                .as_ref()
                .is_some_and(|config| path.starts_with(config.join(AUTOSAVE_FOLDER)))
        };
        self.state.tree.source.path().filter(|path| !is_autosaved(path))
    }

    fn folder(&self) -> PathBuf {
        let beside_open_file = self.user_file().and_then(Path::parent).map(Path::to_owned);
        beside_open_file.or_else(|| std::env::current_dir().ok()).unwrap_or_default()
    }

    fn suggested_name(&self, purpose: FilePurpose) -> String {
        let tree = &self.state.tree;
        let mut stem = Path::new(&tree.source.name()).with_extension("").display().to_string();
        if let (Source::File { index, .. }, true) = (&tree.source, self.shares_its_file()) {
            stem += &format!("-match-{}", index + 1);
        }
        match (purpose, &tree.original.replay.truth) {
            (FilePurpose::SavePreset, _) => "preset.json".to_owned(),
            (FilePurpose::ExportBot, _) => "bot.rs".to_owned(),
            (FilePurpose::ExportPins, _) => "pins.json".to_owned(),
            (FilePurpose::ExportPicture, _) => {
                format!("{stem}-turn-{}.png", self.state.cursor.turn)
            }
            (FilePurpose::ExportAnimation { first, last }, _) => {
                format!("{stem}-turns-{first}-{last}.gif")
            }
            (_, None) if tree.annotations == Default::default() => format!("{stem}.log"),
            _ => format!("{stem}.json"),
        }
    }
}
