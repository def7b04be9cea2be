//! Who can play: our engine with some parameters.

use std::path::Path;
use std::str::FromStr;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::engine::EngineSeat;
use super::table::{Seat, Table};
use crate::bot::params::Params;
use crate::replay::preset::load_preset;

/// A player that has not sat down yet. On the command line it is a preset's name or file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Entrant {
    Engine { name: String, params: Box<Params> },
}

impl Entrant {
    pub fn engine(name: impl Into<String>, params: Params) -> Self {
        Self::Engine { name: name.into(), params: Box::new(params) }
    }

    pub fn name(&self) -> String {
        match self {
            Self::Engine { name, .. } => name.clone(),
        }
    }

    /// Starts this player for the game at `table`.
    pub fn sit_at(&self, table: &Table) -> Result<Box<dyn Seat>> {
        match self {
            Self::Engine { params, .. } => Ok(Box::new(EngineSeat::new(table, Params::clone(params)))),
        }
    }
}

impl FromStr for Entrant {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let name = Path::new(text).file_stem().unwrap_or_default().to_string_lossy();
        Ok(Self::engine(name, load_preset(text)?))
    }
}
