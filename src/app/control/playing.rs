//! Playing a new match, or playing on from the shown turn.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result};

use super::opening::LAST_BRANCH_FILE;
use super::Control;
use crate::app::action::{Action, Arrival};
use crate::app::model::dialog::{relaxed_turn_ms, NewMatch, PlayOn, Rival};
use crate::app::model::document::{Cursor, Document, Source};
use crate::arena::branch::{play_branch, BranchPlan, Opponent};
use crate::arena::entrant::{play_match, Entrant};
use crate::arena::table::Conditions;
use crate::bot::params::presets::Preset;
use crate::game::pac::PerPlayer;
use crate::game::random::Seed;
use crate::game::TURN_MS;
use crate::replay::match_file::Forced;
use crate::replay::save::{save, Existing};

impl Control {
    pub(super) fn new_match_form(&self) -> NewMatch {
        let record = self.state.document().replay.truth.as_ref().map(|truth| &truth.record);
        let (seed, league) = record.map_or((1, Default::default()), |record| (record.seed, record.league));
        NewMatch {
            seed: seed.to_string(),
            league,
            players: [String::new(), "classic".to_owned()],
            turn_ms: TURN_MS,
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
                Preset::matching(&weights).map_or("edited", |preset| preset.name),
                weights,
            )),
            text => text.parse(),
        }
    }

    pub(super) fn play_on_form(&self) -> PlayOn {
        let is_ours = self.state.document().side(self.state.cursor.side.opponent()).study.is_ours();
        let opponent = if is_ours { Rival::AsLogged } else { Rival::RecordedCommands };
        PlayOn { opponent, other: "classic".to_owned(), forced: None, turn_ms: TURN_MS }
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
        let plan = BranchPlan { turn, player: side, params: self.state.weights(), forced, opponent };
        let (original, conditions) = (document.replay.clone(), conditions(form.turn_ms));
        let title =
            format!("{}-branch-{turn}", Path::new(&self.state.original.name()).with_extension("").display());
        self.dialog = None;
        let copy = self.home_file(LAST_BRANCH_FILE).ok();
        self.tasks.start(&self.ctx, "Playing on", move |progress| {
            let branch =
                play_branch(&original, &plan, &Conditions { progress: progress.clone(), ..conditions })?;
            if let Some(copy) = copy {
                save(&copy, branch.to_json()?, Existing::Replace)?;
            }
            Ok(Action::Opened(
                Box::new(Document::new(Source::Unsaved(title), branch.rebuild()?)),
                Arrival::Branch,
            ))
        });
        Ok(())
    }
}

fn conditions(turn_ms: u64) -> Conditions {
    Conditions { turn_time: relaxed_turn_ms(turn_ms).map(Duration::from_millis), ..Conditions::default() }
}
