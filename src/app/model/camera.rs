//! Which part of the maze the board shows.

use egui::{vec2, Vec2};

use crate::game::cell::Cell;
use crate::game::maze::Maze;

pub const MAX_ZOOM: f32 = 8.0;
/// It leaves room for the words around a pac, and for the way ahead.
pub const CLOSE_ZOOM: f32 = 1.6;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// 1 fits the whole maze.
    pub zoom: f32,
    /// The point in the middle of the board, in cells from the middle of the maze.
    pub offset: Vec2,
}

impl Camera {
    pub fn on(maze: &Maze, cell: Cell, zoom: f32) -> Self {
        let pos = maze.pos(cell);
        let centre = vec2(pos.x as f32, pos.y as f32) + Vec2::splat(0.5);
        Self { zoom, offset: centre - vec2(maze.width() as f32, maze.height() as f32) / 2.0 }
    }

    pub fn is_zoomed(self) -> bool {
        self.zoom > 1.0
    }
}

impl Default for Camera {
    fn default() -> Self {
        Self { zoom: 1.0, offset: Vec2::ZERO }
    }
}
