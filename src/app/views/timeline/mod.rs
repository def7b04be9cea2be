//! The bottom panel: playback controls, a curve for every line, a lane for each pac, and marks to
//! click.

mod axis;
mod controls;
mod curves;
mod labels;
mod lanes;
mod marks;

use egui::{vec2, Rangef, Rect, Role, Sense, Stroke, Ui, WidgetInfo};

use super::theme::Palette;
use super::widgets::strong;
use crate::analysis::study::Study;
use crate::analysis::what_if::changes::Change;
use crate::analysis::words::{doing, percent};
use crate::app::action::{Action, Outbox};
use crate::app::model::shown::Shown;
use crate::game::turn::Turn;
use axis::Axis;

/// The room on the left for the labels of the curve and the lanes.
const GUTTER: f32 = 40.0;
const TICKS_HEIGHT: f32 = 14.0;

pub fn ui(ui: &mut Ui, shown: &Shown<'_>, out: &mut Outbox) {
    let height = (ui.ctx().content_rect().height() * 0.15).clamp(100.0, 190.0);
    ui.horizontal_top(|ui| {
        ui.vertical(|ui| controls::ui(ui, shown.open, out));
        track_ui(ui, shown, height, out);
    });
}

fn track_ui(ui: &mut Ui, shown: &Shown<'_>, height: f32, out: &mut Outbox) {
    let palette = Palette::of(ui);
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::click_and_drag());
    response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Timeline"));
    let end = shown
        .open
        .tree()
        .line_ids()
        .map(|id| shown.open.tree().outline(id).last_turn.next())
        .max()
        .unwrap_or_default();
    let axis = Axis { span: Rangef::new(rect.left() + GUTTER, rect.right() - 8.0), end };
    let (above_ticks, ticks) = rect.split_top_bottom_at_y(rect.bottom() - TICKS_HEIGHT);
    let (curve, lanes) =
        above_ticks.split_top_bottom_at_y(above_ticks.bottom() - lanes::height(shown.open, height));
    let curve = Rect::from_x_y_ranges(axis.span, curve.top() + 7.0..=curve.bottom() - 6.0);

    axis.paint_ticks(ui, ticks.center().y + 1.0);
    lanes::paint(ui, shown.open, &axis, lanes);
    let plot = curves::Plot::new(shown, shown.preferences.curve, &axis, curve);
    plot.paint(ui);
    let now =
        axis.x(shown.cursor.turn) + axis.turn_width() * shown.open.view.playback.unwrap_or(0.0);
    ui.painter().vline(now, above_ticks.y_range(), Stroke::new(2.0, palette.ink));
    marks::ui(ui, shown, &axis, &plot, lanes, out);
    labels::ui(ui, shown.open, &plot, out);

    if let Some(pointer) = response.interact_pointer_pos() {
        let turn = axis.turn_at(pointer.x);
        if turn != shown.cursor.turn {
            out.send(Action::GoTo(turn));
        }
        if let (true, Some(pac)) = (response.clicked(), lanes::pac_at(shown.open, lanes, pointer.y))
        {
            out.send(Action::Select(pac));
        }
    }
    if let Some(turn) =
        response.hover_pos().map(|pointer| axis.turn_at(pointer.x).min(shown.open.line().end()))
    {
        ui.painter().vline(axis.x(turn), above_ticks.y_range(), Stroke::new(1.0, palette.faint));
        response.on_hover_ui_at_pointer(|ui| turn_tooltip(ui, shown, turn));
    }
}

fn turn_tooltip(ui: &mut Ui, shown: &Shown<'_>, turn: Turn) {
    let palette = Palette::of(ui);
    let side = shown.cursor.side;
    if turn > shown.open.replay().last_turn() {
        ui.label(strong("The final position"));
        return;
    }
    let scores = shown
        .open
        .replay()
        .scores_at(turn)
        .map(|scores| format!(", {} : {}", scores[side], scores[side.opponent()]));
    ui.label(strong(format!("Turn {turn}{}", scores.unwrap_or_default())));
    let mut chances = shown.review.win_chances(shown.open).into_iter();
    if let Some((_, chance)) = chances.find(|&(known, _)| known == turn) {
        ui.label(format!("Win chance {}", percent(chance)));
    }
    ui.weak(lanes::activities(shown.open, turn));
    for incident in shown.open.side().incidents.iter().filter(|incident| incident.covers(turn)) {
        ui.colored_label(palette.incident(incident.kind), &incident.text);
    }
    for change in shown.changes().filter(|change| change.turn == turn) {
        ui.colored_label(palette.accent, change_in_words(shown.open.study(), change));
    }
}

/// Two commands that lead to the same steps are told apart by their targets.
fn change_in_words(study: &Study, &Change { turn, pac, from, to }: &Change) -> String {
    if let Some(pac_turn) = study.pac_turn(turn, pac) {
        let [new, old] =
            [to, from].map(|command| doing(&study.tables.maze, &pac_turn.pac, command));
        if new != old {
            return format!("Pac {pac}: {new} instead of {old}");
        }
    }
    format!("Pac {pac}: the same steps now, but {to} instead of {from}")
}
