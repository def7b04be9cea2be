//! Bringing a match into the window: from a file, from a paste, or by playing it.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};

use super::watch::Watch;
use super::Control;
use crate::analysis::progress::Progress;
use crate::app::action::{Action, Arrival};
use crate::app::model::dialog::{NewMatch, PlayOn, Rival, OFFICIAL_TURN_MS};
use crate::app::model::document::{Cursor, Document, Source, UNSAVED_FILE};
use crate::app::model::settings::Tab;
use crate::app::model::Line;
use crate::arena::branch::{play_branch, BranchPlan, Opponent};
use crate::arena::entrant::Entrant;
use crate::arena::table::{play_match, Conditions};
use crate::bot::params::presets::Preset;
use crate::game::pac::{PerPlayer, Player};
use crate::game::random::Seed;
use crate::replay::match_file::Forced;
use crate::replay::open::{files_in, open_text};
use crate::replay::save::{save, Existing};
use crate::replay::Replay;

const OPENING: &str = "Opening";
const RECENT_FILES: usize = 10;

impl Control {
    pub(super) fn open(&mut self, source: Source) {
        self.load(source, Arrival::New);
    }

    pub(super) fn reload(&mut self) {
        self.load(self.state.original.source.clone(), Arrival::Reloaded);
    }

    fn load(&mut self, source: Source, arrival: Arrival) {
        let (league, home) = (self.state.league, self.home.clone());
        self.tasks.start(&self.ctx, OPENING, move |_| {
            Ok(Action::Opened(Box::new(Document::load(source, league, home.as_deref())?), arrival))
        });
    }

    pub(super) fn open_paths(&mut self, paths: &[PathBuf]) -> Result<()> {
        let first = self.list_paths(paths)?;
        self.open(first);
        Ok(())
    }

    /// Puts several files, or a folder's, into the table of matches. Gives the one to open first.
    pub(super) fn list_paths(&mut self, paths: &[PathBuf]) -> Result<Source> {
        let mut files = Vec::new();
        for path in paths {
            let path = std::path::absolute(path).context("the path is empty")?;
            files.extend(if path.is_dir() { files_in(&path)? } else { vec![path] });
        }
        let first = Source::file(files.first().context("that folder has no files")?);
        if files.len() > 1 {
            self.show_library(files);
        }
        Ok(first)
    }

    fn show_library(&mut self, files: Vec<PathBuf>) {
        (self.state.library, self.state.preferences.tab) = (files, Some(Tab::Matches));
    }

    pub(super) fn open_pasted(&mut self, text: String) -> Result<()> {
        let as_path = Path::new(text.trim().trim_matches('"'));
        if !text.trim().contains('\n') && as_path.exists() {
            return self.open_paths(&[as_path.to_owned()]);
        }
        let (league, copy) = (self.state.league, self.home_file(UNSAVED_FILE).ok());
        self.tasks.start(&self.ctx, OPENING, move |_| {
            let mut replays = open_text(&text, league).context("cannot open the pasted text")?;
            let is_kept = copy.as_ref().is_some_and(|copy| save(copy, &text, Existing::Replace).is_ok());
            // As a file, text with several matches can offer each.
            Ok(match copy.filter(|_| is_kept && replays.len() > 1) {
                Some(copy) => Action::Open(Source::file(&copy)),
                None => Action::Opened(
                    Box::new(Document::new(Source::Unsaved("pasted".to_owned()), replays.remove(0))),
                    Arrival::New,
                ),
            })
        });
        Ok(())
    }

    /// Opens the match that `play` gives, on `side` if that matters, and keeps a copy for the next run.
    pub(super) fn open_played(
        &mut self,
        title: String,
        side: Option<Player>,
        play: impl FnOnce(&Progress) -> Result<Replay> + Send + 'static,
    ) {
        let copy = self.home_file(UNSAVED_FILE).ok();
        self.tasks.start(&self.ctx, "Playing", move |progress| {
            let replay = play(progress)?;
            if let Some(copy) = copy {
                save(&copy, replay.to_file_text()?, Existing::Replace)?;
            }
            let home = side.unwrap_or_else(|| replay.home_side());
            Ok(Action::Opened(
                Box::new(Document::seen_by(home, Source::Unsaved(title), replay)),
                Arrival::New,
            ))
        });
    }

