//! A message to the user, with the button that dismisses it.

use egui::{Frame, Label, ScrollArea, Stroke, Ui};

use super::theme::Palette;
use crate::app::action::{Action, Outbox};
use crate::app::model::state::Notice;

const LONGEST_NOTICE: usize = 1200;
const MOST_HEIGHT: f32 = 110.0;

pub fn ui(ui: &mut Ui, notice: &Notice, out: &mut Outbox) {
    let palette = Palette::of(ui);
    let outline = Stroke::new(1.0, if notice.is_error { palette.bad } else { palette.selected });
    let text: String = notice.text.chars().take(LONGEST_NOTICE).collect();
    Frame::NONE.fill(palette.panel).stroke(outline).corner_radius(6).inner_margin(5).show(
        ui,
        |ui| {
            ui.set_width(ui.available_width());
            ui.horizontal_top(|ui| {
                if ui.button("Dismiss").clicked() {
                    out.send(Action::Dismiss);
                }
                ScrollArea::vertical().max_height(MOST_HEIGHT).min_scrolled_height(0.0).show(
                    ui,
                    |ui| {
                        ui.vertical(|ui| {
                            ui.add_space(3.0);
                            ui.add(Label::new(text).wrap().selectable(true));
                        });
                    },
                );
            });
        },
    );
}
