//! Who can play: our engine with some weights, or any program.

use std::str::FromStr;

use anyhow::{bail, ensure, Result};
use serde::{Deserialize, Serialize};

use super::assisted::{Assistance, AssistedAgent};
use super::linked_engine::EngineAgent;
use super::program::ProgramAgent;
use crate::analysis::what_if::engine::{split_off_settings, Engine, Values};
use crate::arena::match_runner::{Agent, Conditions, MatchRunner};
use crate::bot::weights::Weights;
use crate::bot::Bot;
use crate::game::pac::{PerPlayer, Player};
use crate::game::random::Seed;
use crate::replay::preset::load_preset;
use crate::support::label::label;
use crate::support::process::CommandLine;
use crate::support::progress::Progress;
use crate::support::typed::typed_path;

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
        /// What to call it, where its command is that of a copy.
        #[serde(skip_serializing_if = "Option::is_none")]
        name: Option<String>,
    },
    /// A player with one part of its decisions made for it. Only a diagnosis has these.
    Assisted { player: Box<PlayerSpec>, assistance: Assistance },
}

/// Read first, since an untagged enum would hide which weight of a file is wrong.
#[derive(Deserialize)]
struct StoredPlayer {
    name: Option<String>,
    #[serde(rename = "params")]
    weights: Option<Weights>,
    command: Option<String>,
    player: Option<Box<PlayerSpec>>,
    assistance: Option<Assistance>,
}

impl PlayerSpec {
    pub fn engine(name: impl Into<String>, weights: Weights) -> Self {
        Self::Engine { name: name.into(), weights: Box::new(weights) }
    }

    pub fn program(command: impl Into<String>) -> Self {
        Self::Program { command: command.into(), name: None }
    }

    /// `engine` with these values. A program is named by its command, and the linked engine by `name`.
    pub fn of(engine: &Engine, values: &Values, name: impl Into<String>) -> Self {
        match engine {
            Engine::Linked => Self::engine(name, values.to_weights()),
            Engine::Program(program) => Self::Program {
                command: program.command_with(values),
                name: program.original_with(values).map(|original| format!("cmd:{original}")),
            },
        }
    }

    /// Its values, if it is a version of `engine`.
    pub fn values_for(&self, engine: &Engine) -> Option<Values> {
        let Some(command) = engine.command() else {
            let Self::Engine { weights, .. } = self else { return None };
            return Some(Values::from(&**weights));
        };
        let (own_command, settings) = split_off_settings(self.command()?);
        if !CommandLine::parse(&own_command).ok()?.is_like(&CommandLine::parse(command).ok()?) {
            return None;
        }
        let mut values = Values::default();
        for setting in settings {
            engine.table().assign(&mut values, &setting).ok()?;
        }
        Some(values)
    }

    /// The engine behind this player, and its values. A program is run for one turn, to learn its
    /// weights.
    pub fn open_engine(&self, progress: &Progress) -> Result<(Engine, Values)> {
        match self {
            Self::Engine { weights, .. } => Ok((Engine::Linked, Values::from(&**weights))),
            Self::Program { command, .. } => Engine::program(command, progress),
            Self::Assisted { player, .. } => player.open_engine(progress),
        }
    }

    pub fn name(&self) -> String {
        match self {
            Self::Engine { name, .. } => name.clone(),
            Self::Program { name: Some(name), .. } => name.clone(),
            Self::Program { command, .. } => format!("cmd:{command}"),
            Self::Assisted { player, assistance } => {
                format!("{}'s {} for {}", assistance.name, assistance.part.name(), player.name())
            }
        }
    }

    pub fn renamed(&self, name: String) -> Self {
        match self.clone() {
            Self::Engine { weights, .. } => Self::Engine { name, weights },
            Self::Program { command, .. } => Self::Program { command, name: Some(name) },
            assisted @ Self::Assisted { .. } => assisted,
        }
    }

    /// A program of the same name that another command runs.
    pub fn run_by(&self, command: String) -> Self {
        if let Self::Assisted { player, assistance } = self {
            let player = Box::new(player.run_by(command));
            return Self::Assisted { player, assistance: assistance.clone() };
        }
        Self::Program { command, name: Some(self.name()) }
    }

    /// Its name, fit to stand in a sentence.
    pub fn label(&self) -> String {
        label(&self.name())
    }

    /// The command that runs it, if it needs one.
    pub fn command(&self) -> Option<&str> {
        match self {
            Self::Engine { .. } => None,
            Self::Program { command, .. } => Some(command),
            Self::Assisted { player, .. } => player.command(),
        }
    }

    pub fn assistance(&self) -> Option<&Assistance> {
        let Self::Assisted { assistance, .. } = self else { return None };
        Some(assistance)
    }

