//! The list of pins, and whether each holds.

use egui::{Button, Label, ScrollArea, Ui};

use crate::app::action::{Action, Outbox};
use crate::app::model::State;
use crate::app::views::theme::Palette;

pub fn ui(ui: &mut Ui, state: &State, out: &mut Outbox) {
    let palette = Palette::of(ui);
    if state.pins.pins.is_empty() {
        ui.weak("Press P to pin the selected pac's turn. Every weight edit is then checked against it, so that a fixed freeze stays fixed.");
    }
    let commands = state.pin_commands();
    ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).show(ui, |ui| {
        for (index, pin) in state.pins.pins.iter().enumerate() {
            ui.horizontal(|ui| {
                if ui.small_button("Remove").clicked() {
                    out.send(Action::RemovePin(index));
                }
                let go =
                    ui.add_enabled(pin.belongs_to(state.study()), Button::new("Go to").small());
                if go
                    .on_disabled_hover_text("Open the match that it was made in, on the same side")
                    .clicked()
                {
                    out.actions.extend([Action::GoTo(pin.turn()), Action::Select(pin.pac)]);
                }
                match commands.map(|commands| &commands[index]) {
                    None => ui.weak("Checking…"),
                    Some(None) => ui.weak("Not checked").on_hover_text(if pin.is_foreign {
                        "It was made on another bot. Attach that bot to check it"
                    } else {
                        "It was made on the built-in engine"
                    }),
                    Some(Some(Ok(command))) if pin.demand.allows(*command) => {
                        ui.colored_label(palette.good, "Holds")
                    }
                    Some(Some(Ok(command))) => {
                        ui.colored_label(palette.bad, format!("Broken by {command}"))
                    }
                    Some(Some(Err(error))) => ui
                        .colored_label(palette.warning, "Cannot be checked")
                        .on_hover_text(format!("{error:#}")),
                };
                ui.add(Label::new(pin.to_string()).truncate());
            });
        }
    });
}
