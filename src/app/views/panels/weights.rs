//! The right panel: the weight table as sliders, and what the edits come to.

use egui::{Button, CollapsingHeader, Frame, Margin, Panel, RichText, ScrollArea, Ui};

use super::weight_row;
use crate::analysis::what_if::changes::command_count;
use crate::analysis::words::count;
use crate::app::action::{Action, Outbox};
use crate::app::model::settings::Tab;
use crate::app::model::State;
use crate::app::ui_command::UiCommand;
use crate::app::views::theme::Palette;
use crate::app::views::widgets::{command_button, command_items, edit_preferences, heading, right_aligned};
use crate::bot::weights::presets::{Preset, PRESETS};
use crate::bot::weights::{WeightSpec, TABLE};

pub fn ui(ui: &mut Ui, state: &State, _search: &mut String, out: &mut Outbox) {
    ui.horizontal(|ui| {
        heading(ui, "Weights");
        right_aligned(ui, |ui| {
            command_button(ui, state, out, UiCommand::ResetWeights, Button::new("Reset"));
            command_button(ui, state, out, UiCommand::Undo, Button::new("Undo"));
            presets_ui(ui, state, out);
        });
    });
    let footer = Panel::bottom("outcome")
        .resizable(false)
        .frame(Frame::NONE.inner_margin(Margin { top: 8, ..Margin::ZERO }));
    footer.show(ui, |ui| outcome_ui(ui, state, out));
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        for specs in TABLE.chunk_by(|a, b| a.group == b.group) {
            group_ui(ui, state, out, specs);
        }
    });
}

fn presets_ui(ui: &mut Ui, state: &State, out: &mut Outbox) {
    let unnamed = if state.has_edited_weights() { "edited" } else { "as logged" };
    let name = Preset::matching(&state.weights()).map_or(unnamed, |preset| preset.name);
    let menu = ui.menu_button(format!("{name} ⏷"), |ui| {
        for preset in PRESETS {
            if ui.button(preset.name).on_hover_text(preset.about).clicked() {
                out.send(Action::SetWeights(preset.weights().into()));
            }
        }
        ui.separator();
        command_items(ui, state, out, &[UiCommand::LoadPreset, UiCommand::SavePreset]);
    });
    menu.response.on_hover_text("Try a preset, or load or save one");
}

fn group_ui(ui: &mut Ui, state: &State, out: &mut Outbox, specs: &'static [WeightSpec]) {
    let title = specs[0].group.title();
    let edited = state
        .weights()
        .differences(state.unedited_weights())
        .filter(|(spec, _)| spec.group == specs[0].group)
        .count();
    let text = match edited {
        0 => RichText::new(title),
        _ => RichText::new(format!("{title}, {edited} edited")).color(Palette::of(ui).accent),
    };
    let is_open = state.preferences.open_groups.contains(title);
    let group = CollapsingHeader::new(text).id_salt(title).open(Some(is_open)).show_unindented(ui, |ui| {
        specs.iter().for_each(|spec| weight_row::ui(ui, state, out, spec));
        ui.add_space(4.0);
    });
    if group.header_response.clicked() {
        edit_preferences(state, out, |preferences| {
            if !preferences.open_groups.remove(title) {
                preferences.open_groups.insert(title.to_owned());
            }
        });
    }
}

fn outcome_ui(ui: &mut Ui, state: &State, out: &mut Outbox) {
    let palette = Palette::of(ui);
    ui.horizontal(|ui| match (state.what_if_weights(), state.weight_changes()) {
        (None, _) if state.has_edited_weights() => drop(ui.weak("The branch plays these weights")),
        (None, _) => drop(ui.weak("Drag a weight to see which moves change")),
        (Some(_), None) => drop(ui.weak("Searching the whole match…")),
        (Some(_), Some(changes)) => {
            ui.colored_label(
                palette.accent,
                format!("{} of {} moves change", changes.len(), command_count(state.study(), None)),
            );
            right_aligned(ui, |ui| {
                command_button(ui, state, out, UiCommand::NextChange, Button::new("Next"))
            });
        }
    });
    if let changes @ [_, ..] = &state.side().engine_changes[..] {
        ui.colored_label(
            palette.warning,
            format!("Changed engine code changes {}", count(changes.len(), "move")),
        );
    }
    if let broken @ 1.. = state.broken_pins() {
        let text = RichText::new(format!("These weights break {}", count(broken, "pin"))).color(palette.bad);
        if ui.link(text).clicked() {
            edit_preferences(state, out, |preferences| preferences.tab = Some(Tab::Pins));
        }
    }
    ui.horizontal(|ui| {
        for command in [UiCommand::PlayOn, UiCommand::Pin, UiCommand::Test] {
            command_button(ui, state, out, command, Button::new(command.label()));
        }
        command_button(ui, state, out, UiCommand::ExportBot, Button::new("Export…"));
    });
}
