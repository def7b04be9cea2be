//! The lines of the match side by side: where each forks, and how it ends.

use egui::{Align, Button, Layout, RichText, Ui, UiBuilder};

use super::rows::{list, Row};
use crate::app::action::{Action, Outbox};
use crate::app::model::dialog::Dialog;
use crate::app::model::document::annotations::LineId;
use crate::app::model::open_match::OpenMatch;
use crate::app::model::result::result_text;
use crate::app::views::theme::Palette;

const BUTTONS_WIDTH: f32 = 215.0;
const BADGE_WIDTH: f32 = 104.0;

pub fn ui(ui: &mut Ui, open: &OpenMatch, out: &mut Outbox) {
    let ids: Vec<LineId> = open.tree().line_ids().collect();
    let shown = ids.iter().position(|&id| id == open.cursor().line);
    list(ui, ids.len(), shown, |ui, index| line_ui(ui, open, ids[index], out));
}

fn line_ui(ui: &mut Ui, open: &OpenMatch, id: LineId, out: &mut Outbox) {
    let palette = Palette::of(ui);
    let tree = open.tree();
    let side = open.cursor().side;
    let outline = tree.outline(id);
    let ending = result_text(outline, side);
    let colour = outline.result(side).map_or(palette.faint, |result| palette.result(result));
    let mut row = Row {
        is_selected: id == open.cursor().line,
        lead: String::new(),
        badge: Some((&ending, colour)),
        text: tree.line_name(id),
        figure: None,
    };
    if let Some(branch) = tree.branch(id) {
        let parent = tree.outline(branch.parent);
        // With another opponent, the difference says little about the change.
        let text = if outline.has_stand_in && !parent.has_stand_in {
            "against a stand-in".to_owned()
        } else {
            let gain = outline.margin(side) - parent.margin(side);
            format!("{gain:+} on {}", tree.line_name(branch.parent))
        };
        row.lead = format!("Turn {}", branch.fork_turn);
        row.figure = Some(RichText::new(text).small().weak());
    }

    let room = ui.available_rect_before_wrap();
    let beside_buttons = UiBuilder::new().max_rect(room.with_max_x(room.right() - BUTTONS_WIDTH));
    let response = ui.scope_builder(beside_buttons, |ui| row.ui(ui, BADGE_WIDTH)).inner;
    if response.clicked() {
        out.send(Action::ShowLine(id, None));
    }
    let buttons = response.rect.with_min_x(response.rect.right() + 4.0).with_max_x(room.right());
    let buttons = UiBuilder::new().max_rect(buttons).layout(Layout::left_to_right(Align::Center));
    line_menu(&mut ui.new_child(buttons), open, id, out);
}

/// What can be done to a line.
pub fn line_menu(ui: &mut Ui, open: &OpenMatch, id: LineId, out: &mut Outbox) {
    let is_compared = open.view.compared.as_ref().is_some_and(|(compared, _)| *compared == id);
    let compare = ui
        .add_enabled(id != open.cursor().line, Button::new("Compare").selected(is_compared))
        .on_hover_text("Show it beside the line that is shown")
        .on_disabled_hover_text("It is the line shown");
    if compare.clicked() {
        out.send(Action::CompareLine(if is_compared { None } else { Some(id) }));
    }
    let Some(branch) = open.tree().branch(id) else { return };
    if ui.button("Rename").clicked() {
        out.send(Action::ShowDialog(Dialog::RenameLine(id, branch.name.clone())));
    }
    if ui.button("Delete").on_hover_text("Undo brings it back").clicked() {
        out.send(Action::DeleteLine(id));
    }
}
