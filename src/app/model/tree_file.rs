//! Turns the open match, with its lines, notes and edits, into a file and back.

use anyhow::Result;

use super::edits::{EditedPosition, Edits};
use super::line::Line;
use super::match_tree::{Annotations, Branch, LineId, MatchTree, Note};
use super::shared::Shared;
use super::source::Source;
use super::State;
use crate::analysis::what_if::engine::Values;
use crate::replay::position_edit::TurnEdits;
use crate::replay::tree_file as stored;
use crate::support::progress::Progress;

/// All that Save writes. It is cheap to gather, so that the slow part can be left to a task.
#[derive(Clone, PartialEq)]
pub struct Saveable {
    original: Shared<Line>,
    annotations: Annotations,
    weights: Values,
    position: Option<EditedPosition>,
}

impl Saveable {
    /// The match with its lines and notes.
    pub fn without_edits(state: &State) -> Self {
        let (original, annotations) = (state.tree.original.clone(), state.tree.annotations.clone());
        Self { original, annotations, weights: Values::default(), position: None }
    }

    pub fn with_edits(state: &State) -> Self {
        let has_bot = state.bot.as_ref().is_some_and(|bot| bot.side.is_some());
        let weights = if has_bot { &state.edits.bot_weights } else { &state.edits.weights };
        Self {
            weights: weights.clone(),
            position: state.edits.position.clone(),
            ..Self::without_edits(state)
        }
    }

    /// With nothing added, it is the plain match or log.
    pub fn to_file_text(&self) -> Result<String> {
        let Annotations { branches, notes } = &self.annotations;
        let number = |id: LineId| {
            branches.iter().position(|branch| branch.id == id).map_or(0, |index| index + 1)
        };
        let mut file = stored::TreeFile::new(&self.original.replay)?;
        for branch in branches {
            if let Some(truth) = &branch.line.replay.truth {
                file.add_line(
                    branch.name.clone(),
                    number(branch.parent),
                    &truth.record,
                    branch.values.0.clone(),
                )?;
            }
        }
        file.notes = notes
            .iter()
            .map(|note| stored::Note {
                line: number(note.line),
                turn: note.turn,
                text: note.text.clone(),
            })
            .collect();
        file.weight_edits.clone_from(&self.weights.0);
        file.position_edits.extend(self.position.as_ref().map(|position| stored::PositionEdits {
            line: number(position.line),
            edits: TurnEdits::new(
                &self.original.replay.maze,
                position.turn,
                position.side,
                &position.edits,
            ),
        }));
        file.to_file_text()
    }
}

/// Searches every line again, which is slow. It opens on the line with the number `shown`.
pub fn read_tree(
    file: &stored::TreeFile,
    source: Source,
    shown: usize,
    progress: &Progress,
) -> Result<MatchTree> {
    let mut tree = MatchTree::new(source, Line::from_home_side(file.replay(0)?));
    let home = tree.original.home();
    for (number, stored) in (1..).zip(file.lines()) {
        progress.check()?;
        progress.set(number, file.lines().len() + 1);
        let (line, parent) = (Line::new(file.replay(number)?, home), LineId(stored.parent));
        let branch = Branch::new(
            tree.line(parent),
            parent,
            stored.name.clone(),
            Values(stored.weights.clone()),
            line,
        );
        tree.annotations.branches.push(Branch { id: LineId(number), ..branch });
    }
    for note in &file.notes {
        tree.set_note(Note { line: LineId(note.line), turn: note.turn, text: note.text.clone() });
    }

    let mut edits = Edits::default();
    let is_linked = tree.original.side(home).study.is_ours();
    let weights = if is_linked { &mut edits.weights } else { &mut edits.bot_weights };
    weights.0.clone_from(&file.weight_edits);
    if let Some(stored::PositionEdits { line, edits: stored }) = file.position_edits.first() {
        let position = stored.in_maze(&tree.original.replay.maze)?;
        edits.position = Some(EditedPosition {
            line: LineId(*line),
            side: stored.player,
            turn: stored.turn,
            edits: position,
        });
    }
    let on_fork = tree.branch(LineId(shown)).map(|branch| (branch.id, branch.fork_turn));
    tree.opens_on =
        on_fork.or(edits.position.as_ref().map(|position| (position.line, position.turn)));
    tree.saved_edits = Some(edits);
    Ok(tree)
}
