//! What lies in the corridors: sight, heat, barriers, pellets and numbers.

use egui::{vec2, Align2, Color32, Painter, Rect, Stroke, StrokeKind, Vec2};

use super::canvas::Canvas;
use super::walls::INSET;
use crate::app::model::heat::Heat;
use crate::app::model::scene::{Pellet, Scene};
use crate::app::views::theme::{regular, Palette, SMALL};
use crate::bot::search::barrier::{Barrier, Reason};
use crate::game::cell::{Cell, CellSet, Pos};

/// Cells of at least this many points have room for a number.
const SIZE_FOR_NUMBERS: f32 = 28.0;
/// The gap around a tile, as a share of a cell.
const TILE_GAP: f32 = 0.05;

/// The tint of a level from -1 to 1. The floor shows through it.
pub fn heat_colour(palette: &Palette, level: f32) -> Color32 {
    let colour = if level < 0.0 { palette.loss } else { palette.gain };
    colour.gamma_multiply(0.75 * level.abs())
}

/// Stripes in `rect`, which mean that a pac may not enter.
pub fn paint_hatching(painter: &Painter, palette: &Palette, rect: Rect) {
    let side = rect.width();
    painter.rect_filled(rect, side * 0.12, palette.floor);
    let stripes = painter.with_clip_rect(rect.shrink(1.0));
    let stroke = Stroke::new(side * 0.11, palette.cause.gamma_multiply(0.55));
    for stripe in -2..=2 {
        let middle = rect.center() + Vec2::X * side * 0.4 * stripe as f32;
        stripes.line_segment([middle + vec2(-side, side), middle + vec2(side, -side)], stroke);
    }
    painter.rect_stroke(rect, side * 0.12, Stroke::new(1.2, palette.cause), StrokeKind::Inside);
}

impl Canvas<'_> {
    fn tile(&self, cell: Cell) -> Rect {
        self.grid.rect(cell).shrink((self.grid.size() * TILE_GAP).round().max(1.0))
    }

    /// It reaches under the walls, which are painted later, so that it fills their round corners.
    pub(super) fn sight(&self, in_sight: &CellSet) {
        let reach = self.grid.size() * INSET;
        for cell in in_sight.iter() {
            let rect = self.grid.rect(cell).expand(reach).intersect(self.grid.bounds());
            self.painter.rect_filled(rect, 0.0, self.palette.sight);
        }
    }

    pub(super) fn heat(&self, heat: &Heat) {
        let corner = self.grid.size() * 0.1;
        for (cell, &value) in heat.values.entries() {
            let level = heat.scale.level(value);
            if level != 0.0 {
                self.painter.rect_filled(self.tile(cell), corner, heat_colour(self.palette, level));
            }
        }
    }

    /// A reserved cell has the id of its pac in the corner.
    pub(super) fn barriers(&self, barriers: &[Barrier]) {
        let font = regular((self.grid.size() * 0.3).round().clamp(8.0, 13.0));
        for barrier in barriers {
            let tile = self.tile(barrier.cell);
            paint_hatching(&self.painter, self.palette, tile);
            if let (Reason::ReservedBy(id), true) = (barrier.reason, self.has_room_for_numbers()) {
                let corner = tile.left_top() + vec2(3.0, 1.0);
                self.painter.text(corner, Align2::LEFT_TOP, id, font.clone(), self.palette.ink);
            }
        }
    }

    /// A dot in the corner of each cell whose value an edit has changed.
    pub(super) fn changed_cells(&self, heat: &Heat) {
        let size = self.grid.size();
        for cell in heat.changed.iter() {
            let corner = self.grid.centre(cell) + vec2(0.32, -0.32) * size;
            self.painter.circle_filled(corner, (size * 0.06).max(1.5), self.palette.accent);
        }
    }

    fn has_room_for_numbers(&self) -> bool {
        self.grid.size() >= SIZE_FOR_NUMBERS
    }

    /// Each value stands in the corner of its tile, unless a pac would cover it.
    pub(super) fn numbers(&self, heat: &Heat, scene: &Scene) {
        if !self.has_room_for_numbers() {
            return;
        }
        let font = regular((self.grid.size() * 0.25).round().clamp(8.0, 15.0));
        let colour = self.palette.ink.gamma_multiply(0.75);
        let covered: CellSet = scene.pacs.iter().map(|mark| mark.pac.cell).collect();
        for (cell, &value) in heat.values.entries() {
            let tile = self.tile(cell);
            if value == 0.0 || covered.contains(cell) || !self.painter.clip_rect().intersects(tile)
            {
                continue;
            }
            let corner = tile.right_bottom() - vec2(2.0, 0.0);
            self.painter.text(
                corner,
                Align2::RIGHT_BOTTOM,
                heat.scale.label(value),
                font.clone(),
                colour,
            );
        }
    }

    /// A pellet fades with its chance, and goes as a pac reaches it.
    pub(super) fn pellets(&self, scene: &Scene) {
        let size = self.grid.size();
        let colour = self.palette.pellet;
        let phase = scene.playback.unwrap_or(0.0);
        let mut eaten = Vec::new();
        for mark in &scene.pacs {
            let steps_taken = (phase * mark.walk.len() as f32 + 0.4) as usize;
            eaten.extend_from_slice(&mark.walk[..steps_taken]);
        }
        for &(cell, pellet) in scene.pellets.iter().filter(|(cell, _)| !eaten.contains(cell)) {
            let centre = self.grid.centre(cell);
            match pellet {
                Pellet::Small(chance) => {
                    let is_certain = scene.in_sight.contains(cell) || scene.shows_truth;
                    let opacity = if is_certain { 1.0 } else { 0.62 * chance };
                    let radius = (size * 0.09).max(1.6);
                    self.painter.circle_filled(centre, radius, colour.gamma_multiply(opacity));
                }
                Pellet::Super => {
                    let halo = Stroke::new(size * 0.13, colour.gamma_multiply(0.22));
                    self.painter.circle(centre, size * 0.27, colour, halo);
                }
            }
        }
    }

    /// The numbers of the columns and rows, on the outer wall.
    pub(super) fn rulers(&self) {
        let columns = (1..self.maze.width() - 1).map(|x| (Pos { x, y: 0 }, x));
        let rows = (1..self.maze.height().saturating_sub(1)).map(|y| (Pos { x: 0, y }, y));
        for (pos, number) in columns.chain(rows) {
            let centre = self.grid.square(pos).center();
            let font = regular(SMALL - 1.0);
            self.painter.text(centre, Align2::CENTER_CENTER, number, font, self.palette.faint);
        }
    }
}
