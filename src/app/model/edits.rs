//! The weights and the position that the user has changed.

use super::match_tree::{Annotations, Cursor, LineId};
use crate::analysis::what_if::engine::Values;
use crate::analysis::what_if::position::PositionEdit;
use crate::game::pac::Player;
use crate::game::turn::Turn;

/// The weights are laid over whatever a match was played with, so that one edit can be tried on
/// many losses.
#[derive(Clone, Default, PartialEq)]
pub struct Edits {
    /// For the user's side of whichever match is open.
    pub weights: Values,
    /// For the other side.
    pub opponent_weights: Values,
    /// For the attached bot.
    pub bot_weights: Values,
    pub position: Option<EditedPosition>,
}

/// The part of the state that undo covers.
#[derive(Clone, PartialEq)]
pub struct UndoStep {
    pub edits: Edits,
    pub annotations: Annotations,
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
    /// Takes the edits that were saved with a match. Where it has none, the user's own stay.
    pub fn take_over(&mut self, saved: Self) {
        for (ours, theirs) in
            [(&mut self.weights, saved.weights), (&mut self.bot_weights, saved.bot_weights)]
        {
            if !theirs.0.is_empty() {
                *ours = theirs;
            }
        }
        self.position = saved.position;
    }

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
