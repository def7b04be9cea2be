//! Small controls that several views share.

use egui::{Align, Button, DragValue, Layout, Rect, Response, RichText, Ui};

use super::theme::Palette;
use crate::app::action::{Action, Outbox};
use crate::app::model::settings::Preferences;
use crate::app::model::State;
use crate::app::ui_command::UiCommand;
use crate::bot::weights::presets::PRESETS;
use crate::game::cell::Cell;
use crate::game::pac::Pac;
use crate::game::TURN_MS;

pub const ROW_HEIGHT: f32 = 19.0;

/// The key of `command`, as this system writes it.
pub fn key_name(ui: &Ui, command: UiCommand) -> Option<String> {
    Some(ui.ctx().format_shortcut(&command.shortcut()?).replace("Questionmark", "?"))
}

/// A button for `command` that shows `text`. Its tooltip has the key, or what to do first if it is disabled.
pub fn command_button(ui: &mut Ui, state: &State, out: &mut Outbox, command: UiCommand, text: &str) {
    let response = add_command(ui, state, out, command, Button::new(text));
    response
        .widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, response.enabled(), command.label()));
    let key = key_name(ui, command).map(|key| format!(" ({key})")).unwrap_or_default();
    response.on_hover_text(format!("{}{key}", command.help()));
}

/// Menu entries for `commands`.
pub fn command_items(ui: &mut Ui, state: &State, out: &mut Outbox, commands: &[UiCommand]) {
    for &command in commands {
        let key = key_name(ui, command).unwrap_or_default();
        add_command(ui, state, out, command, Button::new(command.label()).shortcut_text(key))
            .on_hover_text(command.help());
    }
}

fn add_command(
    ui: &mut Ui,
    state: &State,
    out: &mut Outbox,
    command: UiCommand,
    button: Button<'_>,
) -> Response {
    let obstacle = command.obstacle(state);
    let response =
        ui.add_enabled(obstacle.is_none(), button).on_disabled_hover_text(obstacle.unwrap_or_default());
    if response.clicked() {
        out.send(Action::Do(command));
    }
    response
}

pub fn heading(ui: &mut Ui, text: &str) -> Response {
    ui.label(RichText::new(text).size(14.0).color(Palette::of(ui).ink))
}

pub fn right_aligned<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    ui.with_layout(Layout::right_to_left(Align::Center), contents).inner
}

/// Ties the row in `rect` to `cells`: pointing at either lights the other. Says whether the row is pointed at.
pub fn link_to_cells(ui: &Ui, state: &State, out: &mut Outbox, rect: Rect, cells: &[Cell]) -> bool {
    let is_pointed_at = ui.rect_contains_pointer(rect);
    if is_pointed_at {
        out.lit.extend(cells);
    }
    if is_pointed_at && !cells.is_empty() || state.hovered.is_some_and(|cell| cells.contains(&cell)) {
        ui.painter().rect_filled(rect.expand(1.0), 3.0, Palette::of(ui).highlight.gamma_multiply(0.1));
    }
    is_pointed_at
}

/// A text field for a player, with a menu of the presets beside it.
pub fn player_field(ui: &mut Ui, label: &str, text: &mut String) {
    ui.horizontal(|ui| {
        let field =
            egui::TextEdit::singleline(text).desired_width(220.0).hint_text("preset, file or cmd:COMMAND");
        ui.add(field)
            .on_hover_text(format!("{label}: a preset's name, a preset file, or cmd: and a bot's command"));
        ui.menu_button("Presets", |ui| {
            for preset in PRESETS {
                if ui.button(preset.name).on_hover_text(preset.about).clicked() {
                    preset.name.clone_into(text);
                }
            }
        });
    });
}

/// Only programs can run out of time, so only they get this field.
pub fn turn_time_field(ui: &mut Ui, turn_ms: &mut u64, players: &[String]) {
    if players.iter().any(|player| player.trim_start().starts_with("cmd:")) {
        ui.horizontal(|ui| {
            let label = ui.label("Time for each turn");
            ui.add(DragValue::new(turn_ms).range(TURN_MS..=60_000).suffix(" ms")).labelled_by(label.id);
        });
    }
}

/// A pac's boost and cooldown in words.
pub fn timers(pac: &Pac) -> String {
    let ability = if pac.cooldown == 0 { "ready".to_owned() } else { format!("cooldown {}", pac.cooldown) };
    if pac.is_fast() {
        format!("fast {}, {ability}", pac.boost)
    } else {
        ability
    }
}

/// Lets `edit` change a copy of the preferences, and sends that if it did.
pub fn edit_preferences(state: &State, out: &mut Outbox, edit: impl FnOnce(&mut Preferences)) {
    let mut preferences = state.preferences.clone();
    edit(&mut preferences);
    if preferences != state.preferences {
        out.send(Action::Prefer(preferences));
    }
}
