//! Changes to the tree of lines: playing on, renaming, deleting, and notes.

use anyhow::Result;

use super::new_match::conditions;
use super::Control;
use crate::analysis::what_if::engine::recorded_command;
use crate::analysis::words::count;
use crate::app::action::{Action, Job, PlayedBranch};
use crate::app::model::dialog::{OpponentChoice, PlayOn};
use crate::app::model::document::annotations::{Branch, LineId, Note};
use crate::app::model::document::stored_line::StoredLine;
use crate::app::model::settings::Tab;
use crate::app::model::view::Cursor;
use crate::arena::branch::{play_branch, BranchPlan};
use crate::arena::match_runner::Conditions;
use crate::arena::players::seat::Occupant;
use crate::game::pac::PerPlayer;
use crate::replay::Replay;

/// A line's name spells out this many edited weights, and counts them if there are more.
const MOST_NAMED_WEIGHTS: usize = 2;

impl Control {
    pub(super) fn play_on_form(&self) -> PlayOn {
        let shown = self.state.shown();
        let rival = recorded_command(shown.open.replay(), shown.cursor.side.opponent());
        let opponent = match rival {
            Some(command) if self.has_accepted(command) => OpponentChoice::OwnProgram,
            _ => OpponentChoice::AsItWas,
        };
        // With nothing edited, the line worth seeing is that of the review's better move.
        let mut forced = shown.cursor.option;
        if forced.is_none() && !shown.what_if.has_something_to_test() {
            forced = shown.review.better_move;
        }
        PlayOn { opponent, other: "classic".to_owned(), forced, turn_ms: shown.preferences.turn_ms }
    }

    /// Whether the user has typed this command, or chosen to run it.
    fn has_accepted(&self, command: &str) -> bool {
        let field = &self.state.library.experiments.field.opponents;
        self.accepted_commands.iter().any(|accepted| accepted == command)
            || self.state.setup.bot.as_ref().is_some_and(|bot| bot.command == command)
            || field.iter().any(|opponent| opponent.command() == Some(command))
    }

    pub(super) fn play_on(&mut self, form: &PlayOn) -> Result<()> {
        let open = &self.state.open;
        let Cursor { line, side, turn, pac, .. } = open.cursor();
        let rival = &open.line().side(side.opponent()).study;
        let opponent = match form.opponent {
            OpponentChoice::AsItWas => Occupant::Recorded,
            OpponentChoice::OwnProgram => {
                Occupant::RecordedThen(rival.replay.names[rival.side].parse()?)
            }
            OpponentChoice::Other => Occupant::chosen(self.player_spec(&form.other)?, rival),
        };
        if let Occupant::RecordedThen(player) = &opponent {
            self.accepted_commands.extend(player.command().map(str::to_owned));
        }
        let what_if = self.state.what_if();
        let ours = if what_if.bot.is_some() || what_if.differs_from(&what_if.played) {
            Occupant::Live(self.player_spec("")?)
        } else {
            Occupant::Recorded
        };
        let plan = BranchPlan {
            turn,
            player: side,
            ours,
            forced: pac.zip(form.forced),
            opponent,
            edits: open.position_edits().to_vec(),
        };
        let parent_id = open.tree().owner_of_position(line, turn);
        let parent = open.tree().handle(parent_id);
        let ancestors = open.tree().annotations.ancestry(parent_id);
        let name = self.name_of(&plan, parent_id, form);
        let values = self.state.what_if().version.values;
        let conditions = conditions(form.turn_ms);
        self.dialog = None;
        self.jobs.enqueue(Job::PlayingOn, Some(open.document.id), move |progress| {
            let parent_line = parent.study()?;
            let studies = PerPlayer::from_fn(|player| &*parent_line.side(player).study);
            let conditions = Conditions { progress: progress.clone(), ..conditions };
            let replay = play_branch(studies, &plan, &conditions)?.rebuild()?;
            let name = name + &stand_ins(&replay);
            let stored = StoredLine::new(parent, &replay)?;
            let line = stored.study_from(replay);
            let branch = Branch::new(parent_id, name, values, stored);
            Ok(vec![Action::AddBranch(Box::new(PlayedBranch { branch, line, ancestors }))])
        });
        Ok(())
    }

