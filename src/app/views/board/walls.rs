//! The walls: joined, rounded and outlined.

use std::collections::BTreeMap;
use std::f32::consts::FRAC_PI_4;

use egui::{vec2, Mesh, Shape, Stroke, Vec2};

use super::canvas::Canvas;
use crate::game::cell::Pos;
use crate::game::maze::Maze;

/// The share of a cell by which a wall is drawn smaller than it is.
pub const INSET: f32 = 0.14;
/// The radius of a corner, in cells.
const RADIUS: f32 = 0.27;
/// Half a corner is drawn as this many straight pieces.
const ARC_PIECES: u8 = 3;

/// A corner of the grid, or a step between two.
type Point = (i32, i32);

/// The shapes of one maze's walls, in cells. They are worked out once.
pub struct Walls {
    /// Each is a closed loop, with the wall on its right.
    outlines: Vec<Vec<Vec2>>,
    /// The first and last place of each straight run of wall.
    runs: Vec<[Pos; 2]>,
    /// Fans of triangles, each from its first point, that fill the wall out to its outline.
    fillers: Vec<Vec<Vec2>>,
}

impl Walls {
    pub fn new(maze: &Maze) -> Self {
        let mut walls = Self { outlines: Vec::new(), runs: runs(maze), fillers: Vec::new() };
        let mut sides = wall_sides(maze);
        while let Some((&first, _)) = sides.first_key_value() {
            let outline = follow(&mut sides, first);
            walls.add_outline(&outline);
        }
        for (x, y) in places(maze) {
            let around = [(x - 1, y - 1), (x, y - 1), (x, y), (x - 1, y)];
            if around.iter().all(|&place| is_wall(maze, place)) {
                walls.fillers.push(around.map(|place| to_vec(place) + vec2(0.5, 0.5)).to_vec());
            }
        }
        walls
    }

    fn add_outline(&mut self, sides: &[Side]) {
        let mut outline = Vec::new();
        for (side, next) in sides.iter().zip(sides.iter().cycle().skip(1)) {
            let Corner { arc, hollow_at } = corner(side, next);
            outline.extend(&arc);
            if let Some(apex) = hollow_at {
                self.fillers.push([vec![apex], arc].concat());
            }
        }
        outline.dedup();
        self.outlines.push(outline);
    }
}

/// One side of a wall cell that has no wall beyond it.
struct Side {
    end: Point,
    heading: Point,
}

/// Where two sides meet.
struct Corner {
    arc: Vec<Vec2>,
    /// A point inside the wall, if the wall bends around the floor here.
    hollow_at: Option<Vec2>,
}

fn to_vec((x, y): Point) -> Vec2 {
    vec2(x as f32, y as f32)
}

fn right_of((x, y): Point) -> Point {
    (-y, x)
}

fn pos_of((x, y): Point) -> Option<Pos> {
    Some(Pos { x: x.try_into().ok()?, y: y.try_into().ok()? })
}

fn is_wall(maze: &Maze, place: Point) -> bool {
    pos_of(place).is_some_and(|pos| maze.contains(pos) && maze.cell_at(pos).is_none())
}

fn places(maze: &Maze) -> impl Iterator<Item = Point> {
    let width = maze.width() as i32;
    (0..maze.height() as i32).flat_map(move |y| (0..width).map(move |x| (x, y)))
}

fn runs(maze: &Maze) -> Vec<[Pos; 2]> {
    let width = maze.width();
    let height = maze.height();
    let rows = (0..height).map(|y| (0..width).map(|x| Pos { x, y }).collect::<Vec<_>>());
    let columns = (0..width).map(|x| (0..height).map(|y| Pos { x, y }).collect::<Vec<_>>());
    let mut runs = Vec::new();
    for line in rows.chain(columns) {
        let walls = line.split(|&pos| maze.cell_at(pos).is_some());
        runs.extend(walls.filter_map(|run| Some([*run.first()?, *run.last()?])));
    }
    runs
}

/// Every open side of a wall, by where it starts and which way it runs.
fn wall_sides(maze: &Maze) -> BTreeMap<(Point, Point), Side> {
    let mut sides = BTreeMap::new();
    for (x, y) in places(maze).filter(|&place| is_wall(maze, place)) {
        let mut start = (x, y);
        let mut heading = (1, 0);
        for _ in 0..4 {
            let end = (start.0 + heading.0, start.1 + heading.1);
            let inwards = right_of(heading);
            let beyond = (x - inwards.0, y - inwards.1);
            if !is_wall(maze, beyond) {
                sides.insert((start, heading), Side { end, heading });
            }
            start = end;
            heading = inwards;
        }
    }
    sides
}

/// Takes one loop out of `sides`. It turns right where it can, so walls that touch only at a corner
/// stay apart.
fn follow(sides: &mut BTreeMap<(Point, Point), Side>, first: (Point, Point)) -> Vec<Side> {
    let mut outline = Vec::new();
    let mut next = Some(first);
    while let Some(side) = next.and_then(|key| sides.remove(&key)) {
        let right = right_of(side.heading);
        let ways = [right, side.heading, (-right.0, -right.1)].map(|heading| (side.end, heading));
        next = ways.into_iter().find(|key| *key == first || sides.contains_key(key));
        outline.push(side);
    }
    outline
}

fn corner(before: &Side, after: &Side) -> Corner {
    let [inwards, next_inwards] = [before, after].map(|side| to_vec(right_of(side.heading)));
    if before.heading == after.heading {
        return Corner { arc: vec![to_vec(before.end) + inwards * INSET], hollow_at: None };
    }
    let sharp = to_vec(before.end) + (inwards + next_inwards) * INSET;
    let from = to_vec(before.heading);
    let to = to_vec(after.heading);
    let centre = sharp + (to - from) * RADIUS;
    let mut arc = Vec::new();
    for piece in 0..=2 * ARC_PIECES {
        let (sin, cos) = (FRAC_PI_4 * f32::from(piece) / f32::from(ARC_PIECES)).sin_cos();
        arc.push(centre + (from * sin - to * cos) * RADIUS);
    }
    let is_hollow = after.heading != right_of(before.heading);
    Corner { arc, hollow_at: is_hollow.then(|| sharp + (inwards + next_inwards) * 0.3) }
}

impl Canvas<'_> {
    pub(super) fn walls(&self, walls: &Walls) {
        let size = self.grid.size();
        let palette = self.palette;
        let on_screen = |point: &Vec2| self.grid.bounds().min + *point * size;
        for &[first, last] in &walls.runs {
            let bar = self.grid.square(first).union(self.grid.square(last)).shrink(size * INSET);
            self.painter.add(
                egui::epaint::RectShape::filled(bar, (size * RADIUS).ceil(), palette.wall)
                    .with_round_to_pixels(false),
            );
        }
        let mut fill = Mesh::default();
        for fan in &walls.fillers {
            let first = fill.vertices.len() as u32;
            for point in fan {
                fill.colored_vertex(on_screen(point), palette.wall);
            }
            for corner in 2..fan.len() as u32 {
                fill.add_triangle(first, first + corner - 1, first + corner);
            }
        }
        self.painter.add(fill);
        let stroke = Stroke::new(self.hairline(), palette.wall_outline);
        for outline in &walls.outlines {
            self.painter.add(Shape::closed_line(outline.iter().map(on_screen).collect(), stroke));
        }
    }
}
