//! Playing a new match, or playing on from the shown turn.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result};

use super::opening::LAST_BRANCH_FILE;
use super::Control;
use crate::app::action::{Action, Arrival};
use crate::app::model::dialog::{relaxed_turn_ms, NewMatch, OpponentChoice, PlayOn};
use crate::app::model::document::{Cursor, Document, Source};
use crate::arena::branch::{play_branch, BranchPlan, Opponent};
use crate::arena::match_runner::Conditions;
use crate::arena::players::player_spec::{play_match, PlayerSpec};
use crate::bot::weights::presets::Preset;
use crate::game::pac::{PerPlayer, Player};
use crate::game::random::Seed;
use crate::game::TURN_MS;
use crate::replay::match_file::Forced;
use crate::support::save::{save, Existing};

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
        let player_specs = [self.player_spec(&form.players[0])?, self.player_spec(&form.players[1])?];
        let conditions = Conditions { league: form.league, ..conditions(form.turn_ms) };
        self.dialog = None;
        self.open_played(format!("seed {seed}"), None, move |progress| {
            let conditions = Conditions { progress: progress.clone(), ..conditions };
            play_match(seed, PerPlayer(player_specs.each_ref()), &conditions)?.record.rebuild()
        });
        Ok(())
    }

    /// The player that `text` names; with no text, the weights on the sliders.
    pub(super) fn player_spec(&self, text: &str) -> Result<PlayerSpec> {
        let weights = self.state.weights();
        match text.trim() {
            "" => Ok(PlayerSpec::engine(
                Preset::matching(&weights).map_or("edited", |preset| preset.name),
                weights,
            )),
            text => text.parse(),
        }
    }

    pub(super) fn play_on_form(&self) -> PlayOn {
        let is_ours = self.state.document().side(self.state.cursor.side.opponent()).study.is_ours();
        let opponent = if is_ours { OpponentChoice::AsLogged } else { OpponentChoice::RecordedCommands };
        PlayOn { opponent, other: "classic".to_owned(), forced: None, turn_ms: TURN_MS }
    }

    pub(super) fn play_on(&mut self, form: &PlayOn) -> Result<()> {
        let (Cursor { side, turn, pac, .. }, document) = (self.state.cursor, self.state.document());
        let opponent = match form.opponent {
            OpponentChoice::RecordedCommands => Opponent::Recorded,
            OpponentChoice::Other => Opponent::Live(self.player_spec(&form.other)?),
            OpponentChoice::AsLogged => {
                let weights = document.side(side.opponent()).study.weights_at(turn).clone();
                Opponent::Live(PlayerSpec::engine(&document.replay.names[side.opponent()], weights))
            }
        };
        let forced = pac.zip(form.forced).map(|(pac, command)| Forced { pac, command });
        let plan = BranchPlan { turn, player: side, weights: self.state.weights(), forced, opponent };
        let (parent, conditions) =
            (Player::BOTH.map(|side| document.side(side).study.clone()), conditions(form.turn_ms));
        let title =
            format!("{}-branch-{turn}", Path::new(&self.state.original.name()).with_extension("").display());
        self.dialog = None;
        let copy = self.home_file(LAST_BRANCH_FILE).ok();
        self.tasks.start(&self.ctx, "Playing on", move |progress| {
            let branch = play_branch(
                PerPlayer::from_fn(|side| &*parent[side.index()]),
                &plan,
                &Conditions { progress: progress.clone(), ..conditions },
            )?;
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
