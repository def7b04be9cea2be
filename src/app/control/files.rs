//! Choosing files, and writing what the user saves or exports.

use std::future::Future;
use std::path::{Path, PathBuf};
use std::pin::Pin;
use std::sync::mpsc::channel;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use egui::ColorImage;
use rfd::{AsyncFileDialog, FileHandle};

use super::Control;
use crate::app::action::Action;
use crate::app::model::dialog::{Dialog, FilePurpose};
use crate::app::model::document::Source;
use crate::app::model::Line;
use crate::replay::json::JsonFile;
use crate::replay::preset::{read_preset, PresetFile};
use crate::support::save::{save, Existing};

/// A file dialog that gives nothing this quickly never appeared: the system has none.
const NO_DIALOG_TIME: Duration = Duration::from_millis(700);
const SAVING: &str = "Saving";
pub const PHOTOGRAPHING: &str = "Photographing";
const SCREENSHOT_PATIENCE: Duration = Duration::from_secs(10);

impl Control {
    pub(super) fn browse(&mut self, purpose: FilePurpose) {
        self.dialog = None;
        let mut picker = AsyncFileDialog::new().set_title(purpose.title()).set_directory(self.folder());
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
        self.tasks.start(&self.ctx, "Waiting for the file dialog", move |_| {
            Ok(match pollster::block_on(choice) {
                Some(file) => Action::UseFile(purpose, file.path().to_owned(), existing),
                None if started.elapsed() < NO_DIALOG_TIME => Action::AskForPath(purpose),
                None => Action::CloseDialog,
            })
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

    fn folder(&self) -> PathBuf {
        let beside_open_file = self.state.open_path().and_then(|path| path.parent()).map(Path::to_owned);
        beside_open_file.or_else(|| std::env::current_dir().ok()).unwrap_or_default()
    }

    fn suggested_name(&self, purpose: FilePurpose) -> String {
        let document = self.state.document();
        let stem = Path::new(&document.name()).with_extension("").display().to_string();
        match (purpose, &document.replay.truth) {
            (FilePurpose::SavePreset, _) => "preset.json".to_owned(),
            (FilePurpose::ExportBot, _) => "bot.rs".to_owned(),
            (FilePurpose::ExportPins, _) => "pins.json".to_owned(),
            (FilePurpose::ExportPicture, _) => format!("{stem}-turn-{}.png", self.state.cursor.turn),
            (_, Some(_)) => format!("{stem}.json"),
            (_, None) => format!("{stem}.log"),
        }
    }

    pub(super) fn use_file(&mut self, purpose: FilePurpose, path: PathBuf, existing: Existing) -> Result<()> {
        if purpose.writes() && existing == Existing::Keep && path.is_file() {
            self.dialog = Some(Dialog::Replace { purpose, path });
            return Ok(());
        }
        match purpose {
            FilePurpose::OpenReplay | FilePurpose::OpenFolder => self.open_paths(&[path])?,
            FilePurpose::LoadPreset => self.set_weights(&read_preset(&path)?),
            FilePurpose::SaveReplay => self.save_replay(&path, existing)?,
            FilePurpose::SavePreset => {
                let file = PresetFile { weights: self.state.weights() };
                self.write(SAVING, path, existing, move || Ok(file.to_pretty_json()?.into()));
            }
            FilePurpose::ExportPins => {
                let pins = self.state.pins.clone();
                self.write(SAVING, path, existing, move || Ok(pins.to_pretty_json()?.into()));
            }
            FilePurpose::ExportBot => {
                let weights = self.state.weights();
                self.write(SAVING, path, existing, move || Ok(crate::bundle::source(&weights)?.into()));
            }
            FilePurpose::ExportPicture => self.export_picture(path, existing),
        }
        self.dialog = None;
        Ok(())
    }

    fn save_replay(&mut self, path: &Path, existing: Existing) -> Result<()> {
        save(path, self.state.document().replay.to_file_text()?, existing)?;
        let state = &mut self.state;
        if state.line == Line::Original && matches!(state.original.source, Source::Unsaved(_)) {
            state.original.source = Source::file(path);
            self.watch_open_file();
        }
        self.add_recent(path);
        self.apply(saved(path));
        Ok(())
    }

    fn write(
        &mut self,
        label: &'static str,
        path: PathBuf,
        existing: Existing,
        contents: impl FnOnce() -> Result<Vec<u8>> + Send + 'static,
    ) {
        self.tasks.start(&self.ctx, label, move |progress| {
            let contents = contents()?;
            progress.check()?;
            save(&path, contents, existing).map(|()| saved(&path))
        });
    }

    /// Photographs the window once the dialog has gone from it, and cuts the board out.
    fn export_picture(&mut self, path: PathBuf, existing: Existing) {
        let (ctx, rect) = (self.ctx.clone(), self.board_rect);
        self.state.notice = None;
        self.write(PHOTOGRAPHING, path, existing, move || {
            std::thread::sleep(Duration::from_millis(150));
            let (sender, screenshot) = channel();
            ctx.request_screenshot(move |image| drop(sender.send(image)));
            ctx.request_repaint();
            let window =
                screenshot.recv_timeout(SCREENSHOT_PATIENCE).context("the window gave no picture")?;
            encode_png(&window.region(&rect.intersect(ctx.content_rect()), Some(ctx.pixels_per_point())))
        });
    }
}

fn saved(path: &Path) -> Action {
    Action::Tell(format!("Saved {}", path.display()))
}

fn encode_png(picture: &ColorImage) -> Result<Vec<u8>> {
    let pixels: Vec<u8> =
        picture.pixels().iter().flat_map(|pixel| [pixel.r(), pixel.g(), pixel.b()]).collect();
    let mut bytes = std::io::Cursor::new(Vec::new());
    let [width, height] = picture.resolution().map(|side| side as u32);
    image::write_buffer_with_format(
        &mut bytes,
        &pixels,
        width,
        height,
        image::ColorType::Rgb8,
        image::ImageFormat::Png,
    )?;
    Ok(bytes.into_inner())
}