    /// Names a line by how it differs from its parent.
    fn name_of(&self, plan: &BranchPlan, parent: LineId, form: &PlayOn) -> String {
        let what_if = self.state.what_if();
        let parent = self.state.open.tree().branch(parent);
        let mut changes =
            what_if.edits_since(parent.map_or(&what_if.unedited, |line| &line.values));
        if changes.len() > MOST_NAMED_WEIGHTS {
            changes = vec![format!("{} weights", changes.len())];
        }
        if what_if.is_rebuilt() {
            changes.push("new build".to_owned());
        }
        if what_if.is_second_opinion && plan.ours != Occupant::Recorded {
            changes.push("pacscope's engine".to_owned());
        }
        if !plan.edits.is_empty() {
            changes.push("edited position".to_owned());
        }
        if let Some((pac, forced)) = plan.forced {
            changes.push(format!("pac {pac} {forced}"));
        }
        if form.opponent == OpponentChoice::Other {
            changes.push(format!("against {}", form.other));
        }
        if changes.is_empty() {
            return "no change".to_owned();
        }
        changes.join(", ")
    }

    pub(super) fn add_branch(&mut self, PlayedBranch { branch, line, ancestors }: PlayedBranch) {
        let open = &mut self.state.open;
        let id = open.document.tree.annotations.add_played_branch(branch, &ancestors);
        open.view.show_line(id, line);
    }

    pub(super) fn rename_line(&mut self, id: LineId, name: &str) {
        self.dialog = None;
        if name.trim().is_empty() {
            return;
        }
        let branches = &mut self.state.open.document.tree.annotations.branches;
        if let Some(branch) = branches.iter_mut().find(|branch| branch.id == id) {
            name.trim().clone_into(&mut branch.name);
        }
    }

    pub(super) fn delete_line(&mut self, id: LineId) {
        let open = &mut self.state.open;
        let Some(parent) = open.tree().branch(id).map(|branch| branch.parent) else { return };
        let was_shown = open.cursor().line == id;
        let lost_notes = open.document.tree.annotations.remove_branch(id);
        open.view.follow(&open.document.tree);
        if was_shown {
            self.show_line(parent, None);
        }
        if lost_notes > 0 {
            let notes = count(lost_notes, "note");
            self.tell(format!(
                "Deleted the line, and {notes} on its own turns. Undo brings all back"
            ));
        }
    }

    pub(super) fn note_form(&self) -> Note {
        let open = &self.state.open;
        let line = open.cursor().line;
        let turn = open.cursor().turn.min(open.replay().last_turn());
        let existing = open.tree().annotations.note(line, turn).cloned();
        existing.unwrap_or(Note { line, turn, text: String::new() })
    }

    pub(super) fn set_note(&mut self, note: Note) {
        self.state.open.document.tree.annotations.set_note(note);
        self.state.preferences.tab = Some(Tab::Notes);
        self.dialog = None;
    }
}

/// The end of a line's name, if it is not the real players who played it.
fn stand_ins(replay: &Replay) -> String {
    let Some(fork) = replay.truth.as_ref().and_then(|truth| truth.record.fork.as_ref()) else {
        return String::new();
    };
    let mut words = String::new();
    if replay.drawn_start().is_some() {
        words += "; one possible game";
    }
    for (side, whom) in [(fork.player, "this side"), (fork.player.opponent(), "the rival")] {
        if let Some(takeover) = fork.takeovers[side].as_ref().filter(|made| made.is_stand_in()) {
            words += &format!("; {} as {whom} from turn {}", takeover.name, takeover.turn);
        }
    }
    words
}
