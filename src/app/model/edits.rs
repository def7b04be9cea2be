//! What the user has changed. This is the part of the state that undo covers.

use super::document::StudyRef;
use crate::analysis::position::PositionEdit;
use crate::bot::params::Params;

#[derive(Clone, Default, PartialEq)]
pub struct Edits {
    /// They stay in force when another file is opened, so that one edit can be tried on many losses.
    pub weights: Option<Params>,
    pub position: Option<EditedPosition>,
}

/// The edits to one turn of one side. Editing another turn starts afresh.
#[derive(Clone, PartialEq)]
pub struct EditedPosition {
    study: StudyRef,
    turn: usize,
    edits: Vec<PositionEdit>,
}

impl Edits {
    pub fn position_at(&self, study: &StudyRef, turn: usize) -> &[PositionEdit] {
        let here =
            self.position.as_ref().filter(|position| position.study == *study && position.turn == turn);
        here.map_or(&[], |position| &position.edits)
    }

    pub fn edit_position(&mut self, study: StudyRef, turn: usize, edit: PositionEdit) {
        let mut edits = self.position_at(&study, turn).to_vec();
        // A pac that is dragged along must not eat the pellets on its way.
        edits.pop_if(|last| match (*last, edit) {
            (PositionEdit::Mine(old), PositionEdit::Mine(new))
            | (PositionEdit::Enemy(old), PositionEdit::Enemy(new)) => old.id == new.id,
            _ => false,
        });
        edits.push(edit);
        self.position = Some(EditedPosition { study, turn, edits });
    }
}
