//! The heat scale under the board, which names the pac, the quantity and where the values come from.

use egui::{pos2, vec2, Align2, FontId, Mesh, Rect, Stroke, StrokeKind, Ui};

use super::floor::{brief, heat_colour};
use crate::app::model::scene::Scene;
use crate::app::model::settings::HeatChoice;
use crate::app::model::State;
use crate::app::views::theme::Palette;

pub const HEIGHT: f32 = 34.0;

pub fn paint(ui: &Ui, rect: Rect, scene: &Scene, state: &State) {
    let (painter, palette) = (ui.painter_at(rect), Palette::of(ui));
    let (normal, small) = (FontId::proportional(12.5), FontId::proportional(11.0));
    let Some(heat) = &scene.heat else {
        if state.preferences.heat != HeatChoice::Off && state.rerun().is_some() {
            let hint = "Click a living pac, or press its number, to see its heatmap";
            painter.text(rect.center(), Align2::CENTER_CENTER, hint, normal, palette.faint);
        }
        return;
    };
    let bar = Rect::from_center_size(
        pos2(rect.center().x, rect.top() + 12.0),
        vec2((rect.width() * 0.28).min(320.0), 10.0),
    );
    let x_at = |level: f32| bar.center().x + level * bar.width() / 2.0;
    let mut gradient = Mesh::default();
    for (index, level) in (0..).step_by(2).zip([-1.0, 0.0, 1.0]) {
        gradient.colored_vertex(pos2(x_at(level), bar.top()), heat_colour(palette, level));
        gradient.colored_vertex(pos2(x_at(level), bar.bottom()), heat_colour(palette, level));
        if index > 0 {
            gradient.add_triangle(index - 2, index - 1, index);
            gradient.add_triangle(index - 1, index, index + 1);
        }
    }
    painter.add(gradient);
    painter.rect_stroke(bar, 1.0, Stroke::new(1.0, palette.wall), StrokeKind::Outside);
    for level in [-1.0, -0.5, 0.0, 0.5, 1.0] {
        painter.text(
            pos2(x_at(level), bar.bottom() + 2.0),
            Align2::CENTER_TOP,
            brief(heat.value_at(level)),
            small.clone(),
            palette.faint,
        );
    }
    painter.text(bar.left_center() - vec2(14.0, 0.0), Align2::RIGHT_CENTER, &heat.title, normal, palette.ink);
    let colour = if state.what_if().is_some() { palette.edited } else { palette.faint };
    painter.text(bar.right_center() + vec2(14.0, 0.0), Align2::LEFT_CENTER, &heat.origin, small, colour);
}
