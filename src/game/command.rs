//! What a pac can be told to do, and how that is written.

use std::fmt;

use super::cell::Pos;
use super::pac::{PacId, PacType, PerPac};

/// One pac's command for one turn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Command {
    /// Stay. This is also what a pac does when it is given no command.
    #[default]
    Wait,
    /// Head for a place, which may be a wall.
    Move(Pos),
    Speed,
    Switch(PacType),
}

/// A team's commands for one turn.
pub type Orders = PerPac<Command>;

impl Command {
    pub fn is_ability(self) -> bool {
        matches!(self, Self::Speed | Self::Switch(_))
    }

    /// This command as part of an answer.
    pub fn addressed_to(self, id: PacId) -> String {
        match self {
            Self::Wait => format!("WAIT {id}"),
            Self::Move(Pos { x, y }) => format!("MOVE {id} {x} {y}"),
            Self::Speed => format!("SPEED {id}"),
            Self::Switch(kind) => format!("SWITCH {id} {kind}"),
        }
    }
}

/// The command without a pac's id, as people read and type it: `MOVE 12 3`, `SWITCH ROCK`.
impl fmt::Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Wait => f.write_str("WAIT"),
            Self::Move(Pos { x, y }) => write!(f, "MOVE {x} {y}"),
            Self::Speed => f.write_str("SPEED"),
            Self::Switch(kind) => write!(f, "SWITCH {kind}"),
        }
    }
}

/// Reads what `Display` writes, in any case, or a bare type for a SWITCH.
#[cfg(not(submission))]
impl std::str::FromStr for Command {
    type Err = super::ProtocolError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let unknown =
            super::ProtocolError(format!("`{text}` is not WAIT, MOVE X Y, SPEED or SWITCH TYPE"));
        match text.to_ascii_uppercase().split_whitespace().collect::<Vec<_>>()[..] {
            ["WAIT"] => Ok(Self::Wait),
            ["SPEED"] => Ok(Self::Speed),
            ["MOVE", x, y] => Ok(Self::Move(Pos {
                x: super::parse_field(x, "x")?,
                y: super::parse_field(y, "y")?,
            })),
            ["SWITCH", name] | [name] => {
                let kind = PacType::HANDS.into_iter().find(|kind| kind.name() == name);
                kind.map(Self::Switch).ok_or(unknown)
            }
            _ => Err(unknown),
        }
    }
}

/// The answer line, without its line end, that gives each of `pacs` its command.
pub fn answer_line(pacs: impl Iterator<Item = PacId>, orders: &Orders) -> String {
    pacs.map(|id| orders[id].addressed_to(id)).collect::<Vec<_>>().join("|")
}
