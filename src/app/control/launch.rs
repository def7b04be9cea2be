//! Decides what the window opens on: the command line's files, else where the user was, else a
//! sample.

use std::path::PathBuf;

use anyhow::Result;
use egui::Context;

use super::jobs::Jobs;
use super::opening::files_of;
use super::Control;
use crate::app::action::Action;
use crate::app::model::document::source::{load_first, Loaded, Source, Spot};
use crate::app::model::document::Storage;
use crate::app::model::open_match::OpenMatch;
use crate::app::model::opening::Opening;
use crate::app::model::settings::{Place, Settings, Tab};
use crate::app::model::state::State;
use crate::game::league::League;
use crate::game::pac::{PacId, Player};
use crate::game::turn::Turn;
use crate::support::progress::Progress;

const WELCOME: &str = "A sample freeze. ← and → step through the match, and the cards on the left \
    try a change. Paste or drop a log of your own at any time.";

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

/// All that the window needs for its first real frame.
pub struct Start {
    opening: Opening,
    settings: Settings,
    storage: Storage,
    /// What is left to do, such as reporting a file that did not open.
    actions: Vec<Action>,
}

impl Start {
    /// Reads and searches the first match, which is slow. `config` is the configuration folder, if
    /// there is one.
    pub fn load(
        launch: &Launch,
        mut settings: Settings,
        config: Option<PathBuf>,
        progress: &Progress,
    ) -> Result<Self> {
        let storage = Storage { config, league: launch.league };
        let mut actions = Vec::new();
        let mut spot = Spot { line: None, side: launch.player, turn: launch.turn, pac: launch.pac };

        let mut loaded = None;
        if !launch.files.is_empty() {
            match load_files(launch, &mut actions, progress) {
                Ok(asked_for) => loaded = Some(asked_for),
                // A mistyped name must not cost the user their place.
                Err(error) => {
                    actions.push(Action::Fail(error));
                    spot = Spot::default();
                }
            }
        } else if settings.place.is_none() && settings.recent.is_empty() {
            actions.push(Action::Tell(WELCOME.to_owned()));
            settings.preferences.tab = Some(Tab::Search);
        }
        let place = settings.place.as_ref();
        if let (None, Some(place)) = (&loaded, place) {
            match load_place(place, launch.league, progress) {
                Ok(last) => loaded = Some(last),
                Err(error) if launch.files.is_empty() => actions.push(Action::Fail(error)),
                Err(_) => {}
            }
        }
        let loaded = match loaded {
            Some(loaded) => loaded,
            None => Source::first_sample().load(None, None, progress)?,
        };

        let place = place.filter(|place| place.source == loaded.source);
        let spot = spot.or(place.map(Place::spot).unwrap_or_default());
        let copy = place.and_then(|place| place.autosave.as_deref());
        let opening = Opening::new(loaded, spot, copy, &storage, progress)?;
        Ok(Self { opening, settings, storage, actions })
    }
}

fn load_files(launch: &Launch, actions: &mut Vec<Action>, progress: &Progress) -> Result<Loaded> {
    let files = files_of(&launch.files)?;
    let path = files[0].clone();
    if files.len() > 1 {
        actions.push(Action::List(files));
    }
    let Some(number) = launch.match_number else {
        return load_first(&path, launch.league, progress);
    };
    Source::File { path, index: number.saturating_sub(1) }.load(None, launch.league, progress)
}

/// If the file is gone, its autosaved copy has the whole match too.
fn load_place(place: &Place, league: Option<League>, progress: &Progress) -> Result<Loaded> {
    let error = match place.source.clone().load(None, league, progress) {
        Ok(loaded) => return Ok(loaded),
        Err(error) => error,
    };
    let Some(copy) = &place.autosave else { return Err(error) };
    load_first(copy, league, progress).or(Err(error))
}

impl Control {
    pub fn new(ctx: &Context, start: Start) -> Self {
        let Start { opening, settings, storage, actions } = start;
        let Opening { document, view, weights } = opening;
        // The weights that the user left on the sliders are newer than those in the file.
        let is_resumed =
            settings.place.as_ref().is_some_and(|place| place.source == document.source);
        let mut state = State::new(ctx, OpenMatch::new(ctx, document, view), settings);
        state.library.league = storage.league;
        let mut control = Self {
            state,
            dialog: None,
            jobs: Jobs::new(ctx),
            ctx: ctx.clone(),
            config: storage.config,
            file_watch: None,
            bot_watch: None,
            accepted_commands: Vec::new(),
            list_watch: None,
            site: None,
            may_quit: false,
        };
        if !is_resumed {
            control.take_saved_weights(weights);
        }
        control.introduce_match();
        control.load_stored(Vec::new());
        for action in actions {
            control.apply(action);
        }
        control
    }
}
