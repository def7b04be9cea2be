//! The row above the board: whose view, which layers, and what has been edited.

use egui::containers::menu::{MenuButton, MenuConfig};
use egui::{Label, PopupCloseBehavior, RichText, Ui};

use crate::app::action::{Action, Outbox};
use crate::app::model::heat;
use crate::app::model::settings::{Comparison, HeatChoice, Layer, Preferences};
use crate::app::model::shown::Shown;
use crate::app::model::viewpoint::Viewpoint;
use crate::app::ui_command::UiCommand;
use crate::app::views::theme::Palette;
use crate::app::views::widgets::{right_aligned, toggle, toggle_group};

/// The layers that have a button of their own where there is room. The others are always in the
/// menu.
const MAIN_LAYERS: [Layer; 4] = [Layer::Routes, Layer::Ghosts, Layer::Search, Layer::Trails];
const WIDTH_FOR_MAIN_LAYERS: f32 = 440.0;

pub fn ui(ui: &mut Ui, shown: &Shown<'_>, out: &mut Outbox) {
    ui.horizontal(|ui| {
        toggle_group(ui, |ui| views_ui(ui, shown, out));
        right_aligned(ui, |ui| layers_ui(ui, shown, &mut out.preferences));
    });
    // The row is there even when it is empty, so that the maze does not jump under a dragged pac.
    ui.scope(|ui| {
        ui.spacing_mut().interact_size.y = 14.0;
        ui.horizontal(|ui| warning_ui(ui, shown, out));
    });
}

fn warning_ui(ui: &mut Ui, shown: &Shown<'_>, out: &mut Outbox) {
    let palette = Palette::of(ui);
    let say = |ui: &mut Ui, colour, text: String| {
        ui.add(Label::new(RichText::new(text).small().color(colour)).truncate())
    };
    let link = |ui: &mut Ui, text: &str| ui.link(RichText::new(text).small().underline()).clicked();
    let unreliable_from = shown
        .open
        .line()
        .fork()
        .and_then(|fork| fork.unreliable_from)
        .filter(|&turn| shown.cursor.turn >= turn);
    if !shown.open.position_edits().is_empty() {
        say(
            ui,
            palette.accent,
            "Edited position: this never happened. Press B to play on from it.".to_owned(),
        );
        if link(ui, "Reset position") {
            out.send(Action::ResetPosition);
        }
    } else if let Some((compared, other)) = &shown.open.view.compared {
        if link(ui, "Stop comparing") {
            out.send(Action::CompareLine(None));
        }
        let other = &other.replay;
        let name = shown.open.tree().line_name(*compared);
        let side = shown.cursor.side;
        let score = other
            .scores_at(shown.cursor.turn)
            .map(|scores| format!("it stands {} : {}", scores[side], scores[side.opponent()]));
        say(
            ui,
            palette.accent,
            format!(
                "Outlines are the pacs of “{name}”, where {}",
                score.unwrap_or("the game is over".to_owned())
            ),
        );
    } else if let Some(turn) = unreliable_from {
        say(
            ui,
            palette.warning,
            format!("From turn {turn} the opponent is unreliable: the real one might have played otherwise"),
        );
    } else if !shown.open.study().is_ours() && !shown.shows_truth() {
        say(
            ui,
            palette.faint,
            "What is out of sight is pacscope's guess from this bot's input".to_owned(),
        );
    }
}

fn views_ui(ui: &mut Ui, shown: &Shown<'_>, out: &mut Outbox) {
    let home = shown.open.tree().original.home();
    let obstacle = out.obstacles.of(UiCommand::ToggleTruth);
    for (player, label) in [(home, "Your view"), (home.opponent(), "Enemy's")] {
        let is_side = shown.cursor.side == player;
        let button = ui
            .add_enabled_ui(is_side || obstacle.is_none(), |ui| {
                toggle(ui, is_side && !shown.shows_truth(), label)
            })
            .inner;
        let help = format!(
            "What player {} ({}) saw and believed",
            player.index(),
            shown.open.replay().names[player]
        );
        if button.on_hover_text(help).on_disabled_hover_text(obstacle.unwrap_or_default()).clicked()
        {
            out.send(Action::TakeSide(player));
            out.preferences.shows_truth = false;
        }
    }
    let obstacle = obstacle
        .or((!shown.open.position_edits().is_empty()).then_some("Reset the edited position first"));
    let truth =
        ui.add_enabled_ui(obstacle.is_none(), |ui| toggle(ui, shown.shows_truth(), "Truth")).inner;
    if truth
        .on_hover_text("Everything that was really on the board (T)")
        .on_disabled_hover_text(obstacle.unwrap_or_default())
        .clicked()
    {
        out.send(Action::Do(UiCommand::ToggleTruth));
    }
}

/// Laid out from right to left.
fn layers_ui(ui: &mut Ui, shown: &Shown<'_>, preferences: &mut Preferences) {
    let has_room = ui.available_width() >= WIDTH_FOR_MAIN_LAYERS;
    let has_button = |layer: &Layer| has_room && MAIN_LAYERS.contains(layer);
    let stays_open = || MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    MenuButton::new("More ⏷").config(stays_open()).ui(ui, |ui| {
        for (layer, label, help) in Layer::ALL.into_iter().filter(|(layer, ..)| !has_button(layer))
        {
            if ui.checkbox(&mut preferences.shows(layer), label).on_hover_text(help).changed() {
                preferences.toggle(layer);
            }
        }
    });
    for (layer, label, help) in Layer::ALL.into_iter().rev().filter(|(layer, ..)| has_button(layer))
    {
        if toggle(ui, preferences.shows(layer), label).on_hover_text(help).clicked() {
            preferences.toggle(layer);
        }
    }
    let name: String = heat_label(&preferences.heat).chars().take(14).collect();
    let heat = MenuButton::new(format!("Heat: {name} ⏷"))
        .config(stays_open())
        .ui(ui, |ui| heat_menu(ui, shown, preferences));
    heat.0.on_hover_text("What the colours in the corridors show");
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
