//! The engine that the user is working on. It stays as it is when another match is opened.

use super::shared::Shared;
use crate::analysis::what_if::engine::{Engine, Values};
use crate::analysis::what_if::pins::Pins;

#[derive(Default)]
pub struct EngineSetup {
    pub weights: WeightEdits,
    pub bot: Option<AttachedBot>,
    pub pins: Shared<Pins>,
}

/// They are laid over whatever a match was played with, so that one edit can be tried on many
/// losses.
#[derive(Clone, Default, PartialEq)]
pub struct WeightEdits {
    /// For the linked engine on the user's side of whichever match is open.
    pub home: Values,
    /// For the linked engine on the other side.
    pub away: Values,
    /// For the attached bot.
    pub bot: Values,
}

/// Names one field of [`WeightEdits`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seat {
    Home,
    Away,
    Bot,
}

/// An engine with values for its weights.
#[derive(Clone, PartialEq)]
pub struct Version {
    pub engine: Engine,
    pub values: Values,
}

/// The user's own program. What-ifs, pins and tests are about it on the side that it is attached
/// to.
pub struct AttachedBot {
    pub command: String,
    /// The newest build that ran.
    pub engine: Engine,
    /// The values that its command sets. The user's edits are laid over them.
    pub values: Values,
    pub baseline: Option<Baseline>,
    /// Why no copy could be kept as the baseline.
    pub copy_failure: Option<String>,
    /// Why a newer build does not run.
    pub failure: Option<String>,
}

/// The version that tests compare with.
pub struct Baseline {
    /// What plays: a copy of a build, or a command that the user gave.
    pub player: Version,
    /// The build that it stands for, and the values that it was given.
    pub version: Version,
}

impl WeightEdits {
    pub fn of(&self, seat: Seat) -> &Values {
        match seat {
            Seat::Home => &self.home,
            Seat::Away => &self.away,
            Seat::Bot => &self.bot,
        }
    }

    pub fn of_mut(&mut self, seat: Seat) -> &mut Values {
        match seat {
            Seat::Home => &mut self.home,
            Seat::Away => &mut self.away,
            Seat::Bot => &mut self.bot,
        }
    }
}
