//! The one mapping between cells and the screen, with zoom and pan.

use egui::{vec2, Pos2, Rect, Response, Ui, Vec2};

use crate::game::cell::{Cell, Direction, Pos};
use crate::game::maze::Maze;

const MAX_ZOOM: f32 = 8.0;

#[derive(Clone, Copy)]
pub struct Camera {
    /// 1 fits the whole maze.
    zoom: f32,
    /// How far the maze's centre is from the panel's, in points.
    pan: Vec2,
}

/// Where the cells of one maze are on the screen.
#[derive(Clone, Copy)]
pub struct Grid<'a> {
    maze: &'a Maze,
    origin: Pos2,
    size: f32,
}

impl Default for Camera {
    fn default() -> Self {
        Self { zoom: 1.0, pan: Vec2::ZERO }
    }
}

impl Camera {
    /// Zooms about the pointer with the wheel or a pinch, and pans with a drag.
    pub fn steer(&mut self, ui: &Ui, response: &Response, frame: Rect, may_pan: bool) {
        if let Some(pointer) = response.hover_pos() {
            let factor =
                ui.input(|input| input.zoom_delta() * (input.smooth_scroll_delta.y / 300.0).exp());
            let zoom = (self.zoom * factor).clamp(1.0, MAX_ZOOM);
            let anchor = pointer - frame.center();
            self.pan = anchor + (self.pan - anchor) * zoom / self.zoom;
            self.zoom = zoom;
        }
        if may_pan && !response.drag_started() {
            self.pan += response.drag_delta();
        }
        // The maze can never be pushed out of its panel.
        let slack = frame.size() * (self.zoom - 1.0) / 2.0;
        self.pan = self.pan.clamp(-slack.abs(), slack.abs());
    }

    pub fn is_zoomed(&self) -> bool {
        self.zoom > 1.05
    }

    pub fn grid<'a>(&self, maze: &'a Maze, frame: Rect) -> Grid<'a> {
        let cells = vec2(maze.width() as f32, maze.height() as f32);
        // Whole points keep the cells equally wide and their edges crisp.
        let size = ((frame.size() / cells).min_elem() * self.zoom).floor().max(2.0);
        Grid { maze, origin: (frame.center() + self.pan - cells * size / 2.0).round(), size }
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
        let (step, share) = (progress as usize, progress.fract());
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
