//! The user's own bot, attached to a side so that what-ifs, pins and tests are about it.

use crate::analysis::what_if::engine::{Engine, Values};
use crate::game::pac::Player;

pub struct AttachedBot {
    /// The newest build that ran.
    pub engine: Engine,
    /// The values that its command sets. The user's edits are laid over them.
    pub values: Values,
    /// `None` while the open match is one that the linked engine played.
    pub side: Option<Player>,
    pub baseline: Option<Baseline>,
    /// Why a newer build does not run.
    pub failure: Option<String>,
}

/// A copy of one build, which tests compare with.
pub struct Baseline {
    /// Runs the copy.
    pub command: String,
    /// The build that was copied, and the values that it was given.
    pub engine: Engine,
    pub values: Values,
}

impl AttachedBot {
    pub fn command(&self) -> &str {
        self.engine.as_program().map_or("", |program| &program.command)
    }
}
