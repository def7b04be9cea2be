//! What lies in the corridors: heat, pellets and numbers.

use egui::{vec2, Align2, Color32, Mesh, Rect, Stroke};

use super::canvas::Canvas;
use super::walls::INSET;
use crate::app::model::heat::Heat;
use crate::app::model::scene::{Pellet, Scene};
use crate::app::views::theme::{regular, Palette, SMALL};
use crate::game::cell::{Cell, CellMap, Direction, Pos};

/// A wash reaches this far under a wall, so that it fills the rounded corners.
const UNDER_WALL: f32 = INSET + 0.1;

/// The colour of a level from -1 to 1, laid on the floor. Small levels stay faint.
pub fn heat_colour(palette: &Palette, is_chance: bool, level: f32) -> Color32 {
    let colour = match level {
        _ if is_chance => palette.wall_outline,
        ..0.0 => palette.loss,
        _ => palette.gain,
    };
    let strength = level.abs().min(1.0);
    palette.floor.lerp_to_gamma(colour, 0.8 * if is_chance { strength } else { strength.powf(1.5) })
}

impl Canvas<'_> {
    pub(super) fn heat(&self, heat: &Heat) {
        self.wash(
            &heat
                .values
                .iter()
                .map(|&value| heat_colour(self.palette, heat.is_chance, heat.level(value)))
                .collect(),
        );
    }

    /// Paints each cell's colour at its centre, and blends it into those of its neighbours.
    pub(super) fn wash(&self, colours: &CellMap<Color32>) {
        let mut mesh = Mesh::default();
        let size = self.grid.size();
        for (cell, &colour) in colours.entries() {
            let neighbour = |direction| self.maze.step(cell, direction).map(|next| colours[next]);
            let [left, right, up, down] = Direction::ALL.map(neighbour);
            if [Some(colour), left, right, up, down]
                .iter()
                .flatten()
                .all(|&other| other == self.palette.floor)
            {
                continue;
            }
            let reach = |beyond: Option<Color32>| {
                size * if beyond.is_some() { 0.5 } else { 0.5 + UNDER_WALL }
            };
            let across = [(-reach(left), left), (0.0, None), (reach(right), right)];
            let first = mesh.vertices.len() as u32;
            for (y, above_or_below) in [(-reach(up), up), (0.0, None), (reach(down), down)] {
                for (x, beside) in across {
                    let blend = match (beside, above_or_below) {
                        (Some(a), Some(b)) => colour.lerp_to_gamma(a.lerp_to_gamma(b, 0.5), 0.5),
                        (Some(other), None) | (None, Some(other)) => {
                            colour.lerp_to_gamma(other, 0.5)
                        }
                        (None, None) => colour,
                    };
                    mesh.colored_vertex(
                        self.grid.bounds().clamp(self.grid.centre(cell) + vec2(x, y)),
                        blend,
                    );
                }
            }
            for corner in [first, first + 1, first + 3, first + 4] {
                mesh.add_triangle(corner, corner + 1, corner + 3);
                mesh.add_triangle(corner + 1, corner + 3, corner + 4);
            }
        }
        self.painter.add(mesh);
    }

    /// A dot in the corner of each cell whose value an edit has changed.
    pub(super) fn changed_cells(&self, heat: &Heat) {
        let size = self.grid.size();
        for cell in heat.changed.iter() {
            let corner = Rect::from_center_size(
                self.grid.centre(cell) + vec2(0.34, -0.34) * size,
                vec2(0.13, 0.13) * size,
            );
            self.painter.rect_filled(corner, 1.0, self.palette.accent);
        }
    }

    /// Each value stands under its cell's pellet.
    pub(super) fn numbers(&self, heat: &Heat) {
        let font = regular((self.grid.size() * 0.26).round().min(16.0));
        for (cell, &value) in heat.values.entries().filter(|(_, value)| value.abs() >= 0.05) {
            let rect = self.grid.rect(cell);
            if self.painter.clip_rect().intersects(rect) {
                self.painter.text(
                    rect.center_bottom(),
                    Align2::CENTER_BOTTOM,
                    brief(value),
                    font.clone(),
                    self.palette.ink,
                );
            }
        }
    }

    /// A pellet fades with its chance, and goes as a pac reaches it.
    pub(super) fn pellets(&self, scene: &Scene) {
        let size = self.grid.size();
        let colour = self.palette.pellet;
        let phase = scene.playback.unwrap_or(0.0);
        let reached = scene
            .pacs
            .iter()
            .flat_map(|mark| &mark.walk[..(phase * mark.walk.len() as f32 + 0.4) as usize]);
        let eaten: Vec<Cell> = reached.copied().collect();
        for &(cell, pellet) in scene.pellets.iter().filter(|(cell, _)| !eaten.contains(cell)) {
            let centre = self.grid.centre(cell);
            match pellet {
                Pellet::Small(chance) => {
                    let is_certain = scene.in_sight.contains(cell) || scene.shows_truth;
                    let (radius, opacity) =
                        if is_certain { (0.11, 1.0) } else { (0.09, 0.62 * chance) };
                    self.painter.circle_filled(
                        centre,
                        (size * radius).max(1.5),
                        colour.gamma_multiply(opacity),
                    );
                }
                Pellet::Super => {
                    self.painter.circle(
                        centre,
                        size * 0.27,
                        colour,
                        Stroke::new(size * 0.13, colour.gamma_multiply(0.22)),
                    );
                }
            }
        }
    }

    /// The numbers of the columns and rows, on the outer wall.
    pub(super) fn rulers(&self) {
        let font = regular(SMALL - 1.0);
        let colour = self.palette.faint;
        for x in 1..self.maze.width() - 1 {
            self.painter.text(
                self.grid.square(Pos { x, y: 0 }).center(),
                Align2::CENTER_CENTER,
                x,
                font.clone(),
                colour,
            );
        }
        for y in 1..self.maze.height().saturating_sub(1) {
            let square = self.grid.square(Pos { x: 0, y });
            self.painter.text(square.center(), Align2::CENTER_CENTER, y, font.clone(), colour);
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
