//! What the user has added to a match: lines, notes and an edited position.

use std::collections::BTreeMap;
use std::iter::successors;

use super::stored_line::StoredLine;
use crate::analysis::what_if::engine::Values;
use crate::analysis::what_if::position::PositionEdit;
use crate::app::model::shared::Shared;
use crate::game::pac::Player;
use crate::game::turn::Turn;
use crate::support::process::checksum;

/// It is cheap to copy.
#[derive(Clone, Default, PartialEq)]
pub struct Annotations {
    /// A parent comes before its children.
    pub branches: Vec<Branch>,
    /// In the order of their turns.
    pub notes: Vec<Note>,
    /// Editing another turn starts afresh.
    pub position: Option<EditedPosition>,
}

/// Names one line of a tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct LineId(pub usize);

/// A line that leaves another.
#[derive(Clone, PartialEq)]
pub struct Branch {
    pub id: LineId,
    pub parent: LineId,
    /// The first turn that was played anew.
    pub fork_turn: Turn,
    /// How it differs from its parent.
    pub name: String,
    /// Whether it starts from an edited position, and so already differs from its parent on the
    /// fork turn.
    pub has_edited_position: bool,
    /// The values that it was played with.
    pub values: Values,
    pub line: Shared<StoredLine>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Note {
    pub line: LineId,
    pub turn: Turn,
    pub text: String,
}

/// One turn of one side of one line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TurnPlace {
    pub line: LineId,
    pub side: Player,
    pub turn: Turn,
}

#[derive(Clone, PartialEq)]
pub struct EditedPosition {
    pub place: TurnPlace,
    pub edits: Vec<PositionEdit>,
}

impl LineId {
    pub const ORIGINAL: Self = Self(0);
}

impl Branch {
    /// A branch of the line `parent`. It gets an id of its own when it is added.
    pub fn new(parent: LineId, name: String, values: Values, line: StoredLine) -> Self {
        Self {
            id: parent,
            parent,
            fork_turn: line.fork_turn,
            name,
            has_edited_position: line.has_edited_position,
            values,
            line: Shared::new(line),
        }
    }

    /// Whether its position at the start of `turn` is that of its parent.
    pub fn shares_position(&self, turn: Turn) -> bool {
        turn < self.fork_turn || turn == self.fork_turn && !self.has_edited_position
    }

    /// Makes it a branch of its grandparent, and names it by all that sets it apart from that.
    fn replace_parent(&mut self, parent: &Self) {
        self.name = if self.fork_turn > parent.fork_turn {
            format!("{}, then {} on turn {}", parent.name, self.name, self.fork_turn)
        } else if parent.has_edited_position && !self.has_edited_position {
            format!("edited position, {}", self.name)
        } else {
            self.name.clone()
        };
        if self.fork_turn > parent.fork_turn {
            self.has_edited_position = parent.has_edited_position;
        } else {
            self.has_edited_position |= parent.has_edited_position;
        }
        self.fork_turn = self.fork_turn.min(parent.fork_turn);
        self.parent = parent.parent;
    }
}

impl Annotations {
    pub fn branch(&self, id: LineId) -> Option<&Branch> {
        self.branches.iter().find(|branch| branch.id == id)
    }

    /// The number that a line has in a file, where 0 is the original.
    pub fn number_of(&self, id: LineId) -> usize {
        self.branches.iter().position(|branch| branch.id == id).map_or(0, |index| index + 1)
    }

    /// Gives the branch an id that no other has.
    pub fn add_branch(&mut self, branch: Branch) -> LineId {
        let LineId(highest) =
            self.branches.iter().map(|branch| branch.id).max().unwrap_or(LineId::ORIGINAL);
        let id = LineId(highest + 1);
        self.branches.push(Branch { id, ..branch });
        id
    }

    /// Adds a line that has just been played. `ancestors` are those that it had when it was begun,
    /// and some may have been deleted since.
    pub fn add_played_branch(&mut self, mut branch: Branch, ancestors: &[Branch]) -> LineId {
        for ancestor in ancestors {
            if self
                .branches
                .iter()
                .any(|other| other.id == ancestor.id && other.line == ancestor.line)
            {
                break;
            }
            branch.replace_parent(ancestor);
        }
        self.add_branch(branch)
    }

    /// The branch `id`, then its parent, and so on.
    pub fn ancestry(&self, id: LineId) -> Vec<Branch> {
        successors(self.branch(id), |branch| self.branch(branch.parent)).cloned().collect()
    }

