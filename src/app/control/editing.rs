//! Changes to the weights, the position and the pins, and undoing them.

use anyhow::{ensure, Context, Result};

use super::Control;
use crate::analysis::what_if::engine::Values;
use crate::analysis::what_if::pins::{Pin, Pins};
use crate::analysis::what_if::position::PositionEdit;
use crate::app::action::StoredFile;
use crate::app::model::dialog::PinDraft;
use crate::app::model::document::UndoStep;
use crate::app::model::queries::FindFixes;
use crate::app::model::settings::Tab;
use crate::bot::forced_move::Move;
use crate::game::command::Command;

impl Control {
    pub(super) fn set_weight(&mut self, name: &str, text: &str) -> Result<()> {
        let what_if = self.state.what_if();
        let weight = what_if.engine().table().find(name)?.clone();
        let value = weight.parse(&with_decimal_point(text, weight.max)?)?;
        let is_edit = weight.value_in(&what_if.unedited) != value
            || weight.value_in(&what_if.played) != value;
        let edits = self.weight_edits();
        if is_edit {
            edits.set(&weight, value);
        } else {
            edits.0.remove(name);
        }
        Ok(())
    }

    /// Sets every weight. Only those that are edits are kept, so that they can be laid over another
    /// match.
    pub(super) fn set_weights(&mut self, values: &Values) {
        let what_if = self.state.what_if();
        let mut edits = Values::default();
        for base in [&what_if.unedited, &what_if.played] {
            for (weight, _, value) in what_if.engine().table().differences(base, values) {
                edits.set(weight, value);
            }
        }
        *self.weight_edits() = edits;
    }

    pub(super) fn reset_weights(&mut self) {
        *self.weight_edits() = Values::default();
    }

    /// Those of the engine in use on the side shown.
    fn weight_edits(&mut self) -> &mut Values {
        let seat = self.state.what_if().seat;
        self.state.setup.weights.of_mut(seat)
    }

    pub(super) fn find_fixes(&mut self, wanted: Option<Move>) {
        let shown = self.state.shown();
        let pins = shown.setup.pins.pins.iter().filter(|pin| shown.what_if.checks_pin(pin));
        let request = wanted.zip(shown.decision()).map(|(wanted, decision)| FindFixes {
            decision,
            version: shown.what_if.version.clone(),
            wanted,
            pins: pins.cloned().collect(),
        });
        let view = &mut self.state.open.view;
        view.fix_request = request;
        if wanted.is_some() {
            view.pick(wanted);
        }
    }

    pub(super) fn edit_position(&mut self, edit: PositionEdit) {
        let open = &mut self.state.open;
        let place = open.place();
        open.view.playback = None;
        open.document.tree.annotations.edit_position(place, edit);
    }

    /// Nothing is remembered while a button is held, so a whole drag is one step.
    pub(super) fn remember_for_undo(&mut self) {
        if self.is_dragging() {
            return;
        }
        let document = &mut self.state.open.document;
        let step = document.undo_step(&self.state.setup.weights);
        // Feeding a new state is what forgets the redo steps.
        document.undoer.feed_state(0.0, &step);
        document.undoer.add_undo(&step);
    }

    pub(super) fn undo(&mut self) {
        let document = &mut self.state.open.document;
        let now = document.undo_step(&self.state.setup.weights);
        if let Some(step) = document.undoer.undo(&now).cloned() {
            self.restore(step);
        }
    }

    pub(super) fn redo(&mut self) {
        let document = &mut self.state.open.document;
        let now = document.undo_step(&self.state.setup.weights);
        if let Some(step) = document.undoer.redo(&now).cloned() {
            self.restore(step);
        }
    }

    fn restore(&mut self, UndoStep { weights, annotations }: UndoStep) {
        let open = &mut self.state.open;
        self.state.setup.weights = weights;
        open.document.tree.annotations = annotations;
        open.view.follow(&open.document.tree);
    }

    /// Proposes what the user has just achieved: the command that their edit gives, or the end of a
    /// freeze.
    pub(super) fn pin_form(&self) -> Option<PinDraft> {
        let shown = self.state.shown();
        let pac = shown.selected_pac()?.id;
        let tree = shown.open.tree();
        let cursor = shown.cursor;
        let before =
            match tree.handle(tree.owner_of_position(cursor.line, cursor.turn)).if_studied() {
                Some(line) => line.side(cursor.side).study.pac_turn(cursor.turn, pac)?.command,
                None => shown.open.played_command(),
            };
        if before == Some(Command::Wait) {
            let command = Command::Wait;
            return Some(PinDraft { pac, is_required: false, command, note: String::new() });
        }
        let edited = shown.turn_explanation().and_then(|turn| turn.what_if.as_ref());
        let orders = match shown.bot_turn() {
            Some(answered) => answered.orders,
            None => edited.map(|rerun| rerun.plan.orders()),
        };
        let command = orders.map(|orders| orders[pac]).or(shown.open.played_command());
        let command = command.unwrap_or_default();
        Some(PinDraft { pac, is_required: true, command, note: String::new() })
    }

    pub(super) fn add_pin(&mut self, draft: PinDraft) -> Result<()> {
        let open = &self.state.open;
        let source = open.document.source.name();
        let turn = open.cursor().turn;
        let pin = Pin::new(open.study(), source, turn, draft.pac, draft.demand(), draft.note);
        let mut pin = pin.context("that pac is not alive on this turn")?;
        pin.is_foreign |= self.state.what_if().bot.is_some();
        self.dialog = None;
        self.state.preferences.tab = Some(Tab::Pins);
        self.change_stored(StoredFile::Pins, |pins: &mut Pins| {
            pins.pins.push(pin);
            Ok(())
        });
        Ok(())
    }

    pub(super) fn remove_pin(&mut self, index: usize) {
        let unwanted = self.state.setup.pins.pins.get(index).cloned();
        self.change_stored(StoredFile::Pins, move |pins: &mut Pins| {
            pins.pins.retain(|pin| Some(pin) != unwanted.as_ref());
            Ok(())
        });
    }
}

/// Takes a decimal comma for a point, unless it could as well separate thousands of a weight that
/// has them.
fn with_decimal_point(text: &str, largest_value: f64) -> Result<String> {
    let has_three_digits = text.trim().split_once(',').is_some_and(|(_, digits)| digits.len() == 3);
    ensure!(
        !has_three_digits || largest_value < 1000.0,
        "the comma in `{text}` could mean two things; leave it out, or write a point"
    );
    Ok(text.replace(',', ".").replace('−', "-"))
}
