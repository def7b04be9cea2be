//! Decides what the window opens on: the command line's files, else where the user was, else a
//! sample.

use std::path::{Path, PathBuf};

use anyhow::Result;
use egui::Context;

use super::jobs::Jobs;
use super::opening::files_of;
use super::Control;
use crate::app::action::Action;
use crate::app::model::match_list::Listing;
use crate::app::model::match_tree::{Cursor, MatchTree};
use crate::app::model::settings::{Place, Settings};
use crate::app::model::source::{load_first, Source};
use crate::app::model::State;
use crate::game::league::League;
use crate::game::pac::{PacId, Player};
use crate::game::turn::Turn;
use crate::support::progress::Progress;

/// The file in the configuration folder that a saved place with [`Source::Unsaved`] refers to.
const UNSAVED_FILE: &str = "unsaved-match";

const WELCOME: &str =
    "A sample loss. R steps through the review's moments, B plays the better move out, and “Make it…” \
    finds a weight for it. Paste or drop a match of your own at any time.";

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
    tree: MatchTree,
    cursor: Cursor,
    autosave: Option<PathBuf>,
    league: Option<League>,
    settings: Settings,
    config: Option<PathBuf>,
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
        let is_first_launch =
            settings.place.is_none() && settings.recent.is_empty() && launch.files.is_empty();
        let place = settings.place.take().map(|place| with_a_file(place, config.as_deref()));
        let mut actions = Vec::from_iter(is_first_launch.then(|| Action::Tell(WELCOME.to_owned())));
        let mut asked_for = None;
        if !launch.files.is_empty() {
            match load_files(launch, &mut actions, progress) {
                Ok(tree) => asked_for = Some(tree),
                Err(error) => actions.push(Action::Fail(error)),
            }
        }
        // A mistyped name must not cost the user their place.
        let is_as_asked = launch.files.is_empty() || asked_for.is_some();
        let last = || Some(place.as_ref()?.source.clone().load(None, launch.league, progress));
        let mut tree = match asked_for.map(Ok).or_else(last) {
            Some(Ok(tree)) => tree,
            failed => {
                actions
                    .extend(failed.and_then(Result::err).filter(|_| is_as_asked).map(Action::Fail));
                Source::first_sample().load(None, None, progress)?
            }
        };

        let (mut cursor, mut autosave) = (tree.opening_cursor(), None);
        if let Some(Place { side, turn, pac, autosave: kept, .. }) =
            place.filter(|place| place.source == tree.source)
        {
            cursor = Cursor { side, turn, pac, ..cursor };
            // The copy is of no use if the file has since been given another match, and stays under
            // Recent files.
            let copy =
                kept.as_ref().and_then(|path| load_first(path, launch.league, progress).ok());
            if let Some(copy) = copy.filter(|copy| tree.original.continues(&copy.original)) {
                (tree.annotations, autosave) = (copy.annotations, kept);
            }
            if settings.opponent_weights.is_none() && side != tree.original.home() {
                settings.opponent_weights = Some(std::mem::take(&mut settings.weights));
            }
        }
        if is_as_asked {
            let turn = launch.turn.unwrap_or(cursor.turn).min(tree.original.replay.last_turn());
            cursor = Cursor {
                side: launch.player.unwrap_or(cursor.side),
                turn,
                pac: launch.pac.or(cursor.pac),
                ..cursor
            };
        }
        Ok(Self {
            cursor: tree.fitted(cursor),
            tree,
            autosave,
            league: launch.league,
            settings,
            config,
            actions,
        })
    }
}

fn load_files(
    launch: &Launch,
    actions: &mut Vec<Action>,
    progress: &Progress,
) -> Result<MatchTree> {
    let files = files_of(&launch.files)?;
    let path = files[0].clone();
    if files.len() > 1 {
        actions.push(Action::List(Listing::Files(files)));
    }
    match launch.match_number {
        Some(number) => Source::File { path, index: number.saturating_sub(1) }.load(
            None,
            launch.league,
            progress,
        ),
        None => load_first(&path, launch.league, progress),
    }
}

fn with_a_file(place: Place, config: Option<&Path>) -> Place {
    match (&place.source, config) {
        (Source::Unsaved(_), Some(config)) => {
            Place { source: Source::file(&config.join(UNSAVED_FILE)), ..place }
        }
        _ => place,
    }
}

impl Control {
    pub fn new(ctx: &Context, start: Start) -> Self {
        let Start { tree, cursor, autosave, league, settings, config, actions } = start;
        let saved_annotations = tree.annotations.clone();
        let state = State { cursor, league, autosave, ..State::new(ctx, tree, settings) };
        let mut control = Self {
            state,
            dialog: None,
            jobs: Jobs::new(ctx),
            ctx: ctx.clone(),
            config,
            watch: None,
            bot_watches: Vec::new(),
            saved_annotations,
            may_quit: false,
        };
        control.introduce_match();
        control.load_stored(Vec::new());
        actions.into_iter().for_each(|action| control.apply(action));
        control
    }
}
