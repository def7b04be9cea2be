//! The list of pins, and whether each holds.

use anyhow::Result;
use egui::{Button, Label, ScrollArea, Ui};

use crate::analysis::what_if::pins::Pin;
use crate::app::action::{Action, Outbox};
use crate::app::model::shown::Shown;
use crate::app::views::theme::Palette;
use crate::game::command::Command;

pub fn ui(ui: &mut Ui, shown: &Shown<'_>, out: &mut Outbox) {
    let pins = &shown.setup.pins.pins;
    if pins.is_empty() {
        ui.weak(
            "Press P to pin the selected pac's turn. Every weight edit is then checked against \
             it, so that a fixed freeze stays fixed.",
        );
    }
    let commands = shown.pin_commands();
    ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).show(ui, |ui| {
        for (index, pin) in pins.iter().enumerate() {
            ui.horizontal(|ui| {
                if ui.small_button("Remove").clicked() {
                    out.send(Action::RemovePin(index));
                }
                let go = ui
                    .add_enabled(pin.belongs_to(shown.open.study()), Button::new("Go to").small())
                    .on_disabled_hover_text("Open the match that it was made in, on the same side");
                if go.clicked() {
                    out.go_to(pin.turn(), Some(pin.pac));
                }
                match &commands {
                    Some(commands) => status_ui(ui, pin, commands[index].as_ref()),
                    None => drop(ui.weak("Checking…")),
                }
                ui.add(Label::new(pin.to_string()).truncate());
            });
        }
    });
}

/// `command` is `None` for a pin that was made for another engine.
fn status_ui(ui: &mut Ui, pin: &Pin, command: Option<&Result<Command>>) {
    let palette = Palette::of(ui);
    match command {
        None if pin.is_foreign => ui
            .weak("Not checked")
            .on_hover_text("It was made on another bot. Attach that bot to check it"),
        None => ui.weak("Not checked").on_hover_text("It was made on the built-in engine"),
        Some(Ok(command)) if pin.demand.allows(*command) => ui.colored_label(palette.good, "Holds"),
        Some(Ok(command)) => ui.colored_label(palette.bad, format!("Broken by {command}")),
        Some(Err(error)) => ui
            .colored_label(palette.warning, "Cannot be checked")
            .on_hover_text(format!("{error:#}")),
    };
}
