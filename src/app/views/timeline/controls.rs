//! The playback buttons, the turn, and the choice of curve.

use egui::{vec2, Button, DragValue, RichText, Ui};

use crate::app::action::Outbox;
use crate::app::model::open_match::OpenMatch;
use crate::app::model::settings::Curve;
use crate::app::ui_command::UiCommand;
use crate::app::views::widgets::command_icon;

pub fn ui(ui: &mut Ui, open: &OpenMatch, out: &mut Outbox) {
    ui.set_width(172.0);
    ui.add_space(6.0);
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        ui.spacing_mut().button_padding.x = 4.0;
        let play = if open.view.playback.is_some() { "⏸" } else { "▶" };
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
            command_icon(ui, out, command, button);
        }
    });
    ui.horizontal(|ui| {
        if open.is_at_final_position() {
            ui.heading("Final position");
        } else {
            ui.heading(format!("Turn {}", open.cursor().turn));
            ui.weak(format!("of {}", open.replay().turn_count()));
        }
    });
    ui.horizontal(|ui| {
        ui.spacing_mut().button_padding.x = 5.0;
        let name = |curve| if curve == Curve::WinChance { "Win chance" } else { "Score lead" };
        ui.menu_button(
            RichText::new(format!("{} ⏷", name(out.preferences.curve))).small(),
            |ui| {
                for curve in [Curve::WinChance, Curve::Lead] {
                    ui.radio_value(&mut out.preferences.curve, curve, name(curve));
                }
            },
        );
        ui.style_mut().drag_value_text_style = egui::TextStyle::Small;
        let speed = DragValue::new(&mut out.preferences.turns_per_second)
            .range(0.5..=30.0)
            .speed(0.1)
            .max_decimals(1);
        ui.add(speed.suffix(" turns/s")).on_hover_text("Playback speed");
    });
}
