//! The row above the board: whose view, which heat, which layers, and what has been edited.

use egui::containers::menu::{MenuButton, MenuConfig};
use egui::{Button, ComboBox, PopupCloseBehavior, RichText, Ui};

use crate::app::action::{Action, Outbox};
use crate::app::model::settings::{Comparison, HeatChoice, Layer, Preferences};
use crate::app::model::{heat, State};
use crate::app::ui_command::UiCommand;
use crate::app::views::theme::Palette;
use crate::app::views::widgets::edit_preferences;
use crate::game::pac::Player;

pub fn ui(ui: &mut Ui, state: &State, out: &mut Outbox) {
    ui.horizontal_wrapped(|ui| {
        view_ui(ui, state, out);
        ui.separator();
        edit_preferences(state, out, |preferences| {
            layers_ui(ui, preferences);
            heat_ui(ui, state, preferences);
        });
    });
    // The row is there even when it is empty, so that the maze does not jump under a dragged pac.
    ui.horizontal(|ui| warning_ui(ui, state, out));
}

fn warning_ui(ui: &mut Ui, state: &State, out: &mut Outbox) {
    let palette = Palette::of(ui);
    if !state.position_edits().is_empty() {
        ui.colored_label(palette.edited, "Edited position: this never happened, and cannot be played on");
        if ui.small_button("Reset position").clicked() {
            out.send(Action::ResetPosition);
        }
        return;
    }
    let unreliable_from = state.document().fork().and_then(|fork| fork.unreliable_from);
    if let Some(turn) = unreliable_from.filter(|&turn| state.cursor.turn >= turn) {
        ui.colored_label(
            palette.warning,
            format!("From turn {turn} the opponent is unreliable: the real one might have played otherwise"),
        );
    }
}

fn view_ui(ui: &mut Ui, state: &State, out: &mut Outbox) {
    let obstacle = UiCommand::ToggleTruth.obstacle(state);
    for player in Player::BOTH {
        let (is_side, name) = (state.cursor.side == player, &state.document().replay.names[player]);
        let (palette, is_shown) = (Palette::of(ui), is_side && !state.shows_truth());
        let text = RichText::new(["Red's view", "Blue's view"][player.index()]).color(if is_shown {
            palette.ink
        } else {
            palette.teams[player]
        });
        let fill = palette.teams[player].gamma_multiply(if is_shown { 0.35 } else { 0.0 });
        let button =
            ui.add_enabled(is_side || obstacle.is_none(), Button::selectable(is_shown, text).fill(fill));
        let help = format!("What player {} ({name}) saw and believed", player.index());
        if button.on_hover_text(help).on_disabled_hover_text(obstacle.unwrap_or_default()).clicked() {
            out.send(Action::TakeSide(player));
            edit_preferences(state, out, |preferences| preferences.shows_truth = false);
        }
    }
    let obstacle =
        obstacle.or((!state.position_edits().is_empty()).then_some("Reset the edited position first"));
    let truth = ui.add_enabled(obstacle.is_none(), Button::selectable(state.shows_truth(), "Truth"));
    if truth
        .on_hover_text("Everything that was really on the board (T)")
        .on_disabled_hover_text(obstacle.unwrap_or_default())
        .clicked()
    {
        out.send(Action::Do(UiCommand::ToggleTruth));
    }
}

fn layers_ui(ui: &mut Ui, preferences: &mut Preferences) {
    let stays_open = MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    MenuButton::new("Layers").config(stays_open).ui(ui, |ui| {
        for (layer, label, help) in Layer::ALL {
            if ui.checkbox(&mut preferences.shows(layer), label).on_hover_text(help).changed()
                && !preferences.layers.remove(&layer)
            {
                preferences.layers.insert(layer);
            }
        }
    });
}

fn heat_ui(ui: &mut Ui, state: &State, preferences: &mut Preferences) {
    let label = |choice: &HeatChoice| match choice {
        HeatChoice::Off => "No heat".to_owned(),
        HeatChoice::Total => "Heat: total".to_owned(),
        HeatChoice::Term(name) => format!("Term: {name}"),
        HeatChoice::Belief(name) => format!("Belief: {name}"),
    };
    let choices = ComboBox::from_id_salt("heat")
        .height(400.0)
        .selected_text(label(&preferences.heat))
        .show_ui(ui, |ui| {
            for choice in heat::choices(state) {
                ui.selectable_value(&mut preferences.heat, choice.clone(), label(&choice));
            }
        });
    choices.response.on_hover_text("What the colours of the cells show");
    if state.question().is_what_if() && preferences.heat != HeatChoice::Off {
        let comparisons = [
            (Comparison::Both, "Both", "Split each changed cell: recorded top left, edited bottom right"),
            (Comparison::Recorded, "Recorded", "The heat as it was"),
            (Comparison::Edited, "Edited", "The heat with your edits"),
            (Comparison::Difference, "Difference", "The edited heat less the recorded"),
        ];
        for (comparison, label, help) in comparisons {
            ui.selectable_value(&mut preferences.comparison, comparison, label).on_hover_text(help);
        }
    }
}
