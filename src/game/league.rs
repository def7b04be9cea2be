//! The four rule sets that the contest unlocked one after another.

use std::fmt;
use std::str::FromStr;

use super::ProtocolError;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum League {
    /// One pac each.
    Wood2 = 1,
    /// Adds more pacs.
    Wood1,
    /// Adds types, abilities and fog.
    Bronze,
    /// Adds dead pacs to the input. These are the rules of every higher league.
    #[default]
    Silver,
}

impl League {
    pub const ALL: [Self; 4] = [Self::Wood2, Self::Wood1, Self::Bronze, Self::Silver];

    pub fn number(self) -> u8 {
        self as u8
    }

    /// Types, abilities and fog come together.
    pub fn has_types(self) -> bool {
        self >= Self::Bronze
    }

    pub fn lists_the_dead(self) -> bool {
        self == Self::Silver
    }
}

impl fmt::Display for League {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.number().fmt(f)
    }
}

impl FromStr for League {
    type Err = ProtocolError;

    fn from_str(text: &str) -> Result<Self, ProtocolError> {
        let league = Self::ALL.into_iter().find(|league| league.to_string() == text);
        league.ok_or_else(|| ProtocolError(format!("the league is 1, 2, 3 or 4, not `{text}`")))
    }
}
