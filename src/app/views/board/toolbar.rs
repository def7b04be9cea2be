//! The row above the board: whose view it is, and which layers are on.

use egui::containers::menu::{MenuButton, MenuConfig};
use egui::{Button, PopupCloseBehavior, Ui};

use crate::app::action::{Action, Outbox};
use crate::app::model::heat;
use crate::app::model::settings::{Comparison, HeatChoice, Layer, Preferences};
use crate::app::model::shown::Shown;
use crate::app::model::viewpoint::Viewpoint;
use crate::app::ui_command::UiCommand;
use crate::app::views::widgets::{
    command_button, command_items, right_aligned, strong, toggle, toggle_group,
};
use crate::game::pac::Player;

/// The layers that have a button of their own where there is room. The others are always in the
/// menu.
const MAIN_LAYERS: [Layer; 3] = [Layer::Routes, Layer::Walks, Layer::Guesses];
const WIDTH_FOR_MAIN_LAYERS: f32 = 400.0;
const LONGEST_HEAT_NAME: usize = 14;

pub fn ui(ui: &mut Ui, shown: &Shown<'_>, out: &mut Outbox) {
    ui.horizontal(|ui| {
        // A log has one view only, so there is nothing to choose.
        if out.obstacles.of(UiCommand::ToggleTruth).is_none() {
            toggle_group(ui, |ui| views_ui(ui, shown, out));
        }
        if shown.preferences.shows_board_alone {
            ui.label(strong(format!("Turn {}", shown.cursor.turn)));
            command_button(ui, out, UiCommand::BoardAlone, Button::new("Show the panels"));
        }
        right_aligned(ui, |ui| layers_ui(ui, shown, out));
    });
}

fn views_ui(ui: &mut Ui, shown: &Shown<'_>, out: &mut Outbox) {
    let home = shown.open.line().home();
    side_ui(ui, shown, home, "Your view", out);
    side_ui(ui, shown, home.opponent(), "Enemy's", out);
    let is_unedited = shown.open.position_edits().is_empty();
    let truth = ui
        .add_enabled_ui(is_unedited, |ui| toggle(ui, shown.shows_truth(), "Truth"))
        .inner
        .on_hover_text("Everything that was really on the board (T)")
        .on_disabled_hover_text("Reset the edited position first");
    if truth.clicked() {
        out.send(Action::Do(UiCommand::ToggleTruth));
    }
}

fn side_ui(ui: &mut Ui, shown: &Shown<'_>, player: Player, label: &str, out: &mut Outbox) {
    let is_shown = shown.cursor.side == player && !shown.shows_truth();
    let name = &shown.open.replay().names[player];
    let help = format!("What player {} ({name}) saw and believed", player.index());
    if toggle(ui, is_shown, label).on_hover_text(help).clicked() {
        out.send(Action::TakeSide(player));
        out.preferences.shows_truth = false;
    }
}

fn stays_open() -> MenuConfig {
    MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside)
}

/// Laid out from right to left.
fn layers_ui(ui: &mut Ui, shown: &Shown<'_>, out: &mut Outbox) {
    let buttons: &[Layer] =
        if ui.available_width() >= WIDTH_FOR_MAIN_LAYERS { &MAIN_LAYERS } else { &[] };
    MenuButton::new("More ⏷").config(stays_open()).ui(ui, |ui| {
        for (layer, label, help) in Layer::ALL.into_iter().filter(|(it, ..)| !buttons.contains(it))
        {
            if ui.checkbox(&mut out.preferences.shows(layer), label).on_hover_text(help).changed() {
                out.preferences.toggle(layer);
            }
        }
        ui.separator();
        command_items(ui, out, &[UiCommand::ZoomToPac, UiCommand::FitBoard, UiCommand::BoardAlone]);
    });
    let preferences = &mut out.preferences;
    for (layer, label, help) in Layer::ALL.into_iter().rev().filter(|(it, ..)| buttons.contains(it))
    {
        if toggle(ui, preferences.shows(layer), label).on_hover_text(help).clicked() {
            preferences.toggle(layer);
        }
    }
    let name: String = heat_label(&preferences.heat).chars().take(LONGEST_HEAT_NAME).collect();
    let (button, _) = MenuButton::new(format!("Heat: {name} ⏷"))
        .config(stays_open())
        .ui(ui, |ui| heat_menu(ui, shown, preferences));
    button.on_hover_text("What the colours in the corridors show (H)");
}

fn heat_label(choice: &HeatChoice) -> &str {
    match choice {
        HeatChoice::Off => "off",
        HeatChoice::Total => "total",
        HeatChoice::Term(name) | HeatChoice::Belief(name) => name,
    }
}

fn heat_menu(ui: &mut Ui, shown: &Shown<'_>, preferences: &mut Preferences) {
    for choice in heat::choices(&Viewpoint::of(shown)) {
        ui.radio_value(&mut preferences.heat, choice.clone(), heat_label(&choice));
    }
    ui.separator();
    ui.weak("After an edit, show");
    let comparisons = [
        (Comparison::Both, "the edited heat, with changed cells marked"),
        (Comparison::Edited, "the edited heat"),
        (Comparison::Recorded, "the heat as it was"),
        (Comparison::Difference, "the difference"),
    ];
    for (comparison, label) in comparisons {
        ui.radio_value(&mut preferences.comparison, comparison, label);
    }
}
