//! The menu bar, and the headline of the open match.

use egui::{Button, Label, MenuBar, RichText, ThemePreference, Ui};

use crate::analysis::study::Reproduction;
use crate::app::action::{Action, Outbox};
use crate::app::model::document::Source;
use crate::app::model::State;
use crate::app::ui_command::UiCommand;
use crate::app::views::theme::Palette;
use crate::app::views::widgets::{command_items, edit_preferences, right_aligned};
use crate::game::pac::Player;
use crate::replay::samples::SAMPLES;

const LONGEST_NAME: usize = 24;

pub fn ui(ui: &mut Ui, state: &State, out: &mut Outbox) {
    MenuBar::new().ui(ui, |ui| {
        ui.menu_button("File", |ui| file_menu(ui, state, out));
        ui.menu_button("Edit", |ui| {
            command_items(ui, state, out, &[UiCommand::Undo, UiCommand::Redo, UiCommand::Pin])
        });
        ui.menu_button("View", |ui| view_menu(ui, state, out));
        ui.menu_button("Match", |ui| {
            command_items(ui, state, out, &[UiCommand::NewMatch, UiCommand::PlayOn, UiCommand::Test]);
            ui.separator();
            command_items(
                ui,
                state,
                out,
                &[UiCommand::Play, UiCommand::GoTo, UiCommand::NextIncident, UiCommand::PreviousIncident],
            );
            command_items(ui, state, out, &[UiCommand::NextChange, UiCommand::PreviousChange]);
        });
        ui.menu_button("Samples", |ui| {
            for sample in SAMPLES {
                if ui.button(sample.title).clicked() {
                    out.send(Action::Open(Source::Sample(sample.file_name.to_owned())));
                }
            }
        });
        ui.menu_button("Help", |ui| command_items(ui, state, out, &[UiCommand::Help]));
        right_aligned(ui, |ui| headline(ui, state));
    });
}

fn file_menu(ui: &mut Ui, state: &State, out: &mut Outbox) {
    command_items(
        ui,
        state,
        out,
        &[UiCommand::Open, UiCommand::OpenPath, UiCommand::OpenFolder, UiCommand::Paste],
    );
    ui.menu_button("Recent files", |ui| {
        if state.recent.is_empty() {
            ui.weak("Files that you open are listed here");
        }
        for path in &state.recent {
            let source = Source::file(path);
            if ui.add(Button::new(source.name())).on_hover_text(path.display().to_string()).clicked() {
                out.send(Action::Open(source));
            }
        }
    });
    for commands in [
        &[UiCommand::Save, UiCommand::ExportPicture][..],
        &[UiCommand::LoadPreset, UiCommand::SavePreset, UiCommand::ExportBot, UiCommand::ExportPins],
        &[UiCommand::Quit],
    ] {
        ui.separator();
        command_items(ui, state, out, commands);
    }
}

fn view_menu(ui: &mut Ui, state: &State, out: &mut Outbox) {
    command_items(ui, state, out, &[UiCommand::ToggleTruth, UiCommand::SwapSide, UiCommand::FitBoard]);
    ui.separator();
    edit_preferences(state, out, |preferences| {
        let themes = [
            (ThemePreference::Dark, "Dark theme"),
            (ThemePreference::Light, "Light theme"),
            (ThemePreference::System, "System theme"),
        ];
        for (theme, label) in themes {
            ui.radio_value(&mut preferences.theme, theme, label);
        }
    });
    ui.separator();
    egui::gui_zoom::zoom_menu_buttons(ui);
}

/// Laid out from right to left.
fn headline(ui: &mut Ui, state: &State) {
    let (palette, document, reproduction) = (Palette::of(ui), state.document(), state.side().reproduction);
    let (colour, meaning) = match reproduction {
        Reproduction::Matches => {
            (palette.good, "The linked engine gives every logged command, route and score again")
        }
        Reproduction::DiffersFrom(_) => {
            (palette.warning, "The linked engine no longer does what the log says. Its routes are dashed")
        }
        Reproduction::ApproximateFrom(_) => {
            (palette.warning, "Turns are missing, so the engine may not remember what the bot did")
        }
        Reproduction::Foreign => {
            (palette.faint, "Another bot played this side. All that comes from the linked engine is labelled")
        }
    };
    ui.add_space(4.0);
    ui.colored_label(colour, reproduction.to_string()).on_hover_text(meaning);
    ui.separator();
    let (names, scores) = (&document.replay.names, document.replay.scores());
    let name = |ui: &mut Ui, player| {
        let rest = if names[player].chars().count() > LONGEST_NAME { "…" } else { "" };
        let short = names[player].chars().take(LONGEST_NAME).collect::<String>() + rest;
        let fate = document.replay.why_out(player).map(|why| format!(" {why}")).unwrap_or_default();
        ui.colored_label(palette.teams[player], short).on_hover_text(format!(
            "Player {}, {}{fate}",
            player.index(),
            names[player]
        ));
    };
    name(ui, Player::Blue);
    let meaning =
        if document.replay.truth.is_some() { "The final scores" } else { "The scores when the log ends" };
    ui.strong(format!("{} : {}", scores[Player::Red], scores[Player::Blue])).on_hover_text(meaning);
    name(ui, Player::Red);
    ui.separator();
    let game = document
        .replay
        .truth
        .as_ref()
        .map(|truth| format!("Seed {}, league {}", truth.record.seed, truth.record.league));
    ui.add(Label::new(RichText::new(document.name())).truncate())
        .on_hover_text(game.unwrap_or_else(|| "One bot's log".to_owned()));
}
