//! A cell as the JSON has it.

use crate::game::cell::{Cell, Pos};
use crate::game::maze::Maze;

/// `[x, y]`
pub type Place = [usize; 2];

pub fn place(maze: &Maze, cell: Cell) -> Place {
    let Pos { x, y } = maze.pos(cell);
    [x, y]
}
