//! Where each pac has been, and who ate each pellet.

use egui::{Align2, Stroke, Vec2};

use super::canvas::Canvas;
use crate::app::model::scene::{Scene, TrailMarks};
use crate::app::views::theme::bold;

/// A trail fades to its faintest over this many turns.
const FADING_TURNS: f32 = 25.0;

impl Canvas<'_> {
    /// Each pac has a lane of its own. An eaten pellet shows the id of the pac that ate it.
    pub(super) fn trails(&self, scene: &Scene, trails: &TrailMarks) {
        let size = self.grid.size();
        for &(pac, from, to, age) in &trails.steps {
            let is_ours = pac.player == scene.side;
            let freshness = (1.0 - age as f32 / FADING_TURNS).max(0.3);
            let emphasis = if is_ours && Some(pac.id) == scene.selected { 0.9 } else { 0.5 };
            let colour = self.palette.teams[pac.player].gamma_multiply(freshness * emphasis);
            let stroke = Stroke::new(self.hairline(), colour);

            let lane = Vec2::splat(size * (0.2 + 0.05 * pac.id.index() as f32));
            let lane = if is_ours { lane } else { -lane };
            let half_step = self.grid.heading(from, to) * size / 2.0;
            let start = self.grid.centre(from) + lane;
            let end = self.grid.centre(to) + lane;
            self.painter.line_segment([start, start + half_step], stroke);
            self.painter.line_segment([end - half_step, end], stroke);
        }
        let font = bold((size * 0.34).round().max(8.0));
        for &(cell, pac) in &trails.eaten {
            let colour = self.palette.teams[pac.player].gamma_multiply(0.8);
            self.painter.text(
                self.grid.centre(cell),
                Align2::CENTER_CENTER,
                pac.id,
                font.clone(),
                colour,
            );
        }
    }
}
