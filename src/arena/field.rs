//! The saved list of opponents that trials, sweeps and tuning play against.
//!
//! Self-play on mirrored maps misleads, so it starts as a mix of styles.

use anyhow::{ensure, Context, Result};
use serde::{Deserialize, Serialize};

use super::entrant::Entrant;
use super::stored::Stored;
use crate::bot::params::presets::Preset;
use crate::replay::json::Document;

const DEFAULT_PRESETS: [&str; 3] = ["classic", "greedy", "hunter"];

/// A preset is stored by its values, so it stays the same when its file changes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Field {
    pub opponents: Vec<Entrant>,
}

impl Default for Field {
    fn default() -> Self {
        let presets = DEFAULT_PRESETS.into_iter().filter_map(Preset::named);
        Self { opponents: presets.map(|preset| Entrant::engine(preset.name, preset.params())).collect() }
    }
}

impl Document for Field {
    const KIND: &'static str = "field";
    const VERSION: u32 = 1;
}

impl Stored for Field {}

impl Field {
    pub fn add(&mut self, entrant: Entrant) -> Result<()> {
        let name = entrant.name();
        ensure!(self.position(&name).is_none(), "the field already has `{name}`");
        self.opponents.push(entrant);
        Ok(())
    }

    pub fn remove(&mut self, name: &str) -> Result<()> {
        let index = self.position(name).with_context(|| format!("the field has no `{name}`"))?;
        ensure!(self.opponents.len() > 1, "`{name}` is the field's last opponent; add another first");
        self.opponents.remove(index);
        Ok(())
    }

    fn position(&self, name: &str) -> Option<usize> {
        self.opponents.iter().position(|opponent| opponent.name() == name)
    }
}
