//! The weights and the position that the user has changed.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::match_tree::{Annotations, Cursor, LineId};
use crate::analysis::what_if::position::PositionEdit;
use crate::bot::weights::{WeightSpec, Weights, TABLE};
use crate::game::pac::Player;
use crate::game::turn::Turn;

#[derive(Clone, Default, PartialEq)]
pub struct Edits {
    /// For the user's side of whichever match is open.
    pub weights: Overrides,
    /// For the other side.
    pub opponent_weights: Overrides,
    pub position: Option<EditedPosition>,
}

/// The part of the state that undo covers.
#[derive(Clone, PartialEq)]
pub struct UndoStep {
    pub edits: Edits,
    pub annotations: Annotations,
}

/// The weights that the user has set, by name.
///
/// They are laid over whatever a match was played with, so that one edit can be tried on many losses.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Overrides(BTreeMap<String, f64>);

impl Overrides {
    /// Every weight, so that a preset stays itself on any match.
    pub fn of_all(weights: &Weights) -> Self {
        Self(TABLE.iter().map(|spec| (spec.name.to_owned(), spec.value_in(weights))).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// `None` goes back to the match's own value.
    pub fn set(&mut self, spec: &WeightSpec, value: Option<f64>) {
        self.0.remove(spec.name);
        self.0.extend(value.map(|value| (spec.name.to_owned(), value)));
    }

    pub fn applied_to(&self, base: &Weights) -> Weights {
        let mut weights = base.clone();
        for (spec, &value) in TABLE.iter().filter_map(|spec| Some((spec, self.0.get(spec.name)?))) {
            spec.set_in(&mut weights, value);
        }
        weights
    }
}

/// The edits to one turn of one side. Editing another turn starts afresh.
#[derive(Clone, PartialEq)]
pub struct EditedPosition {
    pub line: LineId,
    pub side: Player,
    pub turn: Turn,
    pub edits: Vec<PositionEdit>,
}

impl Edits {
    pub fn position_at(&self, cursor: Cursor) -> &[PositionEdit] {
        let here = self.position.as_ref().filter(|position| {
            (position.line, position.side, position.turn) == (cursor.line, cursor.side, cursor.turn)
        });
        here.map_or(&[], |position| &position.edits)
    }

    pub fn edit_position(&mut self, cursor: Cursor, edit: PositionEdit) {
        let mut edits = self.position_at(cursor).to_vec();
        // A pac that is dragged along must not eat the pellets on its way.
        edits.pop_if(|last| match (*last, edit) {
            (PositionEdit::Mine(old), PositionEdit::Mine(new))
            | (PositionEdit::Enemy(old), PositionEdit::Enemy(new)) => old.id == new.id,
            _ => false,
        });
        edits.push(edit);
        self.position =
            Some(EditedPosition { line: cursor.line, side: cursor.side, turn: cursor.turn, edits });
    }
}
