//! Changes to the tree of lines: playing on, renaming, deleting, and notes.

use anyhow::Result;

use super::new_match::conditions;
use super::Control;
use crate::app::action::{Action, Job};
use crate::app::model::dialog::{OpponentChoice, PlayOn};
use crate::app::model::line::Line;
use crate::app::model::match_tree::{Branch, Cursor, LineId, Note};
use crate::app::model::settings::Tab;
use crate::arena::branch::{play_branch, BranchPlan, Opponent};
use crate::arena::match_runner::Conditions;
use crate::game::pac::{PerPlayer, Player};

/// A line's name spells out this many edited weights, and counts them if there are more.
const MOST_NAMED_WEIGHTS: usize = 2;

impl Control {
    pub(super) fn play_on_form(&self) -> PlayOn {
        let is_ours = self.state.line().side(self.state.cursor.side.opponent()).study.is_ours();
        let opponent =
            if is_ours { OpponentChoice::AsLogged } else { OpponentChoice::RecordedCommands };
        // With nothing edited, the line worth seeing is that of the review's better move.
        let better = self.state.better_move().filter(|_| !self.state.has_something_to_test());
        PlayOn {
            opponent,
            other: "classic".to_owned(),
            forced: self.state.cursor.option.or(better),
            turn_ms: self.state.preferences.turn_ms,
        }
    }

    pub(super) fn play_on(&mut self, form: &PlayOn) -> Result<()> {
        let (state, Cursor { line, side, turn, pac, .. }) = (&self.state, self.state.cursor);
        let opponent = match form.opponent {
            OpponentChoice::RecordedCommands => Opponent::Recorded,
            OpponentChoice::Other => Opponent::Live(self.player_spec(&form.other)?),
            OpponentChoice::AsLogged => {
                Opponent::as_it_was(&state.line().side(side.opponent()).study, turn)
            }
        };
        let (ours, edits) = (self.player_spec("")?, state.position_edits().to_vec());
        let plan =
            BranchPlan { turn, player: side, ours, forced: pac.zip(form.forced), opponent, edits };
        let parent = state.tree.owner_of_position(line, turn);
        let (name, values) = (self.name_of(&plan, parent, form), state.values());
        let (parent_line, conditions) = (state.tree.line(parent).clone(), conditions(form.turn_ms));
        self.dialog = None;
        self.jobs.enqueue(Job::PlayingOn, Some(self.state.match_id), move |progress| {
            let studies = PerPlayer::from_fn(|player: Player| &*parent_line.side(player).study);
            let record = play_branch(
                studies,
                &plan,
                &Conditions { progress: progress.clone(), ..conditions },
            )?;
            let line = Line::new(record.rebuild()?, parent_line.home());
            Ok(vec![Action::AddBranch(Branch::new(&parent_line, parent, name, values, line))])
        });
        Ok(())
    }

    /// Names a line by how it differs from its parent.
    fn name_of(&self, plan: &BranchPlan, parent: LineId, form: &PlayOn) -> String {
        let state = &self.state;
        let mut changes = state.edits_since(
            &state
                .tree
                .branch(parent)
                .map_or_else(|| state.unedited_values(), |branch| branch.values.clone()),
        );
        if changes.len() > MOST_NAMED_WEIGHTS {
            changes = vec![format!("{} weights", changes.len())];
        }
        let is_rebuilt = state
            .shown_bot()
            .and_then(|bot| bot.baseline.as_ref())
            .is_some_and(|baseline| baseline.engine != *state.engine());
        changes.extend(is_rebuilt.then(|| "new build".to_owned()));
        changes.extend(state.is_second_opinion().then(|| "pacscope's engine".to_owned()));
        changes.extend((!plan.edits.is_empty()).then(|| "edited position".to_owned()));
        changes.extend(plan.forced.map(|(pac, forced)| format!("pac {pac} {forced}")));
        changes.extend(
            (form.opponent == OpponentChoice::Other).then(|| format!("against {}", form.other)),
        );
        if changes.is_empty() {
            "no change".to_owned()
        } else {
            changes.join(", ")
        }
    }

    pub(super) fn add_branch(&mut self, mut branch: Branch) {
        let tree = &mut self.state.tree;
        branch.id = tree.unused_id();
        if tree.line_ids().all(|id| id != branch.parent) {
            // Its parent was deleted while it was being played.
            branch.parent = LineId::ORIGINAL;
            branch.fork_turn = branch.line.first_difference(&tree.original);
        }
        let id = branch.id;
        tree.annotations.branches.push(branch);
        self.show_line(id);
    }

    pub(super) fn rename_line(&mut self, id: LineId, name: &str) {
        let branches = &mut self.state.tree.annotations.branches;
        if let Some(branch) =
            branches.iter_mut().find(|branch| branch.id == id && !name.trim().is_empty())
        {
            name.trim().clone_into(&mut branch.name);
        }
        self.dialog = None;
    }

    pub(super) fn delete_line(&mut self, id: LineId) {
        let Some(parent) = self.state.tree.branch(id).map(|branch| branch.parent) else { return };
        if self.state.cursor.line == id {
            self.show_line(parent);
        }
        self.state.compared_line.take_if(|compared| *compared == id);
        self.state.edits.position.take_if(|position| position.line == id);
        self.state.tree.remove_branch(id);
    }

    pub(super) fn note_form(&self) -> Note {
        let (line, turn) =
            (self.state.cursor.line, self.state.cursor.turn.min(self.state.replay().last_turn()));
        self.state.tree.note(line, turn).cloned().unwrap_or(Note {
            line,
            turn,
            text: String::new(),
        })
    }

    pub(super) fn set_note(&mut self, note: Note) {
        self.state.tree.set_note(note);
        self.state.preferences.tab = Some(Tab::Notes);
        self.dialog = None;
    }
}
