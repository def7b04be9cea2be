//! What one side was told in a match, ready to be told to an engine again.

use std::sync::Arc;

use anyhow::{Context, Result};

use crate::analysis::study::Study;
use crate::analysis::what_if::position::EditedTurn;
use crate::bot::geometry::maze_tables::MazeTables;
use crate::game::command::Orders;
use crate::game::observation::Observation;
use crate::game::turn::Turn;
use crate::replay::position_edit::PositionEdit;

#[derive(Clone)]
pub struct Inputs {
    pub tables: Arc<MazeTables>,
    /// In order. A damaged log lacks some.
    pub turns: Vec<TurnInput>,
}

#[derive(Clone)]
pub struct TurnInput {
    pub turn: Turn,
    pub observation: Observation,
    /// What a line changed in this turn's position. The input shows only the part that is in sight.
    pub edits: Vec<PositionEdit>,
    /// The commands that were really sent in reply, if that is known.
    pub sent: Option<Orders>,
}

impl Inputs {
    pub fn of(study: &Study) -> Self {
        Self::through(study, Turn::LAST)
    }

    /// All input up to and with that of an edited turn.
    pub fn up_to_edited(position: &EditedTurn<'_>) -> Result<Self> {
        let edited = position.input()?;
        let mut inputs = Self::through(position.study, position.turn);
        inputs.turns.last_mut().with_context(|| position.missing())?.observation = edited;
        Ok(inputs)
    }

    /// The input up to that of `last`.
    pub fn through(study: &Study, last: Turn) -> Self {
        let mut turns = Vec::new();
        for (turn, entry) in Turn::FIRST.through(last).zip(study.view_turns()) {
            let Some(observation) = entry.observation.clone() else { continue };
            turns.push(TurnInput {
                turn,
                observation,
                edits: entry.edits.clone(),
                sent: entry.orders,
            });
        }
        Self { tables: study.tables.clone(), turns }
    }
}
