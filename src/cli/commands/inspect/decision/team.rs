//! The planning order, the share-out of the super pellets and the guesses at the enemies, as text
//! and as JSON.

use std::fmt;

use serde::Serialize;

use super::{place, Place};
use crate::analysis::explain::enemies::EnemyGuess;
use crate::analysis::explain::explanation::TurnExplanation;
use crate::analysis::words::percent;
use crate::game::maze::Maze;
use crate::game::pac::PacId;
use crate::game::turn::Turn;

/// The text gives so many of an enemy's places. The JSON has them all.
const PLACES_SHOWN: usize = 3;

#[derive(Serialize)]
pub struct TeamReport {
    order: Vec<PacId>,
    super_pellets: Vec<AssignmentReport>,
    enemies: Vec<EnemyReport>,
}

#[derive(Serialize)]
struct AssignmentReport {
    cell: Place,
    pac: PacId,
}

#[derive(Serialize)]
struct EnemyReport {
    enemy: PacId,
    in_sight: bool,
    likeliest: Option<StateReport>,
    places: Vec<PlaceReport>,
    last_seen: Option<SightingReport>,
}

#[derive(Serialize)]
struct StateReport {
    r#type: &'static str,
    speed_turns: u8,
    cooldown: u8,
}

#[derive(Serialize)]
struct PlaceReport {
    cell: Place,
    chance: f64,
}

#[derive(Serialize)]
struct SightingReport {
    turn: Turn,
    cell: Place,
}

impl TeamReport {
    pub fn new(maze: &Maze, explanation: &TurnExplanation) -> Self {
        let enemy = |guess: &EnemyGuess| EnemyReport {
            enemy: guess.id,
            in_sight: guess.in_sight,
            likeliest: guess.likeliest.map(|pac| StateReport {
                r#type: pac.kind.name(),
                speed_turns: pac.boost,
                cooldown: pac.cooldown,
            }),
            places: guess
                .places
                .iter()
                .map(|&(cell, chance)| PlaceReport { cell: place(maze, cell), chance })
                .collect(),
            last_seen: guess
                .last_seen
                .map(|(turn, pac)| SightingReport { turn, cell: place(maze, pac.cell) }),
        };
        let assignments = explanation.assignments.iter();
        Self {
            order: explanation.order.clone(),
            super_pellets: assignments
                .map(|given| AssignmentReport { cell: place(maze, given.cell), pac: given.pac })
                .collect(),
            enemies: explanation.enemies.iter().map(enemy).collect(),
        }
    }
}

impl fmt::Display for TeamReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let order: Vec<String> = self.order.iter().map(PacId::to_string).collect();
        writeln!(f, "  Planning order: {}", order.join(", "))?;
        for AssignmentReport { cell: [x, y], pac } in &self.super_pellets {
            writeln!(f, "  The super pellet at ({x},{y}) goes to pac {pac}")?;
        }
        self.enemies.iter().try_for_each(|enemy| writeln!(f, "  {enemy}"))
    }
}

impl fmt::Display for EnemyReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Enemy {}: ", self.enemy)?;
        match &self.last_seen {
            _ if self.in_sight => write!(f, "in sight")?,
            Some(SightingReport { turn, cell: [x, y] }) => {
                write!(f, "last seen on turn {turn} at ({x},{y})")?
            }
            None => write!(f, "never seen")?,
        }
        if let Some(StateReport { r#type, speed_turns, cooldown }) = &self.likeliest {
            let hedge = if self.in_sight { "" } else { "probably " };
            write!(f, "; {hedge}{type}, fast {speed_turns}, cooldown {cooldown}")?;
        }
        let mut places = self.places.iter().take(PLACES_SHOWN);
        places.try_for_each(|PlaceReport { cell: [x, y], chance }| {
            write!(f, "; ({x},{y}) {}", percent(*chance))
        })
    }
}
