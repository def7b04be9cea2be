//! The planning order, the share-out of the super pellets and the guesses at the enemies, as text
//! and as JSON.

use std::fmt;

use serde::Serialize;

use super::place::{place, Place};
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
        let assignments = explanation.assignments.iter();
        Self {
            order: explanation.order.clone(),
            super_pellets: assignments
                .map(|given| AssignmentReport { cell: place(maze, given.cell), pac: given.pac })
                .collect(),
            enemies: explanation
                .enemies
                .iter()
                .map(|guess| EnemyReport::new(maze, guess))
                .collect(),
        }
    }
}

impl EnemyReport {
    fn new(maze: &Maze, guess: &EnemyGuess) -> Self {
        let likeliest = guess.likeliest.map(|pac| StateReport {
            r#type: pac.kind.name(),
            speed_turns: pac.boost,
            cooldown: pac.cooldown,
        });
        let mut places = Vec::new();
        for &(cell, chance) in &guess.places {
            places.push(PlaceReport { cell: place(maze, cell), chance });
        }
        let last_seen =
            guess.last_seen.map(|(turn, pac)| SightingReport { turn, cell: place(maze, pac.cell) });
        Self { enemy: guess.id, in_sight: guess.in_sight, likeliest, places, last_seen }
    }
}

impl fmt::Display for TeamReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let order: Vec<String> = self.order.iter().map(PacId::to_string).collect();
        writeln!(f, "  Planning order: {}", order.join(", "))?;
        for AssignmentReport { cell: [x, y], pac } in &self.super_pellets {
            writeln!(f, "  The super pellet at ({x},{y}) goes to pac {pac}")?;
        }
        for enemy in &self.enemies {
            writeln!(f, "  {enemy}")?;
        }
        Ok(())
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
            None => write!(f, "no earlier sighting")?,
        }
        if let Some(StateReport { r#type, speed_turns, cooldown }) = &self.likeliest {
            let hedge = if self.in_sight { "" } else { "probably " };
            write!(f, "; {hedge}{type}, fast {speed_turns}, cooldown {cooldown}")?;
        }
        for PlaceReport { cell: [x, y], chance } in self.places.iter().take(PLACES_SHOWN) {
            write!(f, "; ({x},{y}) {}", percent(*chance))?;
        }
        Ok(())
    }
}
