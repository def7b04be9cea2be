//! Turns a match with its lines, notes and edits into a file, and back.

use anyhow::Result;

use super::annotations::{Branch, EditedPosition, LineId, Note, TurnPlace};
use super::line::Line;
use super::stored_line::StoredLine;
use super::tree::MatchTree;
use crate::analysis::what_if::engine::Values;
use crate::replay::position_edit::TurnEdits;
use crate::replay::tree_file::{self as stored, TreeFile};
use crate::support::progress::Progress;

/// `weights` are the user's edits. With nothing added, the text is that of the plain match or log.
pub fn to_file_text(tree: &MatchTree, weights: &Values) -> Result<String> {
    let annotations = &tree.annotations;
    let mut file = TreeFile::new(&tree.original.replay)?;
    for Branch { parent, name, values, line, .. } in &annotations.branches {
        let parent = annotations.number_of(*parent);
        file.add_line(name.clone(), parent, &line.record(), values.0.clone())?;
    }
    for Note { line, turn, text } in &annotations.notes {
        let line = annotations.number_of(*line);
        file.notes.push(stored::Note { line, turn: *turn, text: text.clone() });
    }
    if let Some(EditedPosition { place, edits }) = &annotations.position {
        file.position_edits.push(stored::PositionEdits {
            line: annotations.number_of(place.line),
            edits: TurnEdits::new(&tree.original.replay.maze, place.turn, place.side, edits),
        });
    }
    file.weight_edits.clone_from(&weights.0);
    file.to_file_text()
}

/// Each line's id is its number in the file.
pub fn read_tree(file: &TreeFile, progress: &Progress) -> Result<MatchTree> {
    let mut tree = MatchTree::new(Line::from_home_side(file.replay(0)?));
    for (number, stored) in (1..).zip(file.lines()) {
        progress.check()?;
        progress.set(number, file.lines().len() + 1);
        let parent = LineId(stored.parent);
        let line = StoredLine::new(tree.handle(parent), &file.replay(number)?)?;
        let values = Values(stored.weights.clone());
        tree.annotations.add_branch(Branch::new(parent, stored.name.clone(), values, line));
    }
    for stored::Note { line, turn, text } in &file.notes {
        tree.annotations.add_note(Note { line: LineId(*line), turn: *turn, text: text.clone() });
    }
    if let Some(stored::PositionEdits { line, edits }) = file.position_edits.first() {
        tree.annotations.position = Some(EditedPosition {
            place: TurnPlace { line: LineId(*line), side: edits.player, turn: edits.turn },
            edits: edits.in_maze(&tree.original.replay.maze)?,
        });
    }
    Ok(tree)
}
