//! Decides what the window opens on: the command line's files, else where the user was, else a sample.

use std::path::PathBuf;

use anyhow::Result;
use egui::{Context, Rect};

use super::{Control, Tasks};
use crate::app::action::{Action, Arrival};
use crate::app::model::document::{Cursor, Document, Source};
use crate::app::model::settings::{Place, Settings};
use crate::app::model::State;
use crate::game::league::League;
use crate::game::pac::{PacId, Player};
use crate::game::turn::Turn;

/// What the command line asks for.
#[derive(Clone, Debug, Default)]
pub struct Launch {
    pub files: Vec<PathBuf>,
    pub turn: Option<Turn>,
    pub pac: Option<PacId>,
    pub player: Option<Player>,
    pub league: Option<League>,
    pub match_number: Option<usize>,
}

impl Control {
    pub fn start(
        ctx: &Context,
        mut settings: Settings,
        launch: Launch,
        home: Option<PathBuf>,
    ) -> Result<Self> {
        ctx.set_theme(settings.preferences.theme);
        let place = settings.place.take();
        let mut state = State::new(Document::load(Source::first_sample(), None, None)?, settings);
        state.league = launch.league;
        let (ctx, tasks) = (ctx.clone(), Tasks::default());
        let mut control =
            Self { state, dialog: None, tasks, ctx, home, watch: None, board_rect: Rect::NOTHING };
        let opened = control.open_at_start(&launch, place.clone());
        if opened.is_err() && !launch.files.is_empty() {
            // A mistyped name must not cost the user their place. If that is gone too, the sample stays.
            control.open_at_start(&Launch::default(), place).ok();
        }
        for result in [control.load_pins(), control.load_experiments(), opened] {
            result.unwrap_or_else(|error| control.apply(Action::Fail(error)));
        }
        Ok(control)
    }

    fn open_at_start(&mut self, launch: &Launch, place: Option<Place>) -> Result<()> {
        let mut source = match &launch.files[..] {
            [] => place.as_ref().map(|place| place.source.clone()),
            files => Some(self.list_paths(files)?),
        };
        if let (Some(Source::File { index, .. }), Some(number)) = (&mut source, launch.match_number) {
            *index = number.saturating_sub(1);
        }
        if let Some(source) = source {
            self.receive(Document::load(source, launch.league, self.home.as_deref())?, Arrival::New);
        }
        let state = &mut self.state;
        let mut cursor = state.cursor;
        if let Some(Place { side, turn, pac, .. }) =
            place.filter(|place| place.source == state.original.source)
        {
            cursor = Cursor { side, turn, pac, probe: None };
        }
        let (side, turn) = (launch.player.unwrap_or(cursor.side), launch.turn.unwrap_or(cursor.turn));
        state.cursor =
            state.original.fitted(Cursor { side, turn, pac: launch.pac.or(cursor.pac), probe: None });
        Ok(())
    }
}
