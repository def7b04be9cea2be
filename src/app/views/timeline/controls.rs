//! The playback buttons, the turn, and the choice of curve.

use egui::{vec2, Button, DragValue, RichText, Ui};

use crate::app::action::Outbox;
use crate::app::model::settings::Curve;
use crate::app::model::State;
use crate::app::ui_command::UiCommand;
use crate::app::views::widgets::{command_icon, edit_preferences};

pub fn ui(ui: &mut Ui, state: &State, out: &mut Outbox) {
    ui.set_width(172.0);
    ui.add_space(6.0);
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        ui.spacing_mut().button_padding.x = 4.0;
        let play = if state.playback.is_some() { "⏸" } else { "▶" };
        let buttons = [
            (UiCommand::First, "⏮"),
            (UiCommand::Previous, "⏴"),
            (UiCommand::Play, play),
            (UiCommand::Next, "⏵"),
            (UiCommand::Last, "⏭"),
        ];
        for (command, icon) in buttons {
            let button =
                Button::new(icon).min_size(vec2(30.0, 28.0)).selected(command == UiCommand::Play);
            command_icon(ui, state, out, command, button);
        }
    });
    ui.horizontal(|ui| {
        if state.is_at_final_position() {
            ui.heading("Final position");
        } else {
            ui.heading(format!("Turn {}", state.cursor.turn));
            ui.weak(format!("of {}", state.replay().turn_count()));
        }
    });
    ui.horizontal(|ui| {
        ui.spacing_mut().button_padding.x = 5.0;
        edit_preferences(state, out, |preferences| {
            let name = |curve| if curve == Curve::WinChance { "Win chance" } else { "Score lead" };
            ui.menu_button(
                RichText::new(format!("{} ⏷", name(preferences.curve))).small(),
                |ui| {
                    for curve in [Curve::WinChance, Curve::Lead] {
                        ui.radio_value(&mut preferences.curve, curve, name(curve));
                    }
                },
            );
            ui.style_mut().drag_value_text_style = egui::TextStyle::Small;
            let speed = DragValue::new(&mut preferences.turns_per_second)
                .range(0.5..=30.0)
                .speed(0.1)
                .max_decimals(1);
            ui.add(speed.suffix(" turns/s")).on_hover_text("Playback speed");
        });
    });
}
