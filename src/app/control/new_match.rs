//! Playing a new match, or a batch of them.

use std::time::Duration;

use anyhow::{Context, Result};

use super::opening::open_text_kept;
use super::Control;
use crate::app::action::Job;
use crate::app::model::dialog::{relaxed_turn_ms, NewMatch};
use crate::app::model::document::Storage;
use crate::app::model::setup::Version;
use crate::arena::match_runner::Conditions;
use crate::arena::players::player_spec::{play_match, PlayerSpec};
use crate::bot::weights::presets::Preset;
use crate::game::pac::PerPlayer;
use crate::game::TURN_MS;
use crate::support::typed::typed_seed;

impl Control {
    /// The players are those of the last time, and the map is that of the open match.
    pub(super) fn new_match_form(&self) -> NewMatch {
        let record = self.state.open.replay().truth.as_ref().map(|truth| &truth.record);
        let last = self.state.preferences.new_match.as_ref();
        let usual_players = [String::new(), "classic".to_owned()];
        NewMatch {
            seed: record.and_then(|record| record.seed()).unwrap_or(1).to_string(),
            count: 1,
            league: record.map(|record| record.league).unwrap_or_default(),
            players: last.map_or(usual_players, |last| last.players.clone()),
            turn_ms: last.map_or(TURN_MS, |last| last.turn_ms),
        }
    }

    pub(super) fn play_new(&mut self, form: NewMatch) -> Result<()> {
        let commands = form.players.iter().filter_map(|typed| typed.trim().strip_prefix("cmd:"));
        self.accepted_commands.extend(commands.map(|command| command.trim().to_owned()));
        let first = typed_seed(&form.seed)?;
        let mut players = Vec::new();
        for text in &form.players {
            players.push(self.player_spec_among(text, &players)?);
        }
        let conditions = Conditions { league: form.league, ..conditions(form.turn_ms) };
        let count = form.count;
        self.state.preferences.new_match = Some(form);
        self.dialog = None;

        let storage = Storage { league: None, ..self.storage() };
        self.jobs.replace(Job::Opening, move |progress| {
            let conditions = Conditions { progress: progress.clone(), ..conditions };
            let mut text = String::new();
            for index in 0..count {
                progress.set(index.into(), count.into());
                let seed = first.wrapping_add(index.into());
                text += &play_match(seed, PerPlayer([&players[0], &players[1]]), &conditions)?
                    .record
                    .to_json()?;
            }
            let title = if count == 1 {
                format!("seed {first}")
            } else {
                format!("{count} seeds from {first}")
            };
            open_text_kept(&storage, &title, "json", &text, progress)
        });
        Ok(())
    }

    /// The player that `text` names; with no text, the bot on the sliders.
    pub(super) fn player_spec(&self, text: &str) -> Result<PlayerSpec> {
        self.player_spec_among(text, &[])
    }

    /// A preset file is given a name that none of the `others` has.
    fn player_spec_among(&self, text: &str, others: &[PlayerSpec]) -> Result<PlayerSpec> {
        if !text.trim().is_empty() {
            return PlayerSpec::parse_all(&[text.trim()], others)?
                .pop()
                .context("there is no player");
        }
        let Version { engine, values } = self.state.what_if().version;
        let name = Preset::matching(&values.to_weights()).map_or("edited", |preset| preset.name);
        Ok(PlayerSpec::of(&engine, &values, name))
    }
}

pub fn conditions(turn_ms: u64) -> Conditions {
    Conditions {
        turn_time: relaxed_turn_ms(turn_ms).map(Duration::from_millis),
        ..Conditions::default()
    }
}
