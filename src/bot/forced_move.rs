//! A move as people name it, and how a pac is held to one. Rollouts and branches both force moves
//! this way.

use std::fmt;
use std::str::FromStr;

use super::geometry::maze_tables::MazeTables;
use super::plan::team::Plan;
use super::search::route::Query;
use crate::game::cell::{Cell, Direction};
use crate::game::command::{Command, Orders};
use crate::game::maze::Maze;
use crate::game::observation::Observation;
use crate::game::pac::{Pac, PacId};
use crate::game::path::Stride;
use crate::game::ProtocolError;

/// A pac is let go once it sees an enemy this near, so that it is not walked blindly into a fight.
const ALARM_DISTANCE: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    /// That way, as far as the next junction. A command for one turn is often undone on the next.
    Go(Direction),
    /// This command, for one turn.
    Command(Command),
}

impl Move {
    pub const WAIT: Self = Self::Command(Command::Wait);

    /// What `command` amounts to for `pac`: the direction of a MOVE, or else the command itself.
    pub fn of(maze: &Maze, pac: &Pac, command: Command) -> Self {
        match (command, maze.directions(pac.cell, Stride::of(maze, pac, command).cells()).next()) {
            (_, Some(direction)) => Self::Go(direction),
            (Command::Move(_), None) => Self::WAIT,
            _ => Self::Command(command),
        }
    }

    /// Whether a pac that is given `command` makes this move.
    pub fn is_made_by(self, maze: &Maze, pac: &Pac, command: Command) -> bool {
        match self {
            Self::Command(wanted @ Command::Move(_)) => {
                Stride::of(maze, pac, wanted) == Stride::of(maze, pac, command)
            }
            _ => self == Self::of(maze, pac, command),
        }
    }

    /// Fails with the reason if `pac` cannot make this move.
    pub fn check(self, maze: &Maze, pac: &Pac) -> Result<(), ProtocolError> {
        let obstacle = match self {
            Self::Go(direction) if maze.step(pac.cell, direction).is_none() => {
                "there is a wall".to_owned()
            }
            Self::Command(Command::Move(target)) if !maze.contains(target) => {
                "that is off the board".into()
            }
            Self::Command(Command::Switch(kind)) if kind == pac.kind => {
                "that is its type already".into()
            }
            Self::Command(command) if command.is_ability() && !pac.ability_ready() => {
                match pac.cooldown {
                    0 => "this league has no abilities".into(),
                    cooldown => format!("its cooldown is {cooldown}"),
                }
            }
            _ => return Ok(()),
        };
        let verb = if matches!(self, Self::Go(_)) { "go " } else { "" };
        Err(ProtocolError(format!("pac {} cannot {verb}{self}: {obstacle}", pac.id)))
    }

    /// The cells that this move takes `pac` over.
    pub fn cells(self, maze: &Maze, pac: &Pac) -> Vec<Cell> {
        let first = match self {
            Self::Go(direction) => maze.step(pac.cell, direction),
            Self::Command(command) => return Stride::of(maze, pac, command).cells().to_vec(),
        };
        let Some(mut cell) = first else { return Vec::new() };
        let mut from = pac.cell;
        let mut cells = vec![cell];
        while let [a, b] = *maze.neighbours(cell) {
            let next = if a == from { b } else { a };
            // A corridor may be a ring with no junction.
            if next == pac.cell {
                break;
            }
            cells.push(next);
            from = cell;
            cell = next;
        }
        cells
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Go(direction) => f.write_str(direction.name()),
            Self::Command(command) => command.fmt(f),
        }
    }
}

/// Reads what `Display` writes, in any case.
impl FromStr for Move {
    type Err = ProtocolError;

    fn from_str(text: &str) -> Result<Self, ProtocolError> {
        let is_named = |direction: &Direction| direction.name().eq_ignore_ascii_case(text.trim());
        if let Some(direction) = Direction::ALL.into_iter().find(is_named) {
            return Ok(Self::Go(direction));
        }
        text.parse().map(Self::Command).map_err(|_| {
            ProtocolError(format!(
                "`{text}` is not left, right, up, down, WAIT, MOVE X Y, SPEED or SWITCH TYPE"
            ))
        })
    }
}

/// Holds one pac to a move, turn by turn, and then leaves it to its bot.
///
/// A direction ends at the next junction or dead end, or as soon as the pac is blocked or sees an
/// enemy near. After the first turn, the bot may use an ability on the way.
#[derive(Clone, Debug)]
pub struct ForcedMove {
    pac: PacId,
    stage: Stage,
}

#[derive(Clone, Debug)]
enum Stage {
    Due(Move),
    /// The pac should now be on the first of these cells, and has the others ahead of it.
    Walking(Vec<Cell>),
    Over,
}

impl ForcedMove {
    pub fn new(pac: PacId, wanted: Move) -> Self {
        Self { pac, stage: Stage::Due(wanted) }
    }

    /// Corrects the `orders` that a bot gave for `observation`. Call it on every turn, from the
    /// move's first.
    ///
    /// With our engine's `plan`, a fast pac takes its best second step past the junction; without,
    /// it stops.
    pub fn steer(
        &mut self,
        tables: &MazeTables,
        observation: &Observation,
        plan: Option<&Plan>,
        orders: &mut Orders,
    ) {
        let stage = std::mem::replace(&mut self.stage, Stage::Over);
        let Some(pac) = observation.my_pacs().find(|pac| pac.id == self.pac) else { return };
        let is_alarming = |enemy: Pac| tables.distance(pac.cell, enemy.cell) <= ALARM_DISTANCE;
        let is_alarmed = observation.enemies().any(is_alarming);
        let mut ahead = match stage {
            Stage::Due(Move::Command(command)) => {
                orders[pac.id] = command;
                return;
            }
            Stage::Due(direction) => direction.cells(&tables.maze, &pac),
            Stage::Walking(way) if way[0] != pac.cell || is_alarmed => return,
            Stage::Walking(way) if orders[pac.id].is_ability() => {
                self.stage = Stage::Walking(way);
                return;
            }
            Stage::Walking(way) => way[1..].to_vec(),
            Stage::Over => return,
        };
        if ahead.is_empty() {
            return;
        }
        if ahead.len() < pac.stride() {
            let query = Query { starting_with: &ahead, ..Query::default() };
            let best = plan.and_then(|plan| plan.decision(pac.id)?.problem.search(tables, query));
            let second = best.and_then(|route| route.cells.get(1).copied());
            if let Some(second) = second.filter(|&cell| cell != pac.cell) {
                ahead.push(second);
            }
        }
        let last = ahead.len().min(pac.stride()) - 1;
        orders[pac.id] = Command::Move(tables.maze.pos(ahead[last]));
        if last + 1 < ahead.len() {
            self.stage = Stage::Walking(ahead.split_off(last));
        }
    }
}