    /// Takes a line away. Its children stay, as branches of its parent. Its notes move to a line
    /// that shares their turn, and it gives the number of those for which there is none.
    pub fn remove_branch(&mut self, id: LineId) -> usize {
        let Some(removed) = self.branch(id).cloned() else { return 0 };
        let mut lost_notes = 0;
        let notes: Vec<Note> = self.notes.extract_if(.., |note| note.line == id).collect();
        for note in notes {
            match self.heir(&removed, note.turn) {
                Some(line) => self.add_note(Note { line, ..note }),
                None => lost_notes += 1,
            }
        }
        self.position.take_if(|position| position.place.line == id);
        self.branches.retain(|branch| branch.id != id);
        for child in self.branches.iter_mut().filter(|branch| branch.parent == id) {
            child.replace_parent(&removed);
        }
        lost_notes
    }

    /// Another line that has the position of `branch` on `turn`. One that also has its moves is
    /// preferred.
    fn heir(&self, branch: &Branch, turn: Turn) -> Option<LineId> {
        if turn < branch.fork_turn {
            return Some(branch.parent);
        }
        let children = self.branches.iter().filter(|child| child.parent == branch.id);
        match children.max_by_key(|child| child.fork_turn) {
            Some(child) if child.shares_position(turn) => Some(child.id),
            _ => branch.shares_position(turn).then_some(branch.parent),
        }
    }

    pub fn note(&self, line: LineId, turn: Turn) -> Option<&Note> {
        self.notes.iter().find(|note| (note.line, note.turn) == (line, turn))
    }

    /// Puts a note in the place of any other on its turn. An empty one only takes that away.
    pub fn set_note(&mut self, note: Note) {
        self.notes.retain(|other| (other.line, other.turn) != (note.line, note.turn));
        if !note.text.trim().is_empty() {
            let place = self.notes.partition_point(|other| other.turn <= note.turn);
            self.notes.insert(place, note);
        }
    }

    /// Adds a note's text to any other on its turn.
    pub fn add_note(&mut self, mut note: Note) {
        if let Some(other) = self.note(note.line, note.turn) {
            if other.text.contains(&note.text) {
                return;
            }
            if !note.text.contains(&other.text) {
                note.text = format!("{} / {}", other.text, note.text);
            }
        }
        self.set_note(note);
    }

    pub fn position_edits(&self, place: TurnPlace) -> &[PositionEdit] {
        match &self.position {
            Some(position) if position.place == place => &position.edits,
            _ => &[],
        }
    }

    pub fn edit_position(&mut self, place: TurnPlace, edit: PositionEdit) {
        let mut edits = self.position_edits(place).to_vec();
        // A pac that is dragged along must not eat the pellets on its way.
        edits.pop_if(|last| match (*last, edit) {
            (PositionEdit::Mine(old), PositionEdit::Mine(new))
            | (PositionEdit::Enemy(old), PositionEdit::Enemy(new)) => old.id == new.id,
            _ => false,
        });
        edits.push(edit);
        self.position = Some(EditedPosition { place, edits });
    }

    /// Adds what `other`, which belongs to the same match, has and these lack.
    pub fn absorb(&mut self, other: &Self) {
        let mut our_ids = BTreeMap::from([(LineId::ORIGINAL, LineId::ORIGINAL)]);
        for theirs in &other.branches {
            let twin = self.branches.iter().find(|ours| {
                let is_taken = our_ids.values().any(|&id| id == ours.id);
                ours.line.digest == theirs.line.digest && ours.name == theirs.name && !is_taken
            });
            let id = match twin {
                Some(twin) => twin.id,
                None => {
                    self.add_branch(Branch { parent: our_ids[&theirs.parent], ..theirs.clone() })
                }
            };
            our_ids.insert(theirs.id, id);
        }
        for note in &other.notes {
            self.add_note(Note { line: our_ids[&note.line], ..note.clone() });
        }
        if let (None, Some(mut position)) = (&self.position, other.position.clone()) {
            position.place.line = our_ids[&position.place.line];
            self.position = Some(position);
        }
    }

    /// A checksum that stays the same when these are saved and read again.
    pub fn digest(&self) -> String {
        let mut parts = Vec::new();
        for Branch { parent, name, line, .. } in &self.branches {
            parts.push(format!("line {} {} {name}", self.number_of(*parent), line.digest));
        }
        for Note { line, turn, text } in &self.notes {
            parts.push(format!("note {} {turn} {text}", self.number_of(*line)));
        }
        if let Some(EditedPosition { place, edits }) = &self.position {
            parts.push(format!("edits {} {} {edits:?}", self.number_of(place.line), place.turn));
        }
        checksum(parts.iter())
    }
}