    /// Whether it is held to a time limit, which a busy machine can make it miss.
    pub fn can_time_out(&self) -> bool {
        self.command().is_some()
    }

    /// Whether its games follow from their seeds, so that its answers need not be stored.
    pub fn is_repeatable(&self) -> bool {
        self.command().is_none()
    }

    /// `None` for the linked engine, and for a command that cannot be split.
    pub fn command_line(&self) -> Option<CommandLine> {
        CommandLine::parse(self.command()?).ok()
    }

    /// Whether the two are the same but for their names.
    pub fn plays_like(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Engine { weights, .. }, Self::Engine { weights: others, .. }) => {
                weights == others
            }
            (Self::Assisted { .. }, _) | (_, Self::Assisted { .. }) => self == other,
            _ => self.command() == other.command(),
        }
    }

    /// Reads players that meet `others`. Where two presets would share a name, each is named as it
    /// was typed.
    pub fn parse_all(texts: &[impl AsRef<str>], others: &[Self]) -> Result<Vec<Self>> {
        let players =
            texts.iter().map(|text| text.as_ref().parse()).collect::<Result<Vec<Self>>>()?;
        let mut named = Vec::new();
        for (player, text) in players.iter().zip(texts) {
            let has_namesake = players.iter().chain(others).any(|other| player.is_namesake(other));
            named.push(match player {
                Self::Engine { weights, .. } if has_namesake => {
                    Self::engine(text.as_ref().trim(), *weights.clone())
                }
                _ => player.clone(),
            });
        }
        Ok(named)
    }

    fn is_namesake(&self, other: &Self) -> bool {
        self.name() == other.name() && !self.plays_like(other)
    }

    /// Starts this player for the game at `runner`.
    pub fn start(&self, runner: &MatchRunner) -> Result<Box<dyn Agent>> {
        match self {
            Self::Engine { weights, .. } => Ok(Box::new(engine_agent(weights, runner))),
            Self::Program { command, .. } => {
                let maze = runner.game.maze().clone();
                Ok(Box::new(ProgramAgent::start(command, maze, &runner.conditions)?))
            }
            Self::Assisted { player, assistance } => {
                Ok(Box::new(AssistedAgent::new(player.start(runner)?, assistance, runner)))
            }
        }
    }

    /// Starts it as an agent that can be copied in the middle of a game, if it can be one.
    pub fn linked_agent(&self, runner: &MatchRunner) -> Option<EngineAgent> {
        let Self::Engine { weights, .. } = self else { return None };
        Some(engine_agent(weights, runner))
    }
}

impl TryFrom<StoredPlayer> for PlayerSpec {
    type Error = anyhow::Error;

    fn try_from(stored: StoredPlayer) -> Result<Self> {
        let StoredPlayer { name, weights, command, player, assistance } = stored;
        if let (Some(player), Some(assistance)) = (player, assistance) {
            return Ok(Self::Assisted { player, assistance });
        }
        match (name, weights, command) {
            (Some(name), Some(weights), None) => Ok(Self::engine(name, weights)),
            (name, None, Some(command)) => Ok(Self::Program { command, name }),
            _ => bail!("a player has either a `name` and `params`, or a `command`"),
        }
    }
}

impl FromStr for PlayerSpec {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        if let Some(command) = text.trim().strip_prefix("cmd:").map(str::trim) {
            ensure!(
                !command.is_empty(),
                "`cmd:` needs a command after it, as in \"cmd:python3 bot.py\""
            );
            return Ok(Self::program(command));
        }
        let path = typed_path(text);
        match load_preset(&path.to_string_lossy()) {
            Ok(weights) => {
                Ok(Self::engine(path.file_stem().unwrap_or_default().to_string_lossy(), weights))
            }
            Err(error) if path.extension() == Some("json".as_ref()) => Err(error),
            Err(error) => {
                bail!("{error:#}. If it is a bot to run, write \"cmd:{}\"", label(text.trim()))
            }
        }
    }
}

fn engine_agent(weights: &Weights, runner: &MatchRunner) -> EngineAgent {
    EngineAgent::new(Bot::new(runner.tables(), weights.clone()), runner.conditions.detail)
}

/// Plays a whole match.
pub fn play_match(
    seed: Seed,
    player_specs: PerPlayer<&PlayerSpec>,
    conditions: &Conditions,
) -> Result<MatchRunner> {
    let names = PerPlayer(player_specs.0.map(PlayerSpec::name));
    let mut runner = MatchRunner::new(seed, names, conditions.clone());
    let mut red = player_specs[Player::Red].start(&runner)?;
    let mut blue = player_specs[Player::Blue].start(&runner)?;
    runner.play_out(PerPlayer([&mut *red, &mut *blue]), |_| {})?;
    Ok(runner)
}
