//! What can be worked out once per maze: all distances, and how many walks start on each cell.

use std::sync::Arc;

use crate::game::cell::{Cell, CellMap, CellSet, MAX_CELLS};
use crate::game::maze::Maze;

/// No route is longer than this.
pub const MAX_DEPTH: usize = 30;
/// The distance between cells that no path joins.
pub const UNREACHABLE: usize = MAX_CELLS;

/// A maze with its look-up tables.
#[derive(Debug)]
pub struct Atlas {
    pub maze: Arc<Maze>,
    surroundings: CellMap<Surroundings>,
    /// For each depth and start, the number of walks up to that length.
    all_walks: Vec<CellMap<f64>>,
    /// The same for walks that never turn back, of which those without revisits are a part.
    onward_walks: Vec<CellMap<f64>>,
}

/// The maze as seen from one cell.
#[derive(Debug)]
struct Surroundings {
    distance: CellMap<u16>,
    nearest_first: Vec<Cell>,
}

impl Atlas {
    pub fn new(maze: Arc<Maze>) -> Self {
        let surroundings = maze.cells().map(|cell| survey(&maze, cell)).collect();
        Self {
            surroundings,
            all_walks: count_all_walks(&maze),
            onward_walks: count_onward_walks(&maze),
            maze,
        }
    }

    pub fn distance(&self, from: Cell, to: Cell) -> usize {
        usize::from(self.surroundings[from].distance[to])
    }

    /// The cells at most `range` moves from `centre`, nearest first.
    pub fn within(&self, centre: Cell, range: usize) -> &[Cell] {
        let cells = &self.surroundings[centre].nearest_first;
        &cells[..cells.partition_point(|&cell| self.distance(centre, cell) <= range)]
    }

    /// The cells after `from` on a shortest path to `to`; none if there is no path.
    pub fn path(&self, from: Cell, to: Cell) -> impl Iterator<Item = Cell> + '_ {
        let nearer = move |&cell: &Cell| {
            let mut neighbours = self.maze.neighbours(cell).iter().copied();
            neighbours.find(|&next| self.distance(to, next) < self.distance(to, cell))
        };
        std::iter::successors(nearer(&from), nearer)
    }

    pub fn is_junction(&self, cell: Cell) -> bool {
        self.maze.neighbours(cell).len() > 2
    }

    /// The cells reached from `start`, nearest first and with their distance, going on only from those for
    /// which `goes_on` holds.
    pub fn flood(&self, start: Cell, goes_on: impl Fn(Cell, usize) -> bool) -> Vec<(Cell, usize)> {
        let mut known = CellSet::from_iter([start]);
        let mut reached = Vec::with_capacity(16);
        reached.push((start, 0));
        let mut done = 0;
        while let Some(&(cell, distance)) = reached.get(done) {
            done += 1;
            if goes_on(cell, distance) {
                let fresh = self.maze.neighbours(cell).iter().filter(|&&next| known.insert(next));
                reached.extend(fresh.map(|&next| (next, distance + 1)));
            }
        }
        reached
    }

    /// At least the number of routes that a search from `start` can visit.
    pub fn walk_count(&self, start: Cell, depth: usize, may_revisit: bool) -> f64 {
        (if may_revisit { &self.all_walks } else { &self.onward_walks })[depth][start]
    }
}

fn survey(maze: &Maze, centre: Cell) -> Surroundings {
    let mut distance = maze.filled(UNREACHABLE as u16);
    let mut nearest_first = Vec::with_capacity(maze.cell_count());
    distance[centre] = 0;
    nearest_first.push(centre);
    let mut done = 0;
    while let Some(&cell) = nearest_first.get(done) {
        done += 1;
        for &next in maze.neighbours(cell) {
            if usize::from(distance[next]) == UNREACHABLE {
                distance[next] = distance[cell] + 1;
                nearest_first.push(next);
            }
        }
    }
    Surroundings { distance, nearest_first }
}

fn count_all_walks(maze: &Maze) -> Vec<CellMap<f64>> {
    let one_longer = |counts: &CellMap<f64>| {
        let from = |cell| maze.neighbours(cell).iter().map(|&next| 1.0 + counts[next]).sum();
        Some(maze.cells().map(from).collect())
    };
    std::iter::successors(Some(maze.filled(0.0)), one_longer).take(MAX_DEPTH + 1).collect()
}

fn count_onward_walks(maze: &Maze) -> Vec<CellMap<f64>> {
    // For each cell and exit, the walks that leave by that exit.
    let one_longer = |counts: &CellMap<[f64; 4]>| {
        let mut longer = maze.filled([0.0; 4]);
        for cell in maze.cells() {
            for (count, &next) in longer[cell].iter_mut().zip(maze.neighbours(cell)) {
                let onward = maze.neighbours(next).iter().zip(counts[next]).filter(|(&to, _)| to != cell);
                *count = 1.0 + onward.map(|(_, count)| count).sum::<f64>();
            }
        }
        Some(longer)
    };
    let by_exit = std::iter::successors(Some(maze.filled([0.0; 4])), one_longer).take(MAX_DEPTH + 1);
    by_exit.map(|counts| counts.iter().map(|exits| exits.iter().sum()).collect()).collect()
}
