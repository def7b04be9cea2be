//! Notices and running jobs. They float over the foot of the board, so that nothing jumps when they
//! come.

use egui::{vec2, Align2, Area, Frame, Id, Label, Order, ProgressBar, Stroke, Ui};

use super::theme::Palette;
use crate::app::action::{Action, Job, Outbox};
use crate::app::model::state::Notice;

const LONGEST_NOTICE: usize = 1200;

pub fn overlay(ui: &Ui, notice: Option<&Notice>, jobs: &[(Job, f32)], out: &mut Outbox) {
    let jobs: Vec<_> = jobs.iter().filter(|(job, _)| !job.is_silent()).collect();
    if notice.is_none() && jobs.is_empty() {
        return;
    }
    let panel = ui.max_rect();
    let area = Area::new(Id::unique("messages"))
        .pivot(Align2::CENTER_BOTTOM)
        .fixed_pos(panel.center_bottom() - vec2(0.0, 4.0));
    area.order(Order::Foreground).fade_in(false).show(ui.ctx(), |ui| {
        ui.set_width((panel.width() - 40.0).clamp(200.0, 720.0));
        if let Some(notice) = notice {
            notice_ui(ui, notice, out);
        }
        for &(job, fraction) in jobs {
            Frame::popup(ui.style()).inner_margin(8).show(ui, |ui| {
                ui.horizontal(|ui| {
                    if ui.button("Cancel").clicked() {
                        out.send(Action::Cancel(job));
                    }
                    ui.add(ProgressBar::new(fraction).text(job.label()));
                });
            });
        }
    });
}

pub fn notice_ui(ui: &mut Ui, notice: &Notice, out: &mut Outbox) {
    let palette = Palette::of(ui);
    let outline = Stroke::new(1.0, if notice.is_error { palette.bad } else { palette.selected });
    Frame::popup(ui.style()).inner_margin(8).stroke(outline).show(ui, |ui| {
        ui.horizontal_top(|ui| {
            if ui.button("Dismiss").clicked() {
                out.send(Action::Dismiss);
            }
            let text: String = notice.text.chars().take(LONGEST_NOTICE).collect();
            ui.vertical(|ui| {
                ui.add_space(3.0);
                ui.add(Label::new(text).wrap().selectable(true));
            });
        });
    });
}
