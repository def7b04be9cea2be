//! The engine and the weights that are in force on the shown turn.

use super::open_match::OpenMatch;
use super::setup::{AttachedBot, Baseline, EngineSetup, Seat, Version};
use crate::analysis::what_if::engine::{Engine, Values};
use crate::analysis::what_if::pins::Pin;
use crate::analysis::words::number;

pub struct WhatIf<'a> {
    /// The user's bot, if it is attached to the side shown.
    pub bot: Option<&'a AttachedBot>,
    pub seat: Seat,
    /// The engine, with the values on the sliders.
    pub version: Version,
    /// The weights that the user has set.
    pub edits: &'a Values,
    /// The values that the original was played with, which a test compares with.
    pub unedited: Values,
    /// The values that the shown turn was played with.
    pub played: Values,
    /// Whether the engine is the linked one, though another bot played this side.
    pub is_second_opinion: bool,
}

impl<'a> WhatIf<'a> {
    pub fn new(open: &OpenMatch, setup: &'a EngineSetup) -> Self {
        let cursor = open.cursor();
        let tree = open.tree();
        let bot = if open.view.bot_side == Some(cursor.side) { setup.bot.as_ref() } else { None };
        let seat = match bot {
            Some(_) => Seat::Bot,
            None if open.is_home_side() => Seat::Home,
            None => Seat::Away,
        };
        let unedited = match bot {
            Some(bot) => bot.values.clone(),
            None => Values::from(tree.original.side(cursor.side).study.weights_at(cursor.turn)),
        };
        let played_in = tree.branch(tree.owner_of_position(cursor.line, cursor.turn.next()));
        let played = match (bot, played_in) {
            (Some(_), Some(branch)) => branch.values.clone(),
            (Some(bot), None) => bot.values.clone(),
            (None, _) => Values::from(open.study().weights_at(cursor.turn)),
        };
        let edits = setup.weights.of(seat);
        let engine = bot.map(|bot| bot.engine.clone()).unwrap_or_default();
        Self {
            bot,
            seat,
            version: Version { engine, values: played.overlaid(edits) },
            edits,
            unedited,
            played,
            is_second_opinion: bot.is_none() && !open.study().is_built_in(),
        }
    }

    pub fn engine(&self) -> &Engine {
        &self.version.engine
    }

    /// The values on the sliders.
    pub fn values(&self) -> &Values {
        &self.version.values
    }

    /// Whether the linked engine played this side, so that its reasons are the real ones.
    pub fn is_own_reasoning(&self) -> bool {
        self.bot.is_none() && !self.is_second_opinion
    }

    /// Each weight on the sliders that is not as in `base`, such as `turf 0.5`.
    pub fn edits_since(&self, base: &Values) -> Vec<String> {
        let differences = self.engine().table().differences(base, self.values());
        differences
            .iter()
            .map(|(weight, _, to)| format!("{} {}", weight.name, number(*to)))
            .collect()
    }

    pub fn differs_from(&self, base: &Values) -> bool {
        self.values() != base && !self.engine().table().differences(base, self.values()).is_empty()
    }

    pub fn has_edited_weights(&self) -> bool {
        self.differs_from(&self.unedited)
    }

    pub fn baseline(&self) -> Option<&'a Baseline> {
        self.bot?.baseline.as_ref()
    }

    /// Whether the attached bot has been rebuilt since its baseline was kept.
    pub fn is_rebuilt(&self) -> bool {
        self.baseline().is_some_and(|baseline| baseline.version.engine != *self.engine())
    }

    /// Whether a test would have two different versions to compare.
    pub fn has_something_to_test(&self) -> bool {
        match self.baseline() {
            Some(baseline) => self.is_rebuilt() || self.differs_from(&baseline.version.values),
            None => self.has_edited_weights(),
        }
    }

    /// Whether `pin` was made for the engine in use: the linked one, or somebody's program.
    pub fn checks_pin(&self, pin: &Pin) -> bool {
        pin.is_foreign == self.bot.is_some()
    }
}
