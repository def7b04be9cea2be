//! The match file: a start and both players' answers, from which the referee rebuilds everything
//! else.

use anyhow::{bail, Result};
use serde::{Deserialize, Serialize};

use super::json::{as_text, turn_per_line, JsonFile};
use super::position::Position;
use super::position_edit::TurnEdits;
pub use super::reply::{answers, Failure, FailureKind, Reply};
use crate::game::command::Command;
use crate::game::league::League;
use crate::game::pac::{PacId, PerPlayer, Player};
use crate::game::random::Seed;
use crate::game::referee::Game;
use crate::game::turn::Turn;
use crate::support::label::label;

/// The most text that one match may take. Two local bots can write 100 MiB between them.
pub const MAX_MATCH_BYTES: usize = 128 << 20;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Match {
    #[serde(flatten)]
    pub start: Start,
    pub league: League,
    pub names: PerPlayer<String>,
    /// Present in a branch, which is otherwise a whole match of its own.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fork: Option<Fork>,
    /// The changes to the true board, each made at the start of its turn.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub edits: Vec<TurnEdits>,
    pub turns: Vec<PerPlayer<Reply>>,
    /// What is known of a further turn, in which a paste stops. Here a missing answer is only
    /// unknown.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub unfinished: Option<PerPlayer<Reply>>,
}

/// What a match begins from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "StoredStart")]
pub enum Start {
    #[serde(rename = "seed", serialize_with = "as_text::serialize")]
    Seed(Seed),
    /// The seed is not known, as in a console paste.
    #[serde(rename = "start")]
    Position(Position),
}

#[derive(Deserialize)]
struct StoredStart {
    seed: Option<String>,
    start: Option<Position>,
}

impl TryFrom<StoredStart> for Start {
    type Error = anyhow::Error;

    fn try_from(StoredStart { seed, start }: StoredStart) -> Result<Self> {
        match (seed, start) {
            (Some(seed), None) => match seed.parse() {
                Ok(seed) => Ok(Self::Seed(seed)),
                Err(_) => bail!("its seed `{seed}` is not a 64-bit integer"),
            },
            (None, Some(position)) => Ok(Self::Position(position)),
            _ => bail!("a match has either a `seed` or a `start`"),
        }
    }
}

/// Where and how a branch left the match that it came from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fork {
    /// The first turn that was played anew.
    pub turn: Turn,
    /// The player whose weights were edited.
    pub player: Player,
    pub forced: Option<Forced>,
    /// The final scores of the original.
    pub original_scores: PerPlayer<u16>,
    /// The turn from which the opponent may not play as the real one would have.
    pub unreliable_from: Option<Turn>,
    /// Who took each side over. A side that nobody did gave its recorded commands to the end.
    #[serde(default)]
    pub takeovers: PerPlayer<Option<Takeover>>,
}

/// A live player that takes a side over from its recorded commands.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Takeover {
    /// The first turn that it played.
    pub turn: Turn,
    pub name: String,
    /// For a stand-in, the share of the side's recorded moves that it makes too.
    pub agreement: Option<f64>,
}

impl Fork {
    /// Who played `side` and from which turn, as a sentence, if the file says.
    pub fn who_played(&self, side: Player) -> Option<String> {
        let whom = if side == self.player { "this side" } else { "the opponent" };
        let doubt = if side == self.player { None } else { self.unreliable_from };
        let Some(Takeover { turn, name, agreement }) = &self.takeovers[side] else {
            return doubt.map(|turn| {
                format!("From turn {turn}, the opponent may not play as the real one would have.")
            });
        };
        let name = label(name);
        Some(match (agreement, doubt) {
            (Some(agreement), _) => format!(
                "From turn {turn}, {name} stands in for {whom}. It makes {:.0}% of its recorded \
                 moves, the most of any preset.",
                100.0 * agreement
            ),
            (None, Some(_)) => format!(
                "From turn {turn}, {name} plays {whom}. It may remember a past that did not happen."
            ),
            (None, None) => format!("From turn {turn}, {name} plays {whom}."),
        })
    }
}

impl Takeover {
    pub fn is_stand_in(&self) -> bool {
        self.agreement.is_some()
    }
}

/// A command that overrides the engine's on the fork turn.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Forced {
    pub pac: PacId,
    pub command: Command,
}

impl JsonFile for Match {
    const KIND: &'static str = "match";
    const VERSION: u32 = 2;
}

impl Match {
    /// A match with no turns yet.
    pub fn new(start: Start, league: League, names: PerPlayer<String>) -> Self {
        Self {
            start,
            league,
            names,
            fork: None,
            edits: Vec::new(),
            turns: Vec::new(),
            unfinished: None,
        }
    }

    /// The match as it stood when `turn` was to be played, with any edits to that turn's position.
    pub fn up_to(&self, turn: Turn) -> Self {
        Self {
            edits: self.edits.iter().filter(|edits| edits.turn <= turn).cloned().collect(),
            turns: self.turns.iter().take(turn.index()).cloned().collect(),
            ..Self::new(self.start.clone(), self.league, self.names.clone())
        }
    }

    pub fn seed(&self) -> Option<Seed> {
        match self.start {
            Start::Seed(seed) => Some(seed),
            Start::Position(_) => None,
        }
    }

    /// The game before the first turn.
    pub fn new_game(&self) -> Game {
        match &self.start {
            Start::Seed(seed) => Game::new(*seed, self.league),
            Start::Position(Position { maze, board }) => {
                Game::from_position(maze.clone(), self.league, board.clone())
            }
        }
    }

    /// The text of the file, with one turn a line.
    pub fn to_json(&self) -> Result<String> {
        turn_per_line(&self.stamped())
    }
}
