//! Places on the board, and containers indexed by them.

use std::fmt;
use std::ops::{Deref, DerefMut, Index, IndexMut};

/// The most floor cells that a maze may have. Generated mazes have fewer than 340.
pub const MAX_CELLS: usize = 1024;

/// Coordinates on the board, wall or floor. (0,0) is the top left corner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pos {
    pub x: usize,
    pub y: usize,
}

impl fmt::Display for Pos {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({},{})", self.x, self.y)
    }
}

/// A floor cell of one maze, numbered in row order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cell(u16);

impl Cell {
    pub fn from_index(index: usize) -> Self {
        Self(index as u16)
    }

    pub fn index(self) -> usize {
        usize::from(self.0)
    }
}

/// A way to move. Wherever order matters, it is the order of these variants.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Direction {
    Left,
    Right,
    Up,
    Down,
}

impl Direction {
    pub const ALL: [Self; 4] = [Self::Left, Self::Right, Self::Up, Self::Down];

    /// The letter that stands for this direction in a logged route.
    pub fn letter(self) -> char {
        ['L', 'R', 'U', 'D'][self as usize]
    }

    #[cfg(not(submission))]
    pub fn name(self) -> &'static str {
        ["left", "right", "up", "down"][self as usize]
    }
}

/// One value for each floor cell. It dereferences to a slice in row order.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct CellMap<T>(Vec<T>);

impl<T> CellMap<T> {
    /// Each cell with its value, in row order.
    pub fn entries(&self) -> impl Iterator<Item = (Cell, &T)> {
        self.0.iter().enumerate().map(|(index, value)| (Cell::from_index(index), value))
    }
}

impl<T> FromIterator<T> for CellMap<T> {
    fn from_iter<I: IntoIterator<Item = T>>(values: I) -> Self {
        Self(values.into_iter().collect())
    }
}

impl<T> From<Vec<T>> for CellMap<T> {
    fn from(values: Vec<T>) -> Self {
        Self(values)
    }
}

impl<T> Deref for CellMap<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl<T> DerefMut for CellMap<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.0
    }
}

impl<T> Index<Cell> for CellMap<T> {
    type Output = T;

    fn index(&self, cell: Cell) -> &T {
        &self.0[cell.index()]
    }
}

impl<T> IndexMut<Cell> for CellMap<T> {
    fn index_mut(&mut self, cell: Cell) -> &mut T {
        &mut self.0[cell.index()]
    }
}

/// A set of cells that is cheap to copy.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CellSet([u64; MAX_CELLS / 64]);

impl CellSet {
    pub fn contains(&self, cell: Cell) -> bool {
        self.0[cell.index() / 64] >> (cell.index() % 64) & 1 == 1
    }

    /// Adds `cell`, and says whether it was new.
    pub fn insert(&mut self, cell: Cell) -> bool {
        let is_new = !self.contains(cell);
        self.0[cell.index() / 64] |= 1 << (cell.index() % 64);
        is_new
    }

    pub fn intersects(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).fold(0, |shared, (ours, theirs)| shared | ours & theirs) != 0
    }

    /// The cells in row order.
    pub fn iter(&self) -> impl Iterator<Item = Cell> + '_ {
        let mut word = 0;
        let mut bits = self.0[0];
        std::iter::from_fn(move || {
            while bits == 0 {
                word += 1;
                bits = *self.0.get(word)?;
            }
            let lowest = bits.trailing_zeros() as usize;
            bits &= bits - 1;
            Some(Cell::from_index(word * 64 + lowest))
        })
    }
}

impl FromIterator<Cell> for CellSet {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        let mut set = Self::default();
        for cell in cells {
            set.insert(cell);
        }
        set
    }
}
