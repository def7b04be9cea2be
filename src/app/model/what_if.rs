//! The engine and the weights that the user is working with, and what they come to.

use anyhow::Result;

use super::bot::AttachedBot;
use super::derived::{Decision, Setup};
use super::State;
use crate::analysis::explain::explanation::Question;
use crate::analysis::what_if::changes::{command_count, Change};
use crate::analysis::what_if::engine::{Engine, Values, Weight};
use crate::analysis::what_if::flips::Flip;
use crate::analysis::what_if::pins::Pin;
use crate::analysis::what_if::position::PositionEdit;
use crate::analysis::what_if::rerun::SideRerun;
use crate::analysis::words::number;
use crate::game::command::Command;

impl State {
    /// The user's bot, if it is attached to the side shown.
    pub fn shown_bot(&self) -> Option<&AttachedBot> {
        self.bot.as_ref().filter(|bot| bot.side == Some(self.cursor.side))
    }

    pub fn engine(&self) -> &Engine {
        self.shown_bot().map_or(&Engine::Linked, |bot| &bot.engine)
    }

    /// Whether what-ifs are about the linked engine, though another bot played this side.
    pub fn is_second_opinion(&self) -> bool {
        self.shown_bot().is_none() && !self.study().is_ours()
    }

    /// The weights that the user has set for the engine of the side shown.
    pub fn overrides(&self) -> &Values {
        match (self.shown_bot(), self.is_home_side()) {
            (Some(_), _) => &self.edits.bot_weights,
            (None, true) => &self.edits.weights,
            (None, false) => &self.edits.opponent_weights,
        }
    }

    pub fn overrides_mut(&mut self) -> &mut Values {
        match (self.shown_bot().is_some(), self.is_home_side()) {
            (true, _) => &mut self.edits.bot_weights,
            (false, true) => &mut self.edits.weights,
            (false, false) => &mut self.edits.opponent_weights,
        }
    }

    /// The values that the original was played with, which a test compares with.
    pub fn unedited_values(&self) -> Values {
        let recorded = || {
            Values::from(
                self.tree.original.side(self.cursor.side).study.weights_at(self.cursor.turn),
            )
        };
        self.shown_bot().map_or_else(recorded, |bot| bot.values.clone())
    }

    /// The values that the shown turn was played with.
    pub fn played_values(&self) -> Values {
        let Some(bot) = self.shown_bot() else {
            return Values::from(self.study().weights_at(self.cursor.turn));
        };
        let owner = self
            .tree
            .branch(self.tree.owner_of_position(self.cursor.line, self.cursor.turn.next()));
        owner.map_or_else(|| bot.values.clone(), |branch| branch.values.clone())
    }

    /// The values on the sliders.
    pub fn values(&self) -> Values {
        self.played_values().overlaid(self.overrides())
    }

    /// Each weight on the sliders that is not as in `base`, such as `turf 0.5`.
    pub fn edits_since(&self, base: &Values) -> Vec<String> {
        let differences = self.engine().table().differences(base, &self.values());
        differences
            .into_iter()
            .map(|(weight, _, to)| format!("{} {}", weight.name, number(to)))
            .collect()
    }

    pub fn has_edited_weights(&self) -> bool {
        !self.engine().table().differences(&self.unedited_values(), &self.values()).is_empty()
    }

    /// Whether a test would have two different versions to compare.
    pub fn has_something_to_test(&self) -> bool {
        match self.shown_bot().and_then(|bot| bot.baseline.as_ref()) {
            Some(baseline) => {
                baseline.engine != *self.engine() || !self.edits_since(&baseline.values).is_empty()
            }
            None => self.has_edited_weights(),
        }
    }

    /// The edits to the position of the shown turn.
    pub fn position_edits(&self) -> &[PositionEdit] {
        self.edits.position_at(self.cursor)
    }

    /// What the linked engine is asked about the shown turn.
    pub fn question(&self) -> Question {
        let may_differ = self.shown_bot().is_none() && !self.overrides().0.is_empty();
        let weights = may_differ.then(|| self.values().to_weights());
        Question {
            turn: self.cursor.turn,
            weights: weights.filter(|weights| weights != self.study().weights_at(self.cursor.turn)),
            position: self.position_edits().to_vec(),
            through: self.cursor.probe,
        }
    }

    pub fn setup(&self) -> Setup {
        Setup { engine: self.engine().clone(), values: self.values() }
    }

    /// The selected pac's decision on the shown turn, if it is alive then.
    pub fn decision(&self) -> Option<Decision> {
        Some(Decision {
            study: self.side().study.clone(),
            turn: self.cursor.turn,
            pac: self.selected_pac()?.id,
            position: self.position_edits().to_vec(),
        })
    }

    /// The attached bot's run over the side shown: the one under way, or else the last that worked.
    pub fn bot_rerun(&self) -> Option<&SideRerun> {
        self.shown_bot()?;
        self.derived.bot_rerun.get(|(study, _)| *study == self.side().study)
    }

    /// The commands that the edits or the new build change, and how many there are in all, once
    /// that is known.
    pub fn changed_moves(&self) -> Option<(&[Change], usize)> {
        if let Some(rerun) = self.bot_rerun() {
            return Some((&rerun.changes, rerun.compared));
        }
        let changes = &self
            .derived
            .changes
            .current()
            .filter(|computed| computed.key.0 == self.side().study)?
            .value;
        Some((changes, command_count(self.study(), None)))
    }

    /// Every command that would differ, whether by weights or by code.
    pub fn changes(&self) -> impl Iterator<Item = &Change> {
        self.changed_moves()
            .map_or(&[][..], |(changes, _)| changes)
            .iter()
            .chain(&self.side().engine_changes)
    }

    /// The weights that could flip the selected pac's command, when that was last looked into.
    pub fn flips(&self) -> &[Flip] {
        let (decision, engine) = (self.decision(), self.engine());
        self.derived
            .flips
            .get(|(done, setup)| Some(done) == decision.as_ref() && setup.engine == *engine)
            .map_or(&[], Vec::as_slice)
    }

    /// The flips along one slider. They still hold while that slider alone is moved.
    pub fn flip(&self, weight: &Weight) -> Option<&Flip> {
        let flip = self.flips().iter().find(|flip| flip.weight.name == weight.name)?;
        let (_, then) = &self.derived.flips.newest()?.key;
        let moved = self.engine().table().differences(&then.values, &self.values());
        moved.iter().all(|(other, ..)| other.name == weight.name).then_some(flip)
    }

    /// Whether `pin` is about the kind of engine that is in use: the linked one, or somebody's
    /// program.
    pub fn checks_pin(&self, pin: &Pin) -> bool {
        pin.is_foreign == self.shown_bot().is_some()
    }

    /// The command that each pinned pac gives with the values on the sliders; `None` for another
    /// engine's pin.
    pub fn pin_commands(&self) -> Option<&[Option<Result<Command>>]> {
        self.derived
            .pins
            .current()
            .filter(|computed| computed.key.0 == self.pins)
            .map(|computed| &computed.value[..])
    }

    pub fn broken_pins(&self) -> usize {
        let pins = self.pins.pins.iter().zip(self.pin_commands().unwrap_or_default());
        pins.filter(
            |(pin, command)| matches!(command, Some(Ok(command)) if !pin.demand.allows(*command)),
        )
        .count()
    }
}
