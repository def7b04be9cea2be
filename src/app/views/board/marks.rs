//! Marks that point something out: lit cells, mistaken beliefs and deaths.

use egui::{vec2, Color32, Pos2, Shape, Stroke, StrokeKind};

use super::Canvas;
use crate::analysis::misbeliefs::Misbeliefs;
use crate::game::cell::Cell;

impl Canvas<'_> {
    pub(super) fn outlines(&self, cells: &[Cell], colour: Color32) {
        let size = self.grid.size();
        for &cell in cells {
            let stroke = Stroke::new((size * 0.07).max(1.5), colour);
            self.painter.rect_stroke(
                self.grid.rect(cell).expand(size * 0.1),
                size * 0.22,
                stroke,
                StrokeKind::Middle,
            );
        }
    }

    /// Wide enough to show around a pac.
    pub(super) fn halos(&self, cells: &[Cell], colour: Color32) {
        for &cell in cells {
            self.painter.circle(
                self.grid.centre(cell),
                self.grid.size() * 0.9,
                colour.gamma_multiply(0.2),
                Stroke::new(1.5, colour),
            );
        }
    }

    pub(super) fn mistakes(&self, mistakes: &Misbeliefs) {
        let stroke = Stroke::new((self.grid.size() * 0.06).max(1.3), self.palette.bad);
        for &cell in &mistakes.phantom_pellets {
            self.cross(self.grid.centre(cell), 0.2, stroke);
        }
        for (believed, real) in &mistakes.misplaced_ghosts {
            self.painter.extend(Shape::dashed_line(
                &[self.grid.centre(*believed), self.grid.centre(real.cell)],
                stroke,
                4.0,
                3.0,
            ));
        }
    }

    pub(super) fn graves(&self, cells: &[Cell]) {
        let width = (self.grid.size() * 0.1).max(2.0);
        for &cell in cells {
            let corner = self.grid.rect(cell).right_bottom();
            self.painter.circle(
                corner,
                self.grid.size() * 0.32,
                self.palette.backdrop,
                Stroke::new(1.0, self.palette.bad),
            );
            self.cross(corner, 0.14, Stroke::new(width, self.palette.bad));
        }
    }

    /// `reach` is a share of a cell.
    fn cross(&self, centre: Pos2, reach: f32, stroke: Stroke) {
        for arm in [vec2(1.0, 1.0), vec2(1.0, -1.0)].map(|diagonal| diagonal * reach * self.grid.size()) {
            self.painter.line_segment([centre - arm, centre + arm], stroke);
        }
    }
}
