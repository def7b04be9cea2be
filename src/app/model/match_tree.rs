//! The open match as a tree of lines. The original is the trunk, and each Play on adds a branch.

use super::edits::Edits;
use super::line::Line;
use super::shared::Shared;
use super::source::{OpenFile, Source};
use crate::analysis::what_if::engine::Values;
use crate::bot::forced_move::Move;
use crate::game::cell::Cell;
use crate::game::pac::{PacId, Player};
use crate::game::turn::Turn;

pub struct MatchTree {
    pub source: Source,
    pub file: Option<OpenFile>,
    pub original: Shared<Line>,
    pub annotations: Annotations,
    /// The edits that were saved with the match, until the window has taken them over.
    pub saved_edits: Option<Edits>,
    /// The line and turn to open on, if the file has a better place than the start.
    pub opens_on: Option<(LineId, Turn)>,
}

/// What the user has added to a match.
#[derive(Clone, Default, PartialEq)]
pub struct Annotations {
    /// A parent comes before its children.
    pub branches: Vec<Branch>,
    /// In the order of their turns.
    pub notes: Vec<Note>,
}

/// Names one line of a tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LineId(pub usize);

/// A line that leaves another.
#[derive(Clone, PartialEq)]
pub struct Branch {
    pub id: LineId,
    pub parent: LineId,
    /// The first turn that was played anew.
    pub fork_turn: Turn,
    pub name: String,
    /// Whether it starts from an edited position, and so already differs from its parent on the
    /// fork turn.
    pub has_edited_position: bool,
    /// The values that it was played with.
    pub values: Values,
    pub line: Shared<Line>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Note {
    pub line: LineId,
    pub turn: Turn,
    pub text: String,
}

/// Where the user is in the tree.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cursor {
    pub line: LineId,
    pub side: Player,
    /// One past the last turn is the final position.
    pub turn: Turn,
    pub pac: Option<PacId>,
    /// The cell of "why not there?".
    pub probe: Option<Cell>,
    /// The option that the user has picked.
    pub option: Option<Move>,
}

impl Branch {
    /// A branch of `parent_line`, whose id is `parent`. It gets an id of its own when it is added
    /// to a tree.
    pub fn new(
        parent_line: &Line,
        parent: LineId,
        name: String,
        values: Values,
        line: Line,
    ) -> Self {
        let first_difference = line.first_difference(parent_line);
        let fork_turn =
            line.fork().map_or(first_difference, |fork| fork.turn.min(first_difference));
        let has_edited_position = line.true_board(fork_turn) != parent_line.true_board(fork_turn);
        Self {
            id: parent,
            parent,
            fork_turn,
            name,
            has_edited_position,
            values,
            line: Shared::new(line),
        }
    }
}

impl LineId {
    pub const ORIGINAL: Self = Self(0);
}

impl MatchTree {
    pub fn new(source: Source, original: Line) -> Self {
        Self {
            source,
            file: None,
            original: Shared::new(original),
            annotations: Annotations::default(),
            saved_edits: None,
            opens_on: None,
        }
    }

    pub fn branches(&self) -> &[Branch] {
        &self.annotations.branches
    }

    pub fn branch(&self, id: LineId) -> Option<&Branch> {
        self.branches().iter().find(|branch| branch.id == id)
    }

    /// That line, or the original if it is gone.
    pub fn line(&self, id: LineId) -> &Shared<Line> {
        self.branch(id).map_or(&self.original, |branch| &branch.line)
    }

    pub fn line_name(&self, id: LineId) -> &str {
        self.branch(id).map_or("Original", |branch| &branch.name)
    }

    pub fn line_ids(&self) -> impl Iterator<Item = LineId> + '_ {
        std::iter::once(LineId::ORIGINAL).chain(self.branches().iter().map(|branch| branch.id))
    }

    /// The oldest line that has the position which line `id` has at the start of `turn`.
    pub fn owner_of_position(&self, id: LineId, turn: Turn) -> LineId {
        match self.branch(id) {
            Some(branch)
                if turn < branch.fork_turn
                    || turn == branch.fork_turn && !branch.has_edited_position =>
            {
                self.owner_of_position(branch.parent, turn)
            }
            Some(_) => id,
            None => LineId::ORIGINAL,
        }
    }

    /// An id that no line of this tree has.
    pub fn unused_id(&self) -> LineId {
        LineId(self.line_ids().map(|LineId(number)| number).max().unwrap_or(0) + 1)
    }

    /// Takes a line and its notes away. Its children stay, as branches of its parent.
    pub fn remove_branch(&mut self, id: LineId) {
        let Some(removed) = self.branch(id).cloned() else { return };
        let Annotations { branches, notes } = &mut self.annotations;
        branches.retain(|branch| branch.id != id);
        notes.retain(|note| note.line != id);
        for child in branches.iter_mut().filter(|branch| branch.parent == id) {
            child.parent = removed.parent;
            child.fork_turn = removed.fork_turn;
            child.has_edited_position |= removed.has_edited_position;
        }
    }

    pub fn note(&self, line: LineId, turn: Turn) -> Option<&Note> {
        self.annotations.notes.iter().find(|note| (note.line, note.turn) == (line, turn))
    }

    /// Puts a note in the place of any other on its turn. An empty one only takes that away.
    pub fn set_note(&mut self, note: Note) {
        let notes = &mut self.annotations.notes;
        notes.retain(|other| (other.line, other.turn) != (note.line, note.turn));
        if !note.text.trim().is_empty() {
            notes.insert(notes.partition_point(|other| other.turn <= note.turn), note);
        }
    }

    /// A sample opens on its point of interest, a saved branch on its fork, and anything else at
    /// the start.
    pub fn opening_cursor(&self) -> Cursor {
        let sample = self.source.sample();
        let (side, turn) = match self.original.fork() {
            Some(fork) => (fork.player, fork.turn),
            None => (self.original.home(), sample.map_or(Turn::FIRST, |sample| sample.turn)),
        };
        let pac = PacId::new(sample.map_or(0, |sample| sample.pac)).ok();
        let (line, turn) = self.opens_on.unwrap_or((LineId::ORIGINAL, turn));
        self.fitted(Cursor { line, side, turn, pac, probe: None, option: None })
    }

    /// The nearest cursor that is inside this tree.
    pub fn fitted(&self, cursor: Cursor) -> Cursor {
        let line = self.line(cursor.line);
        Cursor {
            line: self.branch(cursor.line).map_or(LineId::ORIGINAL, |branch| branch.id),
            side: line.side(cursor.side).study.side,
            turn: cursor.turn.min(line.end()),
            pac: cursor.pac,
            probe: None,
            option: None,
        }
    }
}
