//! Who can play: our engine with some parameters, or any program.

use std::path::Path;
use std::str::FromStr;

use anyhow::{bail, ensure, Result};
use serde::{Deserialize, Serialize};

use super::engine::EngineSeat;
use super::program::ProgramSeat;
use super::table::{Conditions, Seat, Table};
use crate::bot::params::Params;
use crate::game::pac::{PerPlayer, Player};
use crate::game::random::Seed;
use crate::replay::preset::load_preset;

/// A player that has not sat down yet. On the command line it is a preset's name or file, or `cmd:COMMAND`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged, try_from = "StoredEntrant")]
pub enum Entrant {
    Engine { name: String, params: Box<Params> },
    Program { command: String },
}

/// Read first, since an untagged enum would hide which parameter of a file is wrong.
#[derive(Deserialize)]
struct StoredEntrant {
    name: Option<String>,
    params: Option<Params>,
    command: Option<String>,
}

impl Entrant {
    pub fn engine(name: impl Into<String>, params: Params) -> Self {
        Self::Engine { name: name.into(), params: Box::new(params) }
    }

    pub fn name(&self) -> String {
        match self {
            Self::Engine { name, .. } => name.clone(),
            Self::Program { command } => format!("cmd:{command}"),
        }
    }

    /// Starts this player for the game at `table`.
    pub fn sit_at(&self, table: &Table) -> Result<Box<dyn Seat>> {
        match self {
            Self::Engine { params, .. } => Ok(Box::new(EngineSeat::new(table, Params::clone(params)))),
            Self::Program { command } => Ok(Box::new(ProgramSeat::start(table, command)?)),
        }
    }
}

impl TryFrom<StoredEntrant> for Entrant {
    type Error = anyhow::Error;

    fn try_from(StoredEntrant { name, params, command }: StoredEntrant) -> Result<Self> {
        match (name, params, command) {
            (Some(name), Some(params), None) => Ok(Self::engine(name, params)),
            (None, None, Some(command)) => Ok(Self::Program { command }),
            _ => bail!("a player has either a `name` and `params`, or a `command`"),
        }
    }
}

impl FromStr for Entrant {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        if let Some(command) = text.strip_prefix("cmd:").map(str::trim) {
            ensure!(!command.is_empty(), "`cmd:` needs a command after it, as in \"cmd:python3 bot.py\"");
            return Ok(Self::Program { command: command.to_owned() });
        }
        let name = Path::new(text).file_stem().unwrap_or_default().to_string_lossy();
        Ok(Self::engine(name, load_preset(text)?))
    }
}

/// Plays a whole match.
pub fn play_match(seed: Seed, entrants: PerPlayer<&Entrant>, conditions: &Conditions) -> Result<Table> {
    let mut table = Table::new(seed, PerPlayer(entrants.0.map(Entrant::name)), conditions.clone());
    let [mut red, mut blue] = [entrants[Player::Red].sit_at(&table)?, entrants[Player::Blue].sit_at(&table)?];
    table.play_out(PerPlayer([&mut *red, &mut *blue]), |_| {})?;
    Ok(table)
}
