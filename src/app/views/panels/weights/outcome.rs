//! What the edits come to, and what can be done with them.

use egui::{vec2, Button, RichText, Ui};

use crate::analysis::words::count;
use crate::app::action::Outbox;
use crate::app::model::library::Library;
use crate::app::model::settings::Tab;
use crate::app::model::shown::Shown;
use crate::app::ui_command::UiCommand;
use crate::app::views::theme::Palette;
use crate::app::views::widgets::{command_button, right_aligned, strong};
use crate::arena::experiments::verdict::Verdict;

pub fn ui(ui: &mut Ui, shown: &Shown<'_>, library: &Library, out: &mut Outbox) {
    let palette = Palette::of(ui);
    let is_running = shown.side_rerun.progress.is_some();
    let changed_moves = shown.side_rerun.value().map(|rerun| (&rerun.changes, rerun.compared));
    ui.horizontal(|ui| {
        match changed_moves {
            Some((changes, total)) if !changes.is_empty() => {
                let is_edited = shown.what_if.has_edited_weights() || shown.what_if.is_rebuilt();
                let what = if is_edited { "moves change" } else { "recorded moves differ" };
                let more = if is_running { "…" } else { "" };
                let text = strong(format!("{} of {total} {what}{more}", changes.len()));
                command_button(
                    ui,
                    out,
                    UiCommand::NextChange,
                    Button::new(text.color(palette.accent)).frame(false),
                );
            }
            _ => {
                ui.weak(match changed_moves {
                    _ if is_running => "Running the whole match…",
                    Some(_) => "No move changes",
                    None if shown.what_if.has_edited_weights() => "As in this line",
                    None if !shown.open.position_edits().is_empty() => "The position is edited",
                    None => "No edits",
                });
            }
        }
        if !shown.what_if.edits.0.is_empty() {
            right_aligned(ui, |ui| {
                command_button(ui, out, UiCommand::ResetWeights, Button::new("Reset").small())
            });
        }
    });
    for caveat in shown.side_rerun.value().iter().flat_map(|rerun| rerun.caveats()) {
        ui.label(RichText::new(caveat).small().color(palette.warning));
    }
    if let changes @ [_, ..] = &shown.open.side().engine_changes[..] {
        ui.colored_label(
            palette.warning,
            format!("Changed engine code changes {}", count(changes.len(), "move")),
        );
    }
    if let broken @ 1.. = shown.broken_pins() {
        if ui
            .link(
                RichText::new(format!("These weights break {}", count(broken, "pin")))
                    .color(palette.bad),
            )
            .clicked()
        {
            out.preferences.tab = Some(Tab::Pins);
        }
    }
    if library.experiments.verdict_on(&shown.what_if.version) == Some(Verdict::Weaker) {
        ui.colored_label(palette.bad, "The test found this version weaker");
    }
    ui.horizontal(|ui| {
        ui.spacing_mut().button_padding.x = 4.0;
        ui.spacing_mut().item_spacing.x = 4.0;
        let buttons = [
            (UiCommand::PlayOn, "Play on"),
            (UiCommand::Pin, "Pin…"),
            (UiCommand::Test, "Test"),
            (UiCommand::ExportBot, if shown.what_if.bot.is_some() { "Copy" } else { "Export…" }),
        ];
        let size = vec2((ui.available_width() - 26.0) / buttons.len() as f32, 26.0);
        for (command, label) in buttons {
            command_button(
                ui,
                out,
                command,
                Button::new((egui::Atom::grow(), label, egui::Atom::grow()))
                    .gap(0.0)
                    .min_size(size),
            );
        }
    });
}
