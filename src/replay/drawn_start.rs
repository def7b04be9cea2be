//! The start of a match that goes on from a log: one position that fits what a player had seen.

use anyhow::{ensure, Context, Result};
use serde::{Deserialize, Serialize};

use super::position::Position;
use crate::game::observation::Observation;
use crate::game::pac::Player;
use crate::game::turn::Turn;
use crate::game::MAX_TURNS;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DrawnStart {
    /// Whose log it is.
    pub player: Player,
    /// Its input on each turn before the position, where the log has it.
    inputs: Vec<Option<String>>,
    /// What was out of its sight is drawn at random.
    pub position: Position,
}

impl DrawnStart {
    pub fn new<'a>(
        player: Player,
        past: impl Iterator<Item = Option<&'a Observation>>,
        position: Position,
    ) -> Self {
        let inputs = past.map(|seen| seen.map(|seen| seen.to_input(&position.maze))).collect();
        Self { player, inputs, position }
    }

    /// The first turn that has a true board.
    pub fn turn(&self) -> Turn {
        Turn::from_index(self.inputs.len())
    }

    pub fn caveat(&self) -> String {
        format!("One possible game: what was hidden on turn {} is a guess.", self.turn())
    }

    pub fn past(&self) -> Result<Vec<Option<Observation>>> {
        ensure!(self.inputs.len() < MAX_TURNS, "a match has at most {MAX_TURNS} turns");
        let mut past = Vec::new();
        for (turn, input) in Turn::all().zip(&self.inputs) {
            let seen = input.as_ref().map(|input| {
                Observation::read(&self.position.maze, &mut input.lines().map(str::to_owned))
            });
            past.push(seen.transpose().with_context(|| format!("the input of turn {turn}"))?);
        }
        Ok(past)
    }
}