    pub(super) fn receive(&mut self, document: Document, arrival: Arrival) {
        let state = &mut self.state;
        (state.playback, state.hovered) = (None, None);
        if arrival == Arrival::Branch {
            state.cursor = Cursor { pac: state.cursor.pac, ..document.opening_cursor() };
            (state.branch, state.line) = (Some(document), Line::Branch);
            return;
        }
        state.cursor = if arrival == Arrival::Reloaded {
            document.fitted(state.cursor)
        } else {
            document.opening_cursor()
        };
        (state.original, state.line, state.edits.position) = (document, Line::Original, None);
        if arrival == Arrival::Reloaded {
            // A branch is a whole match of its own, and may be unsaved, so it stays if it still fits beside.
            state.branch.take_if(|branch| branch.replay.maze != state.original.replay.maze);
            return;
        }
        state.branch = None;
        state.fit_requests += 1;
        if !state.original.replay.problems.is_empty() && state.preferences.tab != Some(Tab::Matches) {
            state.preferences.tab = Some(Tab::Problems);
        }
        let path = state.open_path().cloned();
        self.watch = path.as_ref().and_then(|path| Watch::new(&self.ctx, path));
        if let Some(path) = path {
            self.add_recent(&path);
            if self.state.original.siblings > 1 && !self.state.library.contains(&path) {
                self.show_library(vec![path]);
            }
        }
    }

    pub(super) fn add_recent(&mut self, path: &Path) {
        let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
        self.state.recent.retain(|other| *other != path);
        self.state.recent.insert(0, path);
        self.state.recent.truncate(RECENT_FILES);
    }

    pub(super) fn new_match_form(&self) -> NewMatch {
        let record = self.state.document().replay.truth.as_ref().map(|truth| &truth.record);
        let (seed, league) = record.map_or((1, Default::default()), |record| (record.seed, record.league));
        NewMatch {
            seed: seed.to_string(),
            league,
            players: [String::new(), "classic".to_owned()],
            turn_ms: OFFICIAL_TURN_MS,
        }
    }

    pub(super) fn play_new(&mut self, form: &NewMatch) -> Result<()> {
        let seed: Seed = form
            .seed
            .trim()
            .parse()
            .ok()
            .with_context(|| format!("the seed is a whole number of 64 bits, not `{}`", form.seed))?;
        let entrants = [self.entrant(&form.players[0])?, self.entrant(&form.players[1])?];
        let conditions = Conditions { league: form.league, ..conditions(form.turn_ms) };
        self.dialog = None;
        self.open_played(format!("seed {seed}"), None, move |progress| {
            let conditions = Conditions { progress: progress.clone(), ..conditions };
            play_match(seed, PerPlayer(entrants.each_ref()), &conditions)?.record.rebuild()
        });
        Ok(())
    }

    /// The player that `text` names; with no text, the weights on the sliders.
    pub(super) fn entrant(&self, text: &str) -> Result<Entrant> {
        let weights = self.state.weights();
        match text.trim() {
            "" => Ok(Entrant::engine(
                Preset::matching(weights).map_or("edited", |preset| preset.name),
                weights.clone(),
            )),
            text => text.parse(),
        }
    }

    pub(super) fn play_on_form(&self) -> PlayOn {
        let is_ours = self.state.document().side(self.state.cursor.side.opponent()).study.is_ours();
        let opponent = if is_ours { Rival::AsLogged } else { Rival::RecordedCommands };
        PlayOn { opponent, other: "classic".to_owned(), forced: None, turn_ms: OFFICIAL_TURN_MS }
    }

    pub(super) fn play_on(&mut self, form: &PlayOn) -> Result<()> {
        let (Cursor { side, turn, pac, .. }, document) = (self.state.cursor, self.state.document());
        let opponent = match form.opponent {
            Rival::RecordedCommands => Opponent::Recorded,
            Rival::Other => Opponent::Live(self.entrant(&form.other)?),
            Rival::AsLogged => {
                let params = document.side(side.opponent()).study.params_at(turn).clone();
                Opponent::Live(Entrant::engine(&document.replay.names[side.opponent()], params))
            }
        };
        let forced = pac.zip(form.forced).map(|(pac, command)| Forced { pac, command });
        let plan = BranchPlan { turn, player: side, params: self.state.weights().clone(), forced, opponent };
        let (original, conditions) = (document.replay.clone(), conditions(form.turn_ms));
        let title =
            format!("{}-branch-{turn}", Path::new(&self.state.original.name()).with_extension("").display());
        self.dialog = None;
        self.tasks.start(&self.ctx, "Playing on", move |progress| {
            let branch =
                play_branch(&original, &plan, &Conditions { progress: progress.clone(), ..conditions })?;
            Ok(Action::Opened(
                Box::new(Document::new(Source::Unsaved(title), branch.rebuild()?)),
                Arrival::Branch,
            ))
        });
        Ok(())
    }
}

fn conditions(turn_ms: u64) -> Conditions {
    Conditions {
        turn_time: (turn_ms > OFFICIAL_TURN_MS).then(|| Duration::from_millis(turn_ms)),
        ..Conditions::default()
    }
}
