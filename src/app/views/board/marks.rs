//! Marks that point something out: lit cells, mistaken beliefs, deaths and small labels.

use egui::{vec2, Align2, Color32, Pos2, Shape, Stroke, StrokeKind};

use super::canvas::Canvas;
use crate::analysis::misbeliefs::Misbeliefs;
use crate::app::model::scene::Scene;
use crate::app::views::theme::bold;
use crate::game::cell::Cell;

impl Canvas<'_> {
    pub(super) fn outlines(&self, cells: &[Cell], colour: Color32) {
        let size = self.grid.size();
        for &cell in cells {
            let stroke = Stroke::new((size * 0.05).max(1.2), colour);
            self.painter.rect_stroke(
                self.grid.rect(cell).expand(size * 0.04),
                size * 0.25,
                stroke,
                StrokeKind::Middle,
            );
        }
    }

    /// A soft disc that is wide enough to show around a pac.
    pub(super) fn glow(&self, centre: Pos2, colour: Color32) {
        for radius in [1.0, 0.87, 0.74] {
            self.painter.circle_filled(
                centre,
                self.grid.size() * radius,
                colour.gamma_multiply(0.09),
            );
        }
    }

    /// A ring in the enemy's colour, the larger and stronger the likelier.
    pub(super) fn suspected_enemies(&self, scene: &Scene) {
        let size = self.grid.size();
        for &(cell, chance) in &scene.suspected_enemies {
            let colour =
                self.palette.teams[scene.side.opponent()].gamma_multiply(0.45 + 0.55 * chance);
            let radius = size * (0.2 + 0.22 * chance.sqrt());
            let stroke = Stroke::new((size * 0.07).max(1.5), colour);
            self.painter.circle_stroke(self.grid.centre(cell), radius, stroke);
        }
    }

    pub(super) fn mistakes(&self, mistakes: &Misbeliefs) {
        let stroke = Stroke::new((self.grid.size() * 0.05).max(1.2), self.palette.bad);
        for &cell in &mistakes.phantom_pellets {
            self.cross(self.grid.centre(cell), 0.18, stroke);
        }
        for (believed, real) in &mistakes.misplaced_ghosts {
            let ends = [self.grid.centre(*believed), self.grid.centre(real.cell)];
            self.painter.extend(Shape::dashed_line(&ends, stroke, 4.0, 3.0));
        }
    }

    /// `reach` is a share of a cell.
    pub(super) fn cross(&self, centre: Pos2, reach: f32, stroke: Stroke) {
        for arm in
            [vec2(1.0, 1.0), vec2(1.0, -1.0)].map(|diagonal| diagonal * reach * self.grid.size())
        {
            self.painter.line_segment([centre - arm, centre + arm], stroke);
        }
    }

    /// A few characters on a dark capsule, just under the pac at `centre`.
    pub(super) fn tag(&self, centre: Pos2, text: &str, colour: Color32) {
        let size = self.grid.size();
        let galley = self.painter.layout_no_wrap(
            text.to_owned(),
            bold((size * 0.36).round().clamp(9.0, 15.0)),
            colour,
        );
        let rect = Align2::CENTER_TOP.anchor_size(centre + vec2(0.0, size * 0.56), galley.size());
        self.painter.rect_filled(
            rect.expand2(vec2(4.0, 0.0)),
            rect.height() / 2.0,
            self.palette.floor.gamma_multiply(0.92),
        );
        self.painter.galley(rect.min, galley, colour);
    }
}
