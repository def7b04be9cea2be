//! The options that choose an engine, and values for its weights.

use std::path::PathBuf;

use anyhow::{bail, Result};

use super::interrupt;
use super::options::path_parser;
use super::output::print_note;
use crate::analysis::what_if::engine::{Engine, UnknownWeight, Values};
use crate::arena::players::player_spec::PlayerSpec;
use crate::bot::weights::Weights;

#[derive(clap::Args)]
pub struct WeightOptions {
    /// A preset's name or file
    #[arg(long, value_name = "P", value_parser = path_parser())]
    preset: Option<PathBuf>,
    /// Change one weight; may be repeated
    #[arg(long, value_name = "NAME=VALUE")]
    set: Vec<String>,
}

#[derive(clap::Args)]
pub struct EngineOptions {
    /// The bot to ask: cmd:COMMAND, or a preset's name or file; by default the built-in engine
    #[arg(long, value_name = "PLAYER")]
    pub bot: Option<String>,
    #[command(flatten)]
    pub weights: WeightOptions,
}

impl WeightOptions {
    pub fn is_given(&self) -> bool {
        self.preset.is_some() || !self.set.is_empty()
    }

    /// The named preset, or else `base`, with the changes applied.
    pub fn applied_to(&self, engine: &Engine, base: Values) -> Result<Values> {
        let mut values = match &self.preset {
            Some(preset) => engine.load_preset(preset)?,
            None => base,
        };
        apply_assignments(engine, &mut values, &self.set)?;
        Ok(values)
    }

    /// The weights for the linked engine to play with.
    pub fn resolve(&self) -> Result<Weights> {
        Ok(self.applied_to(&Engine::Linked, Values::default())?.to_weights())
    }
}

impl EngineOptions {
    pub fn is_given(&self) -> bool {
        self.bot.is_some() || self.weights.is_given()
    }

    pub fn resolve(&self) -> Result<(Engine, Values)> {
        self.resolve_from(Values::default())
    }

    /// The chosen engine and its values. Without `--bot`, that is the linked engine, starting from
    /// `base`.
    pub fn resolve_from(&self, base: Values) -> Result<(Engine, Values)> {
        let (engine, base) = match &self.bot {
            Some(player) => open_engine(&player.parse()?)?,
            None => (Engine::Linked, base),
        };
        match self.weights.applied_to(&engine, base) {
            Err(error) if self.bot.is_none() && error.is::<UnknownWeight>() => {
                bail!("{error} For a weight of your own bot, add --bot")
            }
            values => Ok((engine, values?)),
        }
    }
}

/// The engine behind `player`, with a warning for each weight that it declares wrongly.
pub fn open_engine(player: &PlayerSpec) -> Result<(Engine, Values)> {
    let (engine, values) = player.open_engine(&interrupt::progress())?;
    for problem in engine.problems() {
        print_note(format_args!("warning: stderr of {}, {problem}", player.label()));
    }
    Ok((engine, values))
}

/// Applies each `NAME=VALUE`, and makes sure that the engine takes the result.
pub fn apply_assignments(engine: &Engine, values: &mut Values, set: &[String]) -> Result<()> {
    for assignment in set {
        engine.table().assign(values, assignment)?;
    }
    engine.ensure_takes(values, &interrupt::progress())
}
