//! Who can play: our engine with some weights, or any program.

use std::path::Path;
use std::str::FromStr;

use anyhow::{bail, ensure, Result};
use serde::{Deserialize, Serialize};

use super::linked_engine::EngineAgent;
use super::program::ProgramAgent;
use crate::arena::match_runner::{Agent, Conditions, MatchRunner};
use crate::bot::weights::Weights;
use crate::bot::Bot;
use crate::game::pac::{PerPlayer, Player};
use crate::game::random::Seed;
use crate::replay::preset::load_preset;

/// Says who is to play. On the command line it is a preset's name or file, or `cmd:COMMAND`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged, try_from = "StoredPlayer")]
pub enum PlayerSpec {
    Engine {
        name: String,
        #[serde(rename = "params")]
        weights: Box<Weights>,
    },
    Program {
        command: String,
    },
}

/// Read first, since an untagged enum would hide which weight of a file is wrong.
#[derive(Deserialize)]
struct StoredPlayer {
    name: Option<String>,
    #[serde(rename = "params")]
    weights: Option<Weights>,
    command: Option<String>,
}

impl PlayerSpec {
    pub fn engine(name: impl Into<String>, weights: Weights) -> Self {
        Self::Engine { name: name.into(), weights: Box::new(weights) }
    }

    pub fn name(&self) -> String {
        match self {
            Self::Engine { name, .. } => name.clone(),
            Self::Program { command } => format!("cmd:{command}"),
        }
    }

    /// Starts this player for the game at `runner`.
    pub fn start(&self, runner: &MatchRunner) -> Result<Box<dyn Agent>> {
        match self {
            Self::Engine { weights, .. } => {
                let bot = Bot::new(runner.tables(), Weights::clone(weights));
                Ok(Box::new(EngineAgent::new(bot, runner.conditions.detail)))
            }
            Self::Program { command } => Ok(Box::new(ProgramAgent::start(runner, command)?)),
        }
    }
}

impl TryFrom<StoredPlayer> for PlayerSpec {
    type Error = anyhow::Error;

    fn try_from(StoredPlayer { name, weights, command }: StoredPlayer) -> Result<Self> {
        match (name, weights, command) {
            (Some(name), Some(weights), None) => Ok(Self::engine(name, weights)),
            (None, None, Some(command)) => Ok(Self::Program { command }),
            _ => bail!("a player has either a `name` and `params`, or a `command`"),
        }
    }
}

impl FromStr for PlayerSpec {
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
pub fn play_match(
    seed: Seed,
    player_specs: PerPlayer<&PlayerSpec>,
    conditions: &Conditions,
) -> Result<MatchRunner> {
    let mut runner =
        MatchRunner::new(seed, PerPlayer(player_specs.0.map(PlayerSpec::name)), conditions.clone());
    let [mut red, mut blue] =
        [player_specs[Player::Red].start(&runner)?, player_specs[Player::Blue].start(&runner)?];
    runner.play_out(PerPlayer([&mut *red, &mut *blue]), |_| {})?;
    Ok(runner)
}
