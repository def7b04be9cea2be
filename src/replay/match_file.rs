//! The match file: a start and both players' answers, from which the referee rebuilds everything
//! else.

use anyhow::{bail, Result};
use serde::{Deserialize, Serialize};

use super::drawn_start::DrawnStart;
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
    /// The turns before it have only one player's replies.
    #[serde(rename = "drawn_start")]
    Drawn(Box<DrawnStart>),
}

#[derive(Deserialize)]
struct StoredStart {
    seed: Option<String>,
    start: Option<Position>,
    drawn_start: Option<Box<DrawnStart>>,
}

impl TryFrom<StoredStart> for Start {
    type Error = anyhow::Error;

    fn try_from(StoredStart { seed, start, drawn_start }: StoredStart) -> Result<Self> {
        match (seed, start, drawn_start) {
            (Some(seed), None, None) => match seed.parse() {
                Ok(seed) => Ok(Self::Seed(seed)),
                Err(_) => bail!("its seed `{seed}` is not a 64-bit integer"),
            },
            (None, Some(position), None) => Ok(Self::Position(position)),
            (None, None, Some(drawn)) => Ok(Self::Drawn(drawn)),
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

    /// How many turns from the first have the same replies in both.
    pub fn turns_in_common(&self, other: &Self) -> usize {
        self.turns.iter().zip(&other.turns).take_while(|(one, other)| one == other).count()
    }

    pub fn seed(&self) -> Option<Seed> {
        match self.start {
            Start::Seed(seed) => Some(seed),
            Start::Position(_) | Start::Drawn(_) => None,
        }
    }

    pub fn drawn_start(&self) -> Option<&DrawnStart> {
        match &self.start {
            Start::Drawn(drawn) => Some(drawn),
            Start::Seed(_) | Start::Position(_) => None,
        }
    }

    /// The first turn whose whole board is known.
    pub fn first_true_turn(&self) -> Turn {
        self.drawn_start().map_or(Turn::FIRST, DrawnStart::turn)
    }

    /// The game before the first true turn.
    pub fn new_game(&self) -> Game {
        match &self.start {
            Start::Seed(seed) => Game::new(*seed, self.league),
            Start::Position(Position { maze, board }) => {
                Game::from_position(maze.clone(), self.league, board.clone())
            }
            Start::Drawn(drawn) => {
                let Position { maze, board } = drawn.position.clone();
                Game::from_position(maze, self.league, board).after_turns(drawn.turn().index())
            }
        }
    }

    /// The text of the file, with one turn a line.
    pub fn to_json(&self) -> Result<String> {
        turn_per_line(&self.stamped())
    }
}
