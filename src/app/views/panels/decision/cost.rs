//! What the selected pac's options come to when they are played out.

use egui::Ui;

use crate::analysis::words::percent;
use crate::app::model::reviews::PlayOptionsOut;
use crate::app::model::shown::Shown;
use crate::app::views::theme::SECTION_GAP;
use crate::app::views::widgets::{heading, right_aligned};

/// The figures are those of the recorded weights and position, so there are none beside an edit.
pub fn ui(ui: &mut Ui, shown: &Shown<'_>) {
    let Some(pac) = shown.selected_pac() else { return };
    let is_edited = !shown.open.position_edits().is_empty()
        || shown.what_if.differs_from(&shown.what_if.played);
    if is_edited || !shown.is_analysing() {
        return;
    }
    let answer = shown.open.cache.ask(PlayOptionsOut {
        study: shown.open.side().study.clone(),
        turn: shown.cursor.turn,
        pac: pac.id,
        better: shown.review.better_move,
    });
    let Some(options) = answer.value() else { return };
    ui.add_space(SECTION_GAP);
    heading(ui, "Win chance");
    for option in options {
        ui.horizontal(|ui| {
            ui.label(shown.deed(option.action));
            right_aligned(ui, |ui| ui.label(percent(option.win_chance.mean)));
        });
    }
}
