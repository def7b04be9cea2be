//! Routes. Played ones have their team's colour, and an alternative is dashed in the accent colour.

use egui::{Color32, Pos2, Shape, Stroke, Vec2};

use super::canvas::Canvas;
use crate::app::model::scene::Scene;
use crate::game::cell::Cell;

/// An alternative runs this share of a cell beside the middle, so that it shows where it shares a
/// corridor.
const ALTERNATIVE_SHIFT: f32 = 0.16;

impl Canvas<'_> {
    pub(super) fn routes(&self, scene: &Scene) {
        let size = self.grid.size();
        for route in &scene.routes {
            let is_selected = scene.selected == Some(route.pac);
            let (width, opacity) = if is_selected {
                ((size * 0.12).clamp(2.5, 6.0), 1.0)
            } else {
                ((size * 0.05).clamp(1.3, 3.0), 0.65)
            };
            if route.is_alternative {
                self.alternative(&route.cells, width.min(size * 0.09).max(1.5));
            } else {
                self.solid_route(
                    &route.cells,
                    Stroke::new(width, self.palette.teams[scene.side].gamma_multiply(opacity)),
                );
            }
        }
    }

    pub(super) fn solid_route(&self, cells: &[Cell], stroke: Stroke) {
        let stretches = self.stretches(cells, Vec2::ZERO);
        self.end_dot(&stretches, stroke.width, stroke.color);
        self.painter.extend(stretches.into_iter().map(|points| Shape::line(points, stroke)));
    }

    pub(super) fn alternative(&self, cells: &[Cell], width: f32) {
        let size = self.grid.size();
        let colour = self.palette.accent;
        let stretches = self.stretches(cells, Vec2::splat(-ALTERNATIVE_SHIFT * size));
        self.end_dot(&stretches, width, colour);
        for points in stretches {
            self.painter.extend(Shape::dashed_line(
                &points,
                Stroke::new(width, colour),
                size * 0.3,
                size * 0.2,
            ));
        }
    }

    fn end_dot(&self, stretches: &[Vec<Pos2>], width: f32, colour: Color32) {
        if let Some(&end) = stretches.last().and_then(|points| points.last()) {
            self.painter.circle_filled(end, width * 0.8 + 1.5, colour);
        }
    }

    /// The route as unbroken lines. It breaks where it goes through a tunnel, and where it turns
    /// straight back.
    fn stretches(&self, cells: &[Cell], shift: Vec2) -> Vec<Vec<Pos2>> {
        let mut stretches: Vec<Vec<Pos2>> = Vec::new();
        let mut last_heading = None;
        for step in cells.windows(2) {
            let heading = self.grid.heading(step[0], step[1]);
            let [from, to] = [step[0], step[1]].map(|cell| self.grid.centre(cell) + shift);
            let mut points =
                stretches.pop_if(|_| last_heading != Some(-heading)).unwrap_or_else(|| vec![from]);
            if from.distance(to) > 1.5 * self.grid.size() {
                let to_edge = heading * self.grid.size() * 0.5;
                points.push(from + to_edge);
                stretches.push(std::mem::replace(&mut points, vec![to - to_edge]));
            }
            points.push(to);
            stretches.push(points);
            last_heading = Some(heading);
        }
        stretches
    }
}
