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
    let onward = |from: Cell, cell: Cell| {
        let exits = maze.neighbours(cell);
        let is_end = from == cell || exits.len() == 1;
        exits
            .iter()
            .copied()
            .filter(move |&next| next != from && !is_end)
            .chain(is_end.then_some(cell))
    };
    let ways_from = |start| {
        let mut ways = Vec::with_capacity(8);
        for (exit, &first) in (0..).zip(maze.neighbours(start)) {
            for second in onward(start, first) {
                onward(first, second)
                    .for_each(|third| ways.push(ShortWay { exit, cells: [first, second, third] }));
            }
        }
        ways
    };
    maze.cells().map(ways_from).collect()
}
