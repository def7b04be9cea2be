//! The walks of three cells that start on each cell and never turn back.

use crate::game::cell::{Cell, CellMap};
use crate::game::maze::Maze;

#[derive(Clone, Copy, Debug)]
pub struct ShortWay {
    /// Its place among the exits of the start.
    pub exit: u8,
    /// In a dead end, the last cell is repeated.
    pub cells: [Cell; 3],
}

pub fn short_ways(maze: &Maze) -> CellMap<Vec<ShortWay>> {
    maze.cells().map(|start| ways_from(maze, start)).collect()
}

fn ways_from(maze: &Maze, start: Cell) -> Vec<ShortWay> {
    let mut ways = Vec::with_capacity(8);
    for (exit, first) in (0..).zip(maze.neighbours(start)) {
        for second in onward(maze, start, first) {
            for &third in onward(maze, *first, second) {
                ways.push(ShortWay { exit, cells: [*first, *second, third] });
            }
        }
    }
    ways
}

/// Where a walk that came `from` one cell goes after `cell`. At a dead end it stays there.
fn onward<'a>(maze: &'a Maze, from: Cell, cell: &'a Cell) -> impl Iterator<Item = &'a Cell> {
    let exits = maze.neighbours(*cell);
    let is_end = from == *cell || exits.len() == 1;
    let choices = if is_end { std::slice::from_ref(cell) } else { exits };
    choices.iter().filter(move |&&next| is_end || next != from)
}
