//! All that the window holds, by owner.

use egui::Context;

use super::document::source::Source;
use super::library::Library;
use super::open_match::OpenMatch;
use super::settings::{Place, Preferences, Settings};
use super::setup::{EngineSetup, WeightEdits};
use super::shown::Shown;
use super::what_if::WhatIf;

pub struct State {
    /// Opening a match replaces this whole.
    pub open: OpenMatch,
    pub setup: EngineSetup,
    pub library: Library,
    pub preferences: Preferences,
    pub notice: Option<Notice>,
}

/// A message to the user.
pub struct Notice {
    pub text: String,
    pub is_error: bool,
}

impl State {
    pub fn new(ctx: &Context, open: OpenMatch, settings: Settings) -> Self {
        let weights = WeightEdits {
            home: settings.weights,
            away: settings.opponent_weights,
            bot: settings.bot_weights,
        };
        Self {
            open,
            setup: EngineSetup { weights, ..EngineSetup::default() },
            library: Library::new(ctx, settings.recent, settings.match_list),
            preferences: settings.preferences,
            notice: None,
        }
    }

    pub fn what_if(&self) -> WhatIf<'_> {
        WhatIf::new(&self.open, &self.setup)
    }

    pub fn shown(&self) -> Shown<'_> {
        Shown::new(&self.open, &self.setup, &self.preferences)
    }

    pub fn settings_to_save(&self) -> Settings {
        let WeightEdits { home, away, bot } = self.setup.weights.clone();
        Settings {
            preferences: self.preferences.clone(),
            recent: self.library.recent.clone(),
            match_list: self.library.listed_files.clone(),
            place: self.place(),
            weights: home,
            opponent_weights: away,
            bot_weights: bot,
        }
    }

    /// `None` for a match that is in no file.
    fn place(&self) -> Option<Place> {
        let document = &self.open.document;
        if let Source::Unsaved(_) = document.source {
            return None;
        }
        let cursor = self.open.cursor();
        Some(Place {
            source: document.source.clone(),
            line: document.tree.annotations.number_of(cursor.line),
            side: cursor.side,
            turn: cursor.turn.min(self.open.replay().last_turn()),
            pac: cursor.pac,
            autosave: document.autosave_path.clone(),
        })
    }
}
