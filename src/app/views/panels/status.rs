//! Messages and running tasks. They float over the foot of the board, so that nothing jumps when they come.

use egui::{Align2, Area, Frame, Id, Label, Order, ProgressBar, RichText, Stroke, Ui};

use crate::app::action::{Action, Outbox};
use crate::app::model::State;
use crate::app::views::theme::Palette;

pub fn overlay(ui: &Ui, state: &State, tasks: &[(&'static str, f32)], out: &mut Outbox) {
    if state.notice.is_none() && tasks.is_empty() {
        return;
    }
    let (palette, panel) = (Palette::of(ui), ui.max_rect());
    let area = Area::new(Id::unique("status")).pivot(Align2::CENTER_BOTTOM).fixed_pos(panel.center_bottom());
    // An error about a form must show above that form.
    area.order(Order::Tooltip).fade_in(false).show(ui.ctx(), |ui| {
        ui.set_width((panel.width() - 40.0).clamp(200.0, 560.0));
        let frame = Frame::popup(ui.style()).inner_margin(8);
        if let Some(notice) = &state.notice {
            let colour = if notice.is_error { palette.bad } else { palette.good };
            frame.stroke(Stroke::new(1.5, colour)).show(ui, |ui| {
                ui.horizontal_top(|ui| {
                    if ui.small_button("Dismiss").clicked() {
                        out.send(Action::Dismiss);
                    }
                    let text: String = notice.text.chars().take(1200).collect();
                    ui.add(Label::new(RichText::new(text).color(palette.ink)).wrap().selectable(true));
                });
            });
        }
        for &(label, fraction) in tasks {
            frame.show(ui, |ui| {
                ui.horizontal(|ui| {
                    if ui.small_button("Cancel").clicked() {
                        out.send(Action::CancelTask(label));
                    }
                    ui.add(ProgressBar::new(fraction).text(label).animate(true));
                });
            });
        }
    });
}
