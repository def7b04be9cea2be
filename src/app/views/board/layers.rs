//! The two layers that are off at first: the search, and the trails.

use egui::{Align2, Stroke, Vec2};

use super::canvas::Canvas;
use super::floor::heat_colour;
use crate::analysis::explain::search_layer::SearchLayer;
use crate::app::model::scene::{Scene, TrailMarks};
use crate::app::views::theme::bold;
use crate::game::cell::Cell;

/// A trail fades to its faintest over this many turns.
const FADING_TURNS: f32 = 25.0;

impl Canvas<'_> {
    /// Shades each cell by how near the best route through it comes to the best of all.
    pub(super) fn search_shading(&self, layer: &SearchLayer) {
        let best = layer
            .best_through
            .iter()
            .flatten()
            .fold(f64::MIN_POSITIVE, |best, &score| best.max(score));
        let colour = |score: &Option<f64>| {
            heat_colour(
                self.palette,
                false,
                score.map_or(0.0, |score| (score / best).clamp(0.0, 1.0).powi(2) as f32),
            )
        };
        self.wash(&layer.best_through.iter().map(colour).collect());
    }

    pub(super) fn runners_up(&self, start: Cell, layer: &SearchLayer) {
        for route in &layer.runners_up {
            self.solid_route(
                &[&[start], &route.cells[..]].concat(),
                Stroke::new(1.2, self.palette.ink.gamma_multiply(0.45)),
            );
        }
    }

    /// Each pac has a lane of its own. An eaten pellet shows the id of the pac that ate it.
    pub(super) fn trails(&self, scene: &Scene, trails: &TrailMarks) {
        let size = self.grid.size();
        for &(pac, from, to, age) in &trails.steps {
            let is_selected = (pac.player, Some(pac.id)) == (scene.side, scene.selected);
            let strength =
                (1.0 - age as f32 / FADING_TURNS).max(0.3) * if is_selected { 0.9 } else { 0.5 };
            let lane = Vec2::splat(size * (0.2 + 0.05 * pac.id.index() as f32))
                * if pac.player == scene.side { 1.0 } else { -1.0 };
            let stroke = Stroke::new(
                (size * 0.05).max(1.2),
                self.palette.teams[pac.player].gamma_multiply(strength),
            );
            let half_step = self.grid.heading(from, to) * size / 2.0;
            let [from, to] = [from, to].map(|cell| self.grid.centre(cell) + lane);
            self.painter.line_segment([from, from + half_step], stroke);
            self.painter.line_segment([to - half_step, to], stroke);
        }
        for &(cell, pac) in &trails.eaten {
            let colour = self.palette.teams[pac.player].gamma_multiply(0.8);
            self.painter.text(
                self.grid.centre(cell),
                Align2::CENTER_CENTER,
                pac.id,
                bold((size * 0.34).round().max(8.0)),
                colour,
            );
        }
    }
}
