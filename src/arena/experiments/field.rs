//! The saved list of opponents that tests, sweeps and tuning play against.
//!
//! Self-play on mirrored maps misleads, so it starts as a mix of styles.

use anyhow::{ensure, Context, Result};
use serde::{Deserialize, Serialize};

use crate::arena::players::player_spec::PlayerSpec;
use crate::bot::weights::presets::Preset;
use crate::replay::json::JsonFile;
use crate::replay::stored::Stored;

const DEFAULT_PRESETS: [&str; 3] = ["classic", "greedy", "hunter"];

/// A preset is stored by its values, so it stays the same when its file changes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Field {
    pub opponents: Vec<PlayerSpec>,
}

impl Default for Field {
    fn default() -> Self {
        let presets = DEFAULT_PRESETS.into_iter().filter_map(Preset::named);
        Self {
            opponents: presets
                .map(|preset| PlayerSpec::engine(preset.name, preset.weights()))
                .collect(),
        }
    }
}

impl JsonFile for Field {
    const KIND: &'static str = "field";
    const VERSION: u32 = 1;
}

impl Stored for Field {}

impl Field {
    /// Adds the player that `text` names.
    pub fn add_typed(&mut self, text: &str) -> Result<()> {
        for player in PlayerSpec::parse_all(&[text], &self.opponents)? {
            self.add(player)?;
        }
        Ok(())
    }

    pub fn add(&mut self, player_spec: PlayerSpec) -> Result<()> {
        let name = player_spec.name();
        ensure!(self.position(&name).is_none(), "the field already has `{name}`");
        self.opponents.push(player_spec);
        Ok(())
    }

    pub fn remove(&mut self, name: &str) -> Result<()> {
        let index = self.position(name).with_context(|| format!("the field has no `{name}`"))?;
        ensure!(
            self.opponents.len() > 1,
            "`{name}` is the field's last opponent; add another first"
        );
        self.opponents.remove(index);
        Ok(())
    }

    fn position(&self, name: &str) -> Option<usize> {
        self.opponents.iter().position(|opponent| opponent.name() == name)
    }
}
