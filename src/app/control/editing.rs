//! Changes to the weights, the position and the pins.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::Control;
use crate::analysis::what_if::pins::{Pin, Pins, PINS_FILE};
use crate::analysis::what_if::position::PositionEdit;
use crate::app::model::dialog::PinDraft;
use crate::app::model::edits::Overrides;
use crate::app::model::settings::Tab;
use crate::bot::weights::{WeightSpec, Weights};
use crate::game::command::Command;
use crate::replay::json::JsonFile;
use crate::replay::preset::checked_value;
use crate::support::save::{save, Existing};

impl Control {
    pub(super) fn set_weight(&mut self, spec: &WeightSpec, value: f64) -> Result<()> {
        let value = checked_value(spec, &value.into())?;
        let is_edit = value != spec.value_in(self.state.unedited_weights());
        self.state.edits.weights.set(spec, is_edit.then_some(value));
        Ok(())
    }

    pub(super) fn set_weights(&mut self, weights: &Weights) {
        let is_edit = weights != self.state.unedited_weights();
        self.state.edits.weights = if is_edit { Overrides::of_all(weights) } else { Overrides::default() };
    }

    pub(super) fn edit_position(&mut self, edit: PositionEdit) {
        let (study, turn) = (self.state.side().study.clone(), self.state.cursor.turn);
        self.state.playback = None;
        self.state.edits.edit_position(study, turn, edit);
    }

    /// Nothing is remembered while a button is held, so a whole drag is one step.
    pub(super) fn remember_for_undo(&mut self) {
        if !self.ctx.input(|input| input.pointer.any_down()) {
            // Feeding a new state is what forgets the redo steps.
            self.state.undoer.feed_state(0.0, &self.state.edits);
            self.state.undoer.add_undo(&self.state.edits);
        }
    }

    /// Offers to keep the engine's command, or to forbid a freeze.
    pub(super) fn pin_form(&self) -> Option<PinDraft> {
        let pac = self.state.selected_pac()?.id;
        let command = self.state.rerun()?.plan.orders()[pac];
        Some(PinDraft { pac, is_required: command != Command::Wait, command, note: String::new() })
    }

    pub(super) fn add_pin(&mut self, draft: PinDraft) -> Result<()> {
        let state = &self.state;
        let pin = Pin::new(
            state.study(),
            state.document().name(),
            state.cursor.turn,
            draft.pac,
            draft.demand(),
            draft.note,
        );
        let pin = pin.context("that pac is not alive on this turn")?;
        self.dialog = None;
        self.state.preferences.tab = Some(Tab::Pins);
        self.change_pins(|pins| pins.push(pin))
    }

    pub(super) fn remove_pin(&mut self, index: usize) -> Result<()> {
        let unwanted = self.state.pins.pins.get(index).cloned();
        self.change_pins(|pins| pins.retain(|pin| Some(pin) != unwanted.as_ref()))
    }

    pub(super) fn load_pins(&mut self) -> Result<()> {
        if let Some(path) = self.home.as_ref().map(|home| home.join(PINS_FILE)).filter(|path| path.exists()) {
            self.state.pins = Pins::read(&path)?;
        }
        Ok(())
    }

    /// The file is read first, so that neither a damaged one nor another window's pins are written over.
    fn change_pins(&mut self, change: impl FnOnce(&mut Vec<Pin>)) -> Result<()> {
        self.load_pins()?;
        change(&mut self.state.pins.pins);
        save(&self.home_file(PINS_FILE)?, self.state.pins.to_pretty_json()?, Existing::Replace)
    }

    pub(super) fn home(&self) -> Result<&Path> {
        self.home.as_deref().context("there is no home folder; name a folder in PACSCOPE_CONFIG")
    }

    /// A path in the configuration folder, which is made if need be.
    pub(super) fn home_file(&self, name: &str) -> Result<PathBuf> {
        let home = self.home()?;
        std::fs::create_dir_all(home).with_context(|| format!("cannot create {}", home.display()))?;
        Ok(home.join(name))
    }
}
