//! The way that the referee sends a pac towards its target.
//!
//! The path is always a shortest one, but which one depends on the order in which Java's binary
//! heap gives up entries of equal cost. `std`'s heap breaks ties differently, so this one is
//! written out.

use super::cell::{Cell, CellSet, Direction, Pos};
use super::command::Command;
use super::maze::Maze;
use super::pac::Pac;

/// The cells that a pac sets out to enter in one turn: none, one or two.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stride {
    cells: [Cell; 2],
    len: u8,
}

impl Stride {
    /// The stride that `command` gives `pac`, whoever else is on the board.
    pub fn of(maze: &Maze, pac: &Pac, command: Command) -> Self {
        let Command::Move(target) = command else { return Self::default() };
        let without_tie = match maze.cell_at(target) {
            Some(goal) => short_stride(maze, pac, goal).or_else(|| only_stride(maze, pac, goal)),
            None => stride_to_wall(maze, pac, target),
        };
        without_tie.unwrap_or_else(|| {
            Self::along(start_of_path(maze, pac.cell, target).cells(), pac.stride())
        })
    }

    /// The start of `path`, at most `length` cells long.
    pub fn along(path: &[Cell], length: usize) -> Self {
        path.iter().take(length).fold(Self::default(), |stride, &cell| stride.then(cell))
    }

    pub fn cells(&self) -> &[Cell] {
        &self.cells[..usize::from(self.len)]
    }

    /// The cell that a pac failed to enter, if it set out from `start` and got only as far as
    /// `reached`.
    pub fn next_after(&self, start: Cell, reached: Cell) -> Option<Cell> {
        let from = std::iter::once(&start).chain(self.cells());
        from.zip(self.cells()).find(|(&from, _)| from == reached).map(|(_, &to)| to)
    }

    /// This stride with `cell` added, if there is room.
    pub fn then(mut self, cell: Cell) -> Self {
        if let Some(slot) = self.cells.get_mut(usize::from(self.len)) {
            *slot = cell;
            self.len += 1;
        }
        self
    }
}

/// The stride to a `goal` that is at most two moves away, unless there is a tie to break.
fn short_stride(maze: &Maze, pac: &Pac, goal: Cell) -> Option<Stride> {
    let exits = maze.neighbours(pac.cell);
    if goal == pac.cell {
        return Some(Stride::default());
    }
    if exits.contains(&goal) {
        return Some(Stride::default().then(goal));
    }
    let middle = only(exits.iter().filter(|&&middle| maze.neighbours(middle).contains(&goal)))?;
    Some(Stride::along(&[*middle, goal], pac.stride()))
}

/// The stride to the nearest of the cells beside `wall`, unless there is none, or a tie to break.
fn stride_to_wall(maze: &Maze, pac: &Pac, wall: Pos) -> Option<Stride> {
    if !maze.contains(wall) {
        return None;
    }
    let beside = Direction::ALL.map(|direction| maze.beside(wall, direction));
    let distance = |&cell: &Cell| maze.distances_to(cell)[pac.cell];
    let least = beside.iter().flatten().map(distance).min()?;
    let nearest = beside.into_iter().flatten().filter(|cell| distance(cell) == least);
    let mut strides = nearest.map(|goal| only_stride(maze, pac, goal));
    let first = strides.next()?;
    if strides.any(|other| other != first) {
        return None;
    }
    first
}

/// The stride with which every shortest path to `goal` begins, if there is one. It needs no heap.
fn only_stride(maze: &Maze, pac: &Pac, goal: Cell) -> Option<Stride> {
    let distance = maze.distances_to(goal);
    let mut stride = Stride::default();
    let mut cell = pac.cell;
    while cell != goal && stride.cells().len() < pac.stride() {
        let nearer = maze.neighbours(cell).iter().filter(|&&next| distance[next] < distance[cell]);
        cell = *only(nearer)?;
        stride = stride.then(cell);
    }
    Some(stride)
}

fn only<T>(mut items: impl Iterator<Item = T>) -> Option<T> {
    match (items.next(), items.next()) {
        (first, None) => first,
        _ => None,
    }
}

/// How far `cell` is from `target` if there were no walls.
fn gap_between(maze: &Maze, cell: Cell, target: Pos) -> usize {
    let Pos { x, y } = maze.pos(cell);
    let across = x.abs_diff(target.x);
    y.abs_diff(target.y).saturating_add(across.min(maze.width().abs_diff(across)))
}

/// The first two moves towards `target`, or towards the nearest reachable cell if it cannot be
/// reached.
fn start_of_path(maze: &Maze, start: Cell, target: Pos) -> Stride {
    // No cell can be nearer than this, so the search may stop at the first that is.
    let least_gap = usize::from(maze.cell_at(target).is_none());
    let mut best_gap = usize::MAX;
    let mut best_stride = Stride::default();
    let mut closed = CellSet::default();
    let mut heap = Heap(Vec::with_capacity(32));
    heap.push(Entry { cell: start, cost: 0, stride: Stride::default() });
    while let Some(Entry { cell, cost, stride }) = heap.pop() {
        if !closed.insert(cell) {
            continue;
        }
        let gap = gap_between(maze, cell, target);
        if gap < best_gap {
            best_gap = gap;
            best_stride = stride;
            if gap <= least_gap {
                break;
            }
        }
        for &next in maze.neighbours(cell).iter().filter(|&&next| !closed.contains(next)) {
            heap.push(Entry {
                cell: next,
                cost: cost + 1,
                stride: if cost < 2 { stride.then(next) } else { stride },
            });
        }
    }
    best_stride
}

#[derive(Clone, Copy)]
struct Entry {
    cell: Cell,
    cost: u16,
    stride: Stride,
}

struct Heap(Vec<Entry>);

impl Heap {
    /// Costs are pushed in rising order, so a new entry never has to move up.
    fn push(&mut self, entry: Entry) {
        self.0.push(entry);
    }

    fn pop(&mut self) -> Option<Entry> {
        let last = self.0.pop()?;
        let slots = &mut self.0;
        let Some(&first) = slots.first() else { return Some(last) };
        let mut hole = 0;
        while let Some(left) = slots.get(2 * hole + 1) {
            let right_is_less = slots.get(2 * hole + 2).is_some_and(|right| right.cost < left.cost);
            let child = 2 * hole + 1 + usize::from(right_is_less);
            if last.cost <= slots[child].cost {
                break;
            }
            slots[hole] = slots[child];
            hole = child;
        }
        slots[hole] = last;
        Some(first)
    }
}
