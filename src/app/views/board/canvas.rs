//! What every layer of the board draws with, and the small marks that several of them use.

use egui::{vec2, Align2, Color32, Painter, Pos2, Stroke, StrokeKind};

use super::grid::Grid;
use crate::app::views::theme::{bold, Palette};
use crate::game::cell::Cell;
use crate::game::maze::Maze;

pub struct Canvas<'a> {
    pub painter: Painter,
    pub grid: Grid<'a>,
    pub maze: &'a Maze,
    pub palette: &'static Palette,
}

impl Canvas<'_> {
    /// The width of a thin line, which grows with the cells.
    pub(super) fn hairline(&self) -> f32 {
        (self.grid.size() * 0.05).clamp(1.2, 3.0)
    }

    pub(super) fn outlines(&self, cells: &[Cell], colour: Color32) {
        let size = self.grid.size();
        let stroke = Stroke::new(self.hairline(), colour);
        for &cell in cells {
            let rect = self.grid.rect(cell).expand(size * 0.04);
            self.painter.rect_stroke(rect, size * 0.25, stroke, StrokeKind::Middle);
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

    /// `reach` is a share of a cell.
    pub(super) fn cross(&self, centre: Pos2, reach: f32, stroke: Stroke) {
        for diagonal in [vec2(1.0, 1.0), vec2(1.0, -1.0)] {
            let arm = diagonal * reach * self.grid.size();
            self.painter.line_segment([centre - arm, centre + arm], stroke);
        }
    }

    /// A few characters on a dark capsule, just under the pac at `centre`.
    pub(super) fn tag(&self, centre: Pos2, text: &str, colour: Color32) {
        let size = self.grid.size();
        let font = bold((size * 0.36).round().clamp(9.0, 15.0));
        let galley = self.painter.layout_no_wrap(text.to_owned(), font, colour);
        let rect = Align2::CENTER_TOP.anchor_size(centre + vec2(0.0, size * 0.56), galley.size());
        let fill = self.palette.floor.gamma_multiply(0.92);
        self.painter.rect_filled(rect.expand2(vec2(4.0, 0.0)), rect.height() / 2.0, fill);
        self.painter.galley(rect.min, galley, colour);
    }
}
