//! Whatever the user typed or played is on disk, or they are told before it goes.

use std::path::{Path, PathBuf};

use anyhow::{anyhow, Result};
use egui::ViewportCommand;

use super::Control;
use crate::app::action::{Action, Job};
use crate::app::model::dialog::Dialog;
use crate::app::model::document::annotations::Annotations;
use crate::app::model::document::source::Source;
use crate::app::model::opening::Departure;

impl Control {
    /// A copy that failed is not tried again until there is something new to write.
    pub(super) fn autosave_if_changed(&mut self) {
        let document = &self.state.open.document;
        let failed = document.autosave_failure.as_ref().map(|(annotations, _)| annotations);
        let is_new = document.is_dirty() && failed != Some(&document.tree.annotations);
        if !is_new || self.jobs.is_running(Job::Autosaving) || self.is_dragging() {
            return;
        }
        let autosave = document.autosave.clone();
        let tree = document.tree.clone();
        let in_source = document.in_source.clone();
        self.jobs.enqueue(Job::Autosaving, Some(document.id), move |_| {
            let path = autosave.write(&tree, &in_source).map_err(|error| format!("{error:#}"));
            Ok(vec![Action::Autosaved(tree.annotations, path)])
        });
    }

    pub(super) fn receive_autosave(
        &mut self,
        annotations: Annotations,
        path: Result<PathBuf, String>,
    ) -> Result<()> {
        match path {
            Ok(path) => {
                self.record_copy(annotations, path);
                Ok(())
            }
            Err(reason) => {
                let error =
                    anyhow!("this work has no copy on disk, so save it to keep it: {reason}");
                self.state.open.document.autosave_failure = Some((annotations, reason));
                Err(error)
            }
        }
    }

    fn record_copy(&mut self, annotations: Annotations, path: PathBuf) {
        let document = &mut self.state.open.document;
        // Any other match finds its copy again by itself, when it is next opened.
        if let Source::Unsaved(_) = document.source {
            self.state.library.add_recent(&path);
        }
        document.on_disk = Some(annotations);
        document.autosave_path = Some(path);
        document.autosave_failure = None;
    }

    /// The one way in which the open match is dropped.
    pub(super) fn leave(&mut self, departure: Departure) {
        self.close_dialog_keeping_note();
        match self.write_before(&departure) {
            Ok(set_aside) => {
                self.depart(departure);
                set_aside.inspect(|path| self.announce_set_aside(path));
            }
            Err(error) => self.dialog = Some(Dialog::ConfirmLoss(format!("{error:#}"), departure)),
        }
    }

    pub(super) fn leave_anyway(&mut self) {
        if let Some(Dialog::ConfirmLoss(_, departure)) = self.dialog.take() {
            self.depart(departure);
        }
    }

    /// Gives the file that the work went to, if opening the source again will not bring it back.
    fn write_before(&mut self, departure: &Departure) -> Result<Option<PathBuf>> {
        for job in [Job::Saving, Job::Autosaving] {
            for action in self.jobs.finish(job, self.state.open.document.id) {
                self.apply(action);
            }
        }
        let document = &self.state.open.document;
        let has_annotations = document.tree.annotations != Annotations::default();
        if matches!(departure, Departure::Replaced(_)) && has_annotations {
            return document.autosave.set_aside(&document.tree).map(Some);
        }
        if document.is_dirty() {
            let path = document.autosave.write(&document.tree, &document.in_source)?;
            self.record_copy(document.tree.annotations.clone(), path);
        }
        Ok(None)
    }

    fn depart(&mut self, departure: Departure) {
        match departure {
            Departure::Open(opening) => {
                self.state.notice = None;
                self.replace_match(*opening);
            }
            Departure::Replaced(opening) => self.replace_match_in_place(*opening),
            Departure::Quit => {
                self.may_quit = true;
                self.ctx.send_viewport_cmd(ViewportCommand::Close);
            }
        }
    }

    pub(super) fn announce_set_aside(&mut self, copy: &Path) {
        self.state.library.add_recent(copy);
        self.tell(format!(
            "This file held another match. Its lines and notes are under Recent files, in {}",
            Source::file(copy).name()
        ));
    }

    pub(super) fn close_dialog_keeping_note(&mut self) {
        if let Some(Dialog::Note(note)) = self.dialog.take() {
            self.state.open.document.tree.annotations.set_note(note);
        }
    }

    pub(super) fn ask_before_quitting(&mut self) {
        let is_closing = self.ctx.input(|input| input.viewport().close_requested());
        if !is_closing || self.may_quit {
            return;
        }
        self.close_dialog_keeping_note();
        match self.state.library.experiments.running() {
            Some(run) => self.dialog = Some(Dialog::ConfirmQuit(run)),
            None => self.leave(Departure::Quit),
        }
        if !self.may_quit {
            self.ctx.send_viewport_cmd(ViewportCommand::CancelClose);
        }
    }
}
