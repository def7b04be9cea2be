//! The lines of the match side by side: where each forks, and how it ends.

use egui::{Align, Layout, RichText, Ui, UiBuilder};

use super::rows::{list, Row};
use crate::app::action::{Action, Outbox};
use crate::app::model::dialog::Dialog;
use crate::app::model::match_tree::LineId;
use crate::app::model::result::{result, result_text};
use crate::app::model::State;
use crate::app::views::theme::Palette;

const BUTTONS_WIDTH: f32 = 215.0;

pub fn ui(ui: &mut Ui, state: &State, out: &mut Outbox) {
    let (palette, tree, side) = (Palette::of(ui), &state.tree, state.cursor.side);
    let margin = |id| {
        let scores = tree.line(id).replay.scores();
        i32::from(scores[side]) - i32::from(scores[side.opponent()])
    };
    let ids: Vec<LineId> = tree.line_ids().collect();
    list(ui, ids.len(), ids.iter().position(|&id| id == state.cursor.line), |ui, index| {
        let (id, room) = (ids[index], ui.available_rect_before_wrap());
        let (branch, replay) = (tree.branch(id), &tree.line(id).replay);
        let ending = result_text(replay, side);
        let against_parent = |parent| {
            format!("{:+} against {}", margin(id) - margin(parent), tree.line_name(parent))
        };
        let row = Row {
            is_selected: id == state.cursor.line,
            lead: branch.map(|branch| format!("Turn {}", branch.fork_turn)).unwrap_or_default(),
            badge: Some((
                &ending,
                result(replay, side).map_or(palette.faint, |result| palette.result(result)),
            )),
            text: tree.line_name(id),
            figure: branch
                .map(|branch| RichText::new(against_parent(branch.parent)).small().weak()),
        };
        let response = ui
            .scope_builder(
                UiBuilder::new().max_rect(room.with_max_x(room.right() - BUTTONS_WIDTH)),
                |ui| row.ui(ui, 104.0),
            )
            .inner;
        if response.clicked() {
            out.send(Action::ShowLine(id));
        }
        let buttons =
            response.rect.with_min_x(response.rect.right() + 4.0).with_max_x(room.right());
        line_menu(
            &mut ui.new_child(
                UiBuilder::new().max_rect(buttons).layout(Layout::left_to_right(Align::Center)),
            ),
            state,
            id,
            out,
        );
    });
}

/// What can be done to a line.
pub fn line_menu(ui: &mut Ui, state: &State, id: LineId, out: &mut Outbox) {
    let is_compared = state.compared_line == Some(id);
    let compare =
        ui.add_enabled(id != state.cursor.line, egui::Button::new("Compare").selected(is_compared));
    if compare
        .on_hover_text("Draw its pacs as outlines on the shown line")
        .on_disabled_hover_text("It is the line shown")
        .clicked()
    {
        out.send(Action::CompareLine((!is_compared).then_some(id)));
    }
    let Some(branch) = state.tree.branch(id) else { return };
    if ui.button("Rename").clicked() {
        out.send(Action::ShowDialog(Dialog::RenameLine(id, branch.name.clone())));
    }
    if ui.button("Delete").on_hover_text("Undo brings it back").clicked() {
        out.send(Action::DeleteLine(id));
    }
}
