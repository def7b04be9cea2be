//! Changes to the weights, the position and the pins, and undoing them.

use anyhow::{ensure, Context, Result};

use super::Control;
use crate::analysis::what_if::engine::Values;
use crate::analysis::what_if::pins::{Pin, Pins};
use crate::analysis::what_if::position::PositionEdit;
use crate::app::action::StoredFile;
use crate::app::model::derived::FixRequest;
use crate::app::model::dialog::PinDraft;
use crate::app::model::edits::UndoStep;
use crate::app::model::settings::Tab;
use crate::bot::forced_move::Move;
use crate::game::command::Command;

impl Control {
    pub(super) fn set_weight(&mut self, name: &str, text: &str) -> Result<()> {
        let state = &mut self.state;
        let weight = state.engine().table().find(name)?.clone();
        let value = weight.parse(&with_decimal_point(text, weight.max)?)?;
        let is_edit = [state.unedited_values(), state.played_values()]
            .iter()
            .any(|values| weight.value_in(values) != value);
        state.overrides_mut().0.remove(name);
        if is_edit {
            state.overrides_mut().set(&weight, value);
        }
        Ok(())
    }

    /// Sets every weight. Only those that are edits are kept, so that they can be laid over another
    /// match.
    pub(super) fn set_weights(&mut self, values: Values) {
        let (table, bases) = (
            self.state.engine().table(),
            [self.state.unedited_values(), self.state.played_values()],
        );
        let edits = bases.iter().flat_map(|base| table.differences(base, &values));
        *self.state.overrides_mut() =
            Values(edits.map(|(weight, _, value)| (weight.name.clone(), value)).collect());
    }

    pub(super) fn find_fixes(&mut self, wanted: Option<Move>) {
        let state = &mut self.state;
        let pins = state.pins.pins.iter().filter(|pin| state.checks_pin(pin)).cloned().collect();
        state.fix_request = wanted.zip(state.decision()).map(|(wanted, decision)| FixRequest {
            decision,
            setup: state.setup(),
            wanted,
            pins,
        });
        state.cursor.option = wanted.or(state.cursor.option);
    }

    pub(super) fn edit_position(&mut self, edit: PositionEdit) {
        self.state.playback = None;
        self.state.edits.edit_position(self.state.cursor, edit);
    }

    /// Nothing is remembered while a button is held, so a whole drag is one step.
    pub(super) fn remember_for_undo(&mut self) {
        if !self.ctx.input(|input| input.pointer.any_down()) {
            let step = self.state.undo_step();
            // Feeding a new state is what forgets the redo steps.
            self.state.undoer.feed_state(0.0, &step);
            self.state.undoer.add_undo(&step);
        }
    }

    pub(super) fn undo(&mut self) {
        let now = self.state.undo_step();
        let step = self.state.undoer.undo(&now).cloned();
        self.restore(step.unwrap_or(now));
    }

    pub(super) fn redo(&mut self) {
        let now = self.state.undo_step();
        let step = self.state.undoer.redo(&now).cloned();
        self.restore(step.unwrap_or(now));
    }

    fn restore(&mut self, UndoStep { edits, annotations }: UndoStep) {
        let state = &mut self.state;
        (state.edits, state.tree.annotations) = (edits, annotations);
        state.cursor = state.tree.fitted(state.cursor);
        state.compared_line.take_if(|compared| state.tree.line_ids().all(|id| id != *compared));
    }

    /// Proposes what the user has just achieved: the command that their edit gives, or the end of a
    /// freeze.
    pub(super) fn pin_form(&self) -> Option<PinDraft> {
        let (state, pac) = (&self.state, self.state.selected_pac()?.id);
        let played =
            state.study().pac_turn(state.cursor.turn, pac).and_then(|pac_turn| pac_turn.command);
        let now = match state.bot_turn().and_then(|answered| answered.orders) {
            Some(orders) => orders[pac],
            None => {
                state.what_if().map(|rerun| rerun.plan.orders()[pac]).or(played).unwrap_or_default()
            }
        };
        let original = &state
            .tree
            .line(state.tree.owner_of_position(state.cursor.line, state.cursor.turn))
            .side(state.cursor.side)
            .study;
        let before =
            original.pac_turn(state.cursor.turn, pac).and_then(|pac_turn| pac_turn.command);
        let (is_required, command) = match before {
            Some(Command::Wait) => (false, Command::Wait),
            _ => (true, now),
        };
        Some(PinDraft { pac, is_required, command, note: String::new() })
    }

    pub(super) fn add_pin(&mut self, draft: PinDraft) -> Result<()> {
        let state = &self.state;
        let pin = Pin::new(
            state.study(),
            state.tree.source.name(),
            state.cursor.turn,
            draft.pac,
            draft.demand(),
            draft.note,
        );
        let mut pin = pin.context("that pac is not alive on this turn")?;
        pin.is_foreign |= state.shown_bot().is_some();
        self.dialog = None;
        self.state.preferences.tab = Some(Tab::Pins);
        self.change_stored(StoredFile::Pins, |pins: &mut Pins| {
            pins.pins.push(pin);
            Ok(())
        });
        Ok(())
    }

    pub(super) fn remove_pin(&mut self, index: usize) {
        let unwanted = self.state.pins.pins.get(index).cloned();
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
