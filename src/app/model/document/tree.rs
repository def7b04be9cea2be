//! The open match as a tree of lines. The original is the trunk, and each Play on adds a branch.

use super::annotations::{Annotations, Branch, LineId};
use super::line::{Line, Outline};
use super::stored_line::LineHandle;
use crate::app::model::shared::Shared;
use crate::game::turn::Turn;

/// It is cheap to copy.
#[derive(Clone)]
pub struct MatchTree {
    pub original: Shared<Line>,
    pub original_name: &'static str,
    pub annotations: Annotations,
}

impl MatchTree {
    pub fn new(original: Line) -> Self {
        Self {
            original: Shared::new(original),
            original_name: "Original",
            annotations: Annotations::default(),
        }
    }

    pub fn branches(&self) -> &[Branch] {
        &self.annotations.branches
    }

    pub fn branch(&self, id: LineId) -> Option<&Branch> {
        self.annotations.branch(id)
    }

    /// That line, or the original if it is gone.
    pub fn handle(&self, id: LineId) -> LineHandle {
        match self.branch(id) {
            Some(branch) => LineHandle::Stored(branch.line.clone()),
            None => LineHandle::Original(self.original.clone()),
        }
    }

    pub fn outline(&self, id: LineId) -> &Outline {
        self.branch(id).map_or(&self.original.outline, |branch| &branch.line.outline)
    }

    pub fn line_name(&self, id: LineId) -> &str {
        self.branch(id).map_or(self.original_name, |branch| &branch.name)
    }

    /// The original comes first, so a line's place is its number in a file.
    pub fn line_ids(&self) -> impl Iterator<Item = LineId> + '_ {
        std::iter::once(LineId::ORIGINAL).chain(self.branches().iter().map(|branch| branch.id))
    }

    /// The oldest line that has the position which line `id` has at the start of `turn`.
    pub fn owner_of_position(&self, mut id: LineId, turn: Turn) -> LineId {
        while let Some(branch) = self.branch(id) {
            if !branch.shares_position(turn) {
                return id;
            }
            id = branch.parent;
        }
        LineId::ORIGINAL
    }
}
