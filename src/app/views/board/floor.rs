//! The layers that lie under the pacs: walls, sight, heat and pellets.

use egui::{pos2, vec2, Align2, Color32, FontId, Rect, Shape, Stroke};

use super::Canvas;
use crate::app::model::heat::Heat;
use crate::app::model::scene::Pellet;
use crate::app::views::theme::Palette;
use crate::game::cell::{Cell, CellSet, Pos};

/// Cells of at least this many points have room for a number.
const SIZE_FOR_NUMBERS: f32 = 30.0;
/// The share of a cell by which a wall is drawn smaller than it is.
const WALL_INSET: f32 = 0.17;

/// The colour of a level from -1 to 1. It is see-through, so that sight and fog still show.
pub fn heat_colour(palette: &Palette, level: f32) -> Color32 {
    (if level < 0.0 { palette.loss } else { palette.gain }).gamma_multiply(level.abs().min(1.0) * 0.92)
}

impl Canvas<'_> {
    /// Each straight run of wall is one rounded bar, and bars that cross join up.
    pub(super) fn walls(&self) {
        let (width, height, size) = (self.maze.width(), self.maze.height(), self.grid.size());
        let is_wall = |pos: &Pos| self.maze.contains(*pos) && self.maze.cell_at(*pos).is_none();
        let bar =
            |from, to| self.grid.square(from).union(self.grid.square(to)).shrink((size * WALL_INSET).round());
        let rows = (0..height).map(|y| (0..width).map(|x| Pos { x, y }).collect::<Vec<_>>());
        let columns = (0..width).map(|x| (0..height).map(|y| Pos { x, y }).collect::<Vec<_>>());
        for line in rows.chain(columns) {
            for run in line.split(|pos| !is_wall(pos)).filter(|run| !run.is_empty()) {
                self.painter.rect_filled(bar(run[0], run[run.len() - 1]), size * 0.3, self.palette.wall);
            }
        }
        for Pos { x, y } in (0..height).flat_map(|y| (0..width).map(move |x| Pos { x, y })) {
            let block = [Pos { x, y }, Pos { x: x + 1, y }, Pos { x, y: y + 1 }, Pos { x: x + 1, y: y + 1 }];
            if block.iter().all(is_wall) {
                let between = Rect::from_two_pos(
                    self.grid.square(block[0]).center(),
                    self.grid.square(block[3]).center(),
                );
                self.painter.rect_filled(between, 0.0, self.palette.wall);
            }
        }
    }

    pub(super) fn sight(&self, cells: &CellSet) {
        let (size, colour) = (self.grid.size(), self.palette.floor_in_sight);
        for cell in cells.iter() {
            let onward =
                self.maze.neighbours(cell).iter().filter(|&&next| next > cell && cells.contains(next));
            let bars = onward
                .map(|&next| self.grid.rect(cell).union(self.grid.rect(next)))
                .filter(|bar| bar.width() < 2.5 * size);
            for bar in bars.chain([self.grid.rect(cell)]) {
                self.painter.rect_filled(bar.expand(size * 0.05), size * 0.25, colour);
            }
        }
    }

    pub(super) fn heat(&self, heat: &Heat) {
        let colour = |value| heat_colour(self.palette, heat.level(value));
        for (cell, &value) in heat.values.entries() {
            let tile = self.grid.rect(cell).shrink((self.grid.size() * 0.04).max(0.5));
            match heat.beside.as_ref().map(|recorded| recorded[cell]).filter(|&recorded| recorded != value) {
                Some(recorded) => {
                    for (corner, value) in [(tile.left_top(), recorded), (tile.right_bottom(), value)] {
                        self.painter.add(Shape::convex_polygon(
                            vec![corner, tile.right_top(), tile.left_bottom()],
                            colour(value),
                            Stroke::NONE,
                        ));
                    }
                }
                None if value == 0.0 => {}
                None => drop(self.painter.rect_filled(tile, self.grid.size() * 0.16, colour(value))),
            }
        }
    }

    pub(super) fn has_room_for_numbers(&self) -> bool {
        self.grid.size() >= SIZE_FOR_NUMBERS
    }

    /// `on_ink` are the cells that a super pellet fills.
    pub(super) fn numbers(&self, heat: &Heat, on_ink: &[Cell]) {
        let font = FontId::proportional((self.grid.size() * 0.3).round().min(18.0));
        for (cell, &value) in heat.values.entries().filter(|(_, value)| value.abs() >= 0.05) {
            let rect = self.grid.rect(cell);
            if self.painter.clip_rect().intersects(rect) {
                self.painter.text(
                    rect.center(),
                    Align2::CENTER_CENTER,
                    brief(value),
                    font.clone(),
                    if on_ink.contains(&cell) { self.palette.backdrop } else { self.palette.ink },
                );
            }
        }
    }

    /// Where numbers take the middle of the cells, ordinary pellets move into a corner.
    pub(super) fn pellets(&self, pellets: &[(Cell, Pellet)], beside_numbers: bool) {
        let (size, ink) = (self.grid.size(), self.palette.ink);
        let (offset, radius) = if beside_numbers {
            (vec2(-0.3, -0.3) * size, size * 0.06)
        } else {
            (vec2(0.0, 0.0), size * 0.1)
        };
        for &(cell, pellet) in pellets {
            let centre = self.grid.centre(cell);
            match pellet {
                Pellet::Known => self.painter.circle_filled(centre + offset, radius * 1.15, ink),
                Pellet::Believed => self.painter.circle_stroke(
                    centre + offset,
                    radius * 0.9,
                    Stroke::new(1.0, ink.gamma_multiply(0.45)),
                ),

                Pellet::Super => self.painter.circle(
                    centre,
                    size * 0.29,
                    ink,
                    Stroke::new(size * 0.1, ink.gamma_multiply(0.3)),
                ),
            };
        }
    }

    pub(super) fn rulers(&self) {
        let (bounds, font) = (self.grid.bounds(), FontId::proportional(10.0));
        let every = if self.grid.size() < 16.0 { 2 } else { 1 };
        for x in (0..self.maze.width()).step_by(every) {
            let anchor = pos2(self.grid.square(Pos { x, y: 0 }).center().x, bounds.top());
            self.painter.text(anchor, Align2::CENTER_BOTTOM, x, font.clone(), self.palette.faint);
        }
        for y in (0..self.maze.height()).step_by(every) {
            let anchor = pos2(bounds.left() - 1.0, self.grid.square(Pos { x: 0, y }).center().y);
            self.painter.text(anchor, Align2::RIGHT_CENTER, y, font.clone(), self.palette.faint);
        }
    }
}

/// A value in at most five characters.
pub fn brief(value: f64) -> String {
    match value.abs() {
        1e3.. => format!("{value:.0e}"),
        9.95.. => format!("{value:.0}"),
        _ => format!("{value:.1}").trim_end_matches(".0").to_owned(),
    }
}
