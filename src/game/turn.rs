//! A turn of a match, kept apart from counts of turns and from indices into lists of them.

use std::fmt;

use super::MAX_TURNS;

/// One answer of each bot. People, files and logs number turns from 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Turn {
    index: usize,
}

impl Turn {
    pub const FIRST: Self = Self { index: 0 };

    pub fn number(self) -> usize {
        self.index + 1
    }

    pub fn next(self) -> Self {
        Self { index: self.index + 1 }
    }
}

#[cfg(not(submission))]
impl Turn {
    /// The game ends after the first step of this turn.
    pub const LAST: Self = Self { index: MAX_TURNS - 1 };

    /// The turn with this number, if a match can have it.
    pub fn new(number: usize) -> Result<Self, super::ProtocolError> {
        match number {
            1..=MAX_TURNS => Ok(Self { index: number - 1 }),
            _ => Err(super::ProtocolError(format!(
                "turns run from 1 to {MAX_TURNS}, so there is no turn {number}"
            ))),
        }
    }

    /// The turn with this number, or else the first or the last.
    pub const fn nearest(number: usize) -> Self {
        let index = number.saturating_sub(1);
        Self { index: if index < MAX_TURNS { index } else { MAX_TURNS - 1 } }
    }

    pub fn from_index(index: usize) -> Self {
        Self { index }
    }

    /// Its place in a list of turns, which is also the number of turns before it.
    pub fn index(self) -> usize {
        self.index
    }

    pub fn previous(self) -> Option<Self> {
        self.index.checked_sub(1).map(Self::from_index)
    }

    /// The turn that is `turns` later, or earlier if that is negative, but not before the first.
    pub fn offset(self, turns: isize) -> Self {
        Self { index: self.index.saturating_add_signed(turns) }
    }

    /// How many turns later this one is than `earlier`.
    pub fn since(self, earlier: Self) -> usize {
        self.index.saturating_sub(earlier.index)
    }

    /// Every turn that a match can have.
    pub fn all() -> impl DoubleEndedIterator<Item = Self> + Clone {
        Self::first(MAX_TURNS)
    }

    /// The first `count` turns.
    pub fn first(count: usize) -> impl DoubleEndedIterator<Item = Self> + Clone {
        (0..count).map(Self::from_index)
    }

    /// The turns from this one to `last`, both included.
    pub fn through(self, last: Self) -> impl DoubleEndedIterator<Item = Self> + Clone {
        (self.index..=last.index).map(Self::from_index)
    }
}

#[cfg(not(submission))]
impl std::str::FromStr for Turn {
    type Err = super::ProtocolError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Self::new(super::parse_field(text, "turn")?)
    }
}

impl fmt::Display for Turn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.number().fmt(f)
    }
}
