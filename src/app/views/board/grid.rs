//! The one mapping between cells and the screen, with zoom and pan.

use egui::{vec2, Pos2, Rect, Response, Ui, Vec2};

use crate::app::model::camera::{Camera, MAX_ZOOM};
use crate::game::cell::{Cell, Direction, Pos};
use crate::game::maze::Maze;

/// Where the cells of one maze are on the screen.
#[derive(Clone, Copy)]
pub struct Grid<'a> {
    maze: &'a Maze,
    origin: Pos2,
    size: f32,
}

impl<'a> Grid<'a> {
    pub fn new(maze: &'a Maze, frame: Rect, camera: Camera) -> Self {
        let cells = vec2(maze.width() as f32, maze.height() as f32);
        // Whole points keep the cells equally wide and their edges crisp.
        let size = ((frame.size() / cells).min_elem() * camera.zoom).floor().max(2.0);
        // The maze can never be pushed out of its panel.
        let slack = ((cells - frame.size() / size) / 2.0).max(Vec2::ZERO);
        let offset = camera.offset.clamp(-slack, slack);
        let origin = (frame.center() - (cells / 2.0 + offset) * size).round();
        Self { maze, origin, size }
    }

    /// The camera after this frame's input: the wheel or a pinch zooms about the pointer, and a
    /// drag pans.
    pub fn steered(&self, ui: &Ui, response: &Response, camera: Camera, may_pan: bool) -> Camera {
        let factor =
            ui.input(|input| input.zoom_delta() * (input.smooth_scroll_delta.y / 300.0).exp());
        let is_panning = may_pan && response.dragged() && !response.drag_started();
        let pointer = response.hover_pos().unwrap_or(response.rect.center());
        let zoom = match response.hovered() {
            true => (camera.zoom * factor).clamp(1.0, MAX_ZOOM),
            false => camera.zoom,
        };
        if zoom == camera.zoom && !is_panning {
            return camera;
        }
        let mut offset = (response.rect.center() - self.bounds().center()) / self.size;
        offset += (pointer - response.rect.center()) / self.size * (1.0 - camera.zoom / zoom);
        if is_panning {
            offset -= response.drag_delta() / self.size;
        }
        Camera { zoom, offset }
    }
}

impl Grid<'_> {
    /// The side of a cell, in points.
    pub fn size(&self) -> f32 {
        self.size
    }

    pub fn bounds(&self) -> Rect {
        Rect::from_min_size(
            self.origin,
            vec2(self.maze.width() as f32, self.maze.height() as f32) * self.size,
        )
    }

    pub fn square(&self, Pos { x, y }: Pos) -> Rect {
        Rect::from_min_size(
            self.origin + vec2(x as f32, y as f32) * self.size,
            Vec2::splat(self.size),
        )
    }

    pub fn rect(&self, cell: Cell) -> Rect {
        self.square(self.maze.pos(cell))
    }

    pub fn centre(&self, cell: Cell) -> Pos2 {
        self.rect(cell).center()
    }

    pub fn cell_at(&self, point: Pos2) -> Option<Cell> {
        let place = (point - self.origin) / self.size;
        (place.min_elem() >= 0.0)
            .then(|| self.maze.cell_at(Pos { x: place.x as usize, y: place.y as usize }))?
    }

    /// The unit vector of a move between neighbours; through a tunnel it points off the board.
    pub fn heading(&self, from: Cell, to: Cell) -> Vec2 {
        self.maze.direction(from, to).map_or(Vec2::ZERO, unit_vector)
    }

    /// The point that is the share `phase` of the way along a walk from `start`.
    pub fn along(&self, start: Cell, walk: &[Cell], phase: f32) -> Pos2 {
        let progress = phase * walk.len() as f32;
        let step = progress as usize;
        let share = progress.fract();
        let from = step.checked_sub(1).map_or(start, |before| walk[before]);
        let Some(&to) = walk.get(step) else { return self.centre(from) };
        // Measuring from the nearer end makes a pac leave by one tunnel mouth and enter by the
        // other.
        let (nearer, offset) = if share < 0.5 { (from, share) } else { (to, share - 1.0) };
        self.centre(nearer) + self.heading(from, to) * offset * self.size
    }
}

pub fn unit_vector(direction: Direction) -> Vec2 {
    match direction {
        Direction::Left => Vec2::LEFT,
        Direction::Right => Vec2::RIGHT,
        Direction::Up => Vec2::UP,
        Direction::Down => Vec2::DOWN,
    }
}
