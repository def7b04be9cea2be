//! Changes to the weights, the position and the pins, and undoing them.

use anyhow::{Context, Result};

use super::Control;
use crate::analysis::what_if::pins::{Pin, Pins};
use crate::analysis::what_if::position::PositionEdit;
use crate::app::action::StoredFile;
use crate::app::model::dialog::PinDraft;
use crate::app::model::edits::{Overrides, UndoStep};
use crate::app::model::settings::Tab;
use crate::bot::weights::{WeightSpec, Weights};
use crate::game::command::Command;
use crate::replay::preset::checked_value;

impl Control {
    pub(super) fn set_weight(&mut self, spec: &WeightSpec, value: f64) -> Result<()> {
        let (value, state) = (checked_value(spec, &value.into())?, &mut self.state);
        let is_edit = [state.unedited_weights(), state.played_weights()]
            .iter()
            .any(|weights| spec.value_in(weights) != value);
        state.overrides_mut().set(spec, is_edit.then_some(value));
        Ok(())
    }

    pub(super) fn set_weights(&mut self, weights: &Weights) {
        let is_edit = weights != self.state.unedited_weights() || weights != self.state.played_weights();
        *self.state.overrides_mut() = if is_edit { Overrides::of_all(weights) } else { Overrides::default() };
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

    /// Proposes what the user has just achieved: the command that their edit gives, or the end of a freeze.
    pub(super) fn pin_form(&self) -> Option<PinDraft> {
        let (state, pac) = (&self.state, self.state.selected_pac()?.id);
        let now = state.rerun()?.plan.orders()[pac];
        let original = &state
            .tree
            .line(state.tree.owner_of_position(state.cursor.line, state.cursor.turn))
            .side(state.cursor.side)
            .study;
        let before = original.pac_turn(state.cursor.turn, pac).and_then(|pac_turn| pac_turn.command);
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
        let pin = pin.context("that pac is not alive on this turn")?;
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
