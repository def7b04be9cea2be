//! The parts into which any bot's decisions fall. Each decision belongs to exactly one.

use serde::{Deserialize, Serialize};

use crate::game::maze::Maze;
use crate::game::observation::{Observation, SUPER_POINTS};
use crate::game::turn::Turn;

/// A pac is in a fight if an enemy was seen this many moves from it, within so many turns.
pub const FIGHT_RANGE: usize = 4;
pub const FIGHT_TURNS: usize = 3;
/// The opening ends with this turn, even if a super pellet is still there.
const LAST_OPENING_TURN: usize = 20;
/// Every generated maze starts with this many super pellets.
const SUPERS_AT_START: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Part {
    Opening,
    Harvest,
    Endgame,
    Fights,
    Abilities,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Opening,
    Harvest,
    Endgame,
}

impl Part {
    pub const ALL: [Self; 5] =
        [Self::Opening, Self::Harvest, Self::Endgame, Self::Fights, Self::Abilities];

    pub fn name(self) -> &'static str {
        match self {
            Self::Opening => "opening",
            Self::Harvest => "harvest",
            Self::Endgame => "endgame",
            Self::Fights => "fights",
            Self::Abilities => "abilities",
        }
    }

    pub fn definition(self) -> &'static str {
        match self {
            Self::Opening => "Where to walk while super pellets are left, up to turn 20",
            Self::Harvest => {
                "Where to walk after the opening, until two thirds of the points are eaten"
            }
            Self::Endgame => "Where to walk for the last third of the points",
            Self::Fights => {
                "All that a pac does within 4 cells of an enemy seen in the last 3 turns"
            }
            Self::Abilities => "Whether to use SPEED or SWITCH, outside fights",
        }
    }
}

impl Phase {
    pub const ALL: [Self; 3] = [Self::Opening, Self::Harvest, Self::Endgame];

    pub fn of(maze: &Maze, turn: Turn, seen: &Observation) -> Self {
        if !seen.supers.is_empty() && turn.number() <= LAST_OPENING_TURN {
            return Self::Opening;
        }
        // The cells on which the pacs start have no pellet.
        let team_size = seen.pacs.iter().map(|seen| seen.pac.id.index() + 1).max().unwrap_or(0);
        let pellets = maze.cell_count().saturating_sub(2 * team_size);
        let total = pellets + SUPERS_AT_START * usize::from(SUPER_POINTS - 1);
        let eaten = usize::from(seen.my_score) + usize::from(seen.enemy_score);
        if 3 * eaten < 2 * total {
            Self::Harvest
        } else {
            Self::Endgame
        }
    }

    /// The part that decides where to walk in this phase.
    pub fn part(self) -> Part {
        match self {
            Self::Opening => Part::Opening,
            Self::Harvest => Part::Harvest,
            Self::Endgame => Part::Endgame,
        }
    }
}
