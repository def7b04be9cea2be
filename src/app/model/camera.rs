//! Which part of the maze the board shows.

use egui::Vec2;

pub const MAX_ZOOM: f32 = 8.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// 1 fits the whole maze.
    pub zoom: f32,
    /// The point in the middle of the board, in cells from the middle of the maze.
    pub offset: Vec2,
}

impl Default for Camera {
    fn default() -> Self {
        Self { zoom: 1.0, offset: Vec2::ZERO }
    }
}
