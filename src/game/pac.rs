//! Players, their pacs, and which type beats which.

use std::fmt;
use std::ops::{Index, IndexMut};

use super::cell::Cell;
use super::ProtocolError;

/// The most pacs that a player has.
pub const MAX_PACS: usize = 5;
/// The turns on which a pac is fast after SPEED.
pub const BOOST_TURNS: u8 = 5;
/// The turns from one ability to the next.
pub const COOLDOWN_TURNS: u8 = 10;

/// One of the two sides: player 0 is red and player 1 is blue.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Player {
    #[default]
    Red,
    Blue,
}

impl Player {
    pub const BOTH: [Self; 2] = [Self::Red, Self::Blue];

    pub fn index(self) -> usize {
        self as usize
    }

    pub fn opponent(self) -> Self {
        Self::BOTH[1 - self.index()]
    }
}

/// One value for each player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PerPlayer<T>(pub [T; 2]);

impl<T> PerPlayer<T> {
    /// `ours` for `our_side`, and `theirs` for its opponent.
    #[cfg(not(submission))]
    pub fn by_side(our_side: Player, ours: T, theirs: T) -> Self {
        Self(if our_side == Player::Red { [ours, theirs] } else { [theirs, ours] })
    }

    pub fn from_fn(value: impl FnMut(Player) -> T) -> Self {
        Self(Player::BOTH.map(value))
    }
}

impl<T> Index<Player> for PerPlayer<T> {
    type Output = T;

    fn index(&self, player: Player) -> &T {
        &self.0[player.index()]
    }
}

impl<T> IndexMut<Player> for PerPlayer<T> {
    fn index_mut(&mut self, player: Player) -> &mut T {
        &mut self.0[player.index()]
    }
}

/// A pac's number within its team, always below [`MAX_PACS`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct PacId(u8);

impl PacId {
    pub const ALL: [Self; MAX_PACS] = [Self(0), Self(1), Self(2), Self(3), Self(4)];

    pub fn new(number: usize) -> Result<Self, ProtocolError> {
        Self::ALL.get(number).copied().ok_or_else(|| {
            ProtocolError(format!("pac ids run from 0 to {}, not to {number}", MAX_PACS - 1))
        })
    }

    pub fn index(self) -> usize {
        usize::from(self.0)
    }
}

impl fmt::Display for PacId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// One value for each pac of a team.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PerPac<T>(pub [T; MAX_PACS]);

impl<T> Index<PacId> for PerPac<T> {
    type Output = T;

    fn index(&self, id: PacId) -> &T {
        &self.0[id.index()]
    }
}

impl<T> IndexMut<PacId> for PerPac<T> {
    fn index_mut(&mut self, id: PacId) -> &mut T {
        &mut self.0[id.index()]
    }
}

/// Names one pac of either player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PacRef {
    pub player: Player,
    pub id: PacId,
}

/// A pac's type as the protocol gives it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PacType {
    Rock,
    Paper,
    Scissors,
    /// The only living type in leagues 1 and 2.
    Neutral,
    Dead,
}

impl PacType {
    /// The types that a pac can SWITCH to. Each beats the one before it.
    pub const HANDS: [Self; 3] = [Self::Rock, Self::Paper, Self::Scissors];

    /// The type that beats this one.
    pub fn counter(self) -> Option<Self> {
        match self {
            Self::Rock => Some(Self::Paper),
            Self::Paper => Some(Self::Scissors),
            Self::Scissors => Some(Self::Rock),
            Self::Neutral | Self::Dead => None,
        }
    }

    pub fn beats(self, other: Self) -> bool {
        other.counter() == Some(self)
    }

    pub fn name(self) -> &'static str {
        ["ROCK", "PAPER", "SCISSORS", "NEUTRAL", "DEAD"][self as usize]
    }

    /// Reads a type's name in any case.
    pub fn parse(name: &str) -> Result<Self, ProtocolError> {
        let mut all = Self::HANDS.into_iter().chain([Self::Neutral, Self::Dead]);
        all.find(|kind| kind.name().eq_ignore_ascii_case(name))
            .ok_or_else(|| ProtocolError(format!("`{name}` is not a pac type")))
    }
}

impl fmt::Display for PacType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A pac at the moment of decision.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pac {
    pub id: PacId,
    pub cell: Cell,
    pub kind: PacType,
    /// The turns, this one included, on which it moves two cells.
    pub boost: u8,
    /// The turns, this one included, on which it cannot use an ability.
    pub cooldown: u8,
}

impl Pac {
    pub fn is_alive(&self) -> bool {
        self.kind != PacType::Dead
    }

    pub fn is_fast(&self) -> bool {
        self.boost > 0
    }

    /// The cells that it can move this turn.
    pub fn stride(&self) -> usize {
        1 + usize::from(self.is_fast())
    }

    /// Whether SPEED or SWITCH would work this turn.
    pub fn ability_ready(&self) -> bool {
        self.cooldown == 0 && self.kind.counter().is_some()
    }

    /// Runs both timers down by one turn.
    pub fn tick(&mut self) {
        self.boost = self.boost.saturating_sub(1);
        self.cooldown = self.cooldown.saturating_sub(1);
    }
}
