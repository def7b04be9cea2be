//! The user's notes on this match.

use egui::{Button, RichText, Ui};

use super::rows::{list, Row};
use crate::app::action::{Action, Outbox};
use crate::app::model::dialog::Dialog;
use crate::app::model::State;
use crate::app::ui_command::UiCommand;
use crate::app::views::widgets::command_button;

pub fn ui(ui: &mut Ui, state: &State, out: &mut Outbox) {
    let notes = &state.tree.annotations.notes;
    ui.horizontal(|ui| {
        command_button(ui, state, out, UiCommand::Note, Button::new("Note on this turn…"));
        ui.weak("Notes are saved with the match. Double-click one to change it.");
    });
    list(ui, notes.len(), None, |ui, index| {
        let note = &notes[index];
        let row = Row {
            is_selected: (note.line, note.turn) == (state.cursor.line, state.cursor.turn),
            lead: format!("Turn {}", note.turn),
            badge: None,
            text: &note.text,
            figure: state.tree.branch(note.line).map(|branch| RichText::new(&branch.name).weak()),
        };
        let response = row.ui(ui, 0.0);
        if response.double_clicked() {
            out.send(Action::ShowDialog(Dialog::Note(note.clone())));
        } else if response.clicked() {
            out.actions.extend([Action::ShowLine(note.line), Action::GoTo(note.turn)]);
        }
    });
}
