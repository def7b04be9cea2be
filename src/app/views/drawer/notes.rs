//! The user's notes on this match.

use egui::{Button, RichText, Ui};

use super::rows::{list, Row};
use crate::app::action::{Action, Outbox};
use crate::app::model::dialog::Dialog;
use crate::app::model::open_match::OpenMatch;
use crate::app::ui_command::UiCommand;
use crate::app::views::theme::Palette;
use crate::app::views::widgets::command_button;

pub fn ui(ui: &mut Ui, open: &OpenMatch, out: &mut Outbox) {
    let notes = &open.tree().annotations.notes;
    ui.horizontal(|ui| {
        command_button(ui, out, UiCommand::Note, Button::new("Note on this turn…"));
        match &open.document.autosave_failure {
            Some((_, reason)) => ui
                .colored_label(Palette::of(ui).bad, "These notes are not on disk. Save the match.")
                .on_hover_text(reason),
            None => ui.weak("Notes come back with the match. Double-click one to change it."),
        };
    });
    list(ui, notes.len(), None, |ui, index| {
        let note = &notes[index];
        let row = Row {
            is_selected: (note.line, note.turn) == (open.cursor().line, open.cursor().turn),
            lead: format!("Turn {}", note.turn),
            badge: None,
            text: &note.text,
            figure: open.tree().branch(note.line).map(|branch| RichText::new(&branch.name).weak()),
        };
        let response = row.ui(ui, 0.0);
        if response.double_clicked() {
            out.send(Action::ShowDialog(Dialog::Note(note.clone())));
        } else if response.clicked() {
            out.send(Action::ShowLine(note.line, Some(note.turn)));
        }
    });
}
