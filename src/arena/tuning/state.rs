//! What a tuning is to do, and how far it has come. This is also its checkpoint file.

use anyhow::{ensure, Result};
use serde::{Deserialize, Serialize};

use crate::analysis::what_if::engine::{Engine, Values};
use crate::arena::experiments::series::Rules;
use crate::arena::experiments::verdict::Verdict;
use crate::arena::list::experiment::Finding;
use crate::arena::players::builds::Builds;
use crate::arena::players::player_spec::PlayerSpec;
use crate::arena::stats::score::Estimate;
use crate::game::random::Seed;
use crate::replay::json::{as_text, JsonFile, Migration};
use crate::replay::migrations;

/// How many players' forfeits are listed. Those of others are only counted.
const MAX_FORFEITERS: usize = 1000;

/// What is to be tuned.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Goal {
    /// The program that is tuned, if it is not the linked engine.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub command: Option<String>,
    pub start: Values,
    /// The names of the weights that may change.
    #[serde(rename = "parameters")]
    pub weight_names: Vec<String>,
    /// The starting version is played too.
    pub opponents: Vec<PlayerSpec>,
    #[serde(flatten)]
    pub rules: Rules,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tuning {
    pub goal: Goal,
    #[serde(default)]
    pub builds: Builds,
    /// Values to go on from, unless games show them to be weaker than the start.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub suggestion: Option<Values>,
    #[serde(default)]
    pub progress: Reached,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Reached {
    /// Values that a suggestion brought, and that no game has shown to be better or worse.
    pub inherited: Values,
    /// In the order in which they were made. Each gain is over the rounds before its own.
    pub proven: Vec<TestedEdit>,
    /// All of them together, against the start.
    pub together: Option<Finding>,
    /// The edits of the last round that were not proven.
    pub unproven: Vec<TestedEdit>,
    pub games: u64,
    /// The rounds that have proven nothing. Each makes the later ones twice as long.
    pub barren_rounds: u32,
    /// Whether no edit of the weights changed a move in the games recorded, which ends the run.
    #[serde(skip)]
    pub has_no_edit_to_try: bool,
    /// Training counts down from here, which leaves all positive seeds fair for testing.
    #[serde(with = "as_text")]
    pub next_seed: Seed,
    pub forfeits: Forfeits,
}

/// New values for one weight or a few, and what games made of them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TestedEdit {
    /// For each of its weights, such as `discount 0 → 0.85`.
    pub changes: Vec<String>,
    pub set: Values,
    pub games: u64,
    /// In percentage points of score.
    pub gain: Estimate,
    /// In the game's own points.
    pub margin: Estimate,
    /// Whether the bot forfeits clearly more games with it than without.
    pub causes_forfeits: bool,
}

/// The games of a tuning that were lost by a crash, a timeout or an invalid command.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Forfeits {
    pub games: u64,
    pub players: Vec<Forfeiter>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Forfeiter {
    /// A program's name has its weights.
    pub name: String,
    pub games: u64,
    /// The seed, the turn and the cause of its first forfeit, with the end of its stderr.
    pub first: String,
}

impl JsonFile for Tuning {
    const KIND: &'static str = "tuning";
    const VERSION: u32 = 2;
    const MIGRATION: Option<Migration> = Some(migrations::checkpoints::suggest_spsa_values);
}

impl Goal {
    /// Every weight of `engine` may change.
    pub fn new(engine: &Engine, start: &Values, opponents: Vec<PlayerSpec>, rules: Rules) -> Self {
        Self {
            command: engine.command().map(str::to_owned),
            start: engine.table().complete(start),
            weight_names: engine.table().iter().map(|weight| weight.name.clone()).collect(),
            opponents,
            rules,
        }
    }
}

impl Tuning {
    /// The start with every proven edit.
    pub fn best(&self) -> Values {
        let mut values = self.goal.start.overlaid(&self.progress.inherited);
        for edit in &self.progress.proven {
            values = values.overlaid(&edit.set);
        }
        values
    }

    /// Goes on from `checkpoint`, if that is of the same goal. `players` are those of the builds.
    pub(super) fn resume<'a>(
        &mut self,
        checkpoint: Self,
        players: impl Iterator<Item = &'a PlayerSpec>,
    ) -> Result<()> {
        // This also keeps a checkpoint from bringing commands of its own.
        ensure!(checkpoint.goal == self.goal, "it is from a run with other options or opponents");
        // A suggestion is tested anew, so it may come from any build.
        if checkpoint.suggestion.is_none() {
            self.builds.reconcile(&checkpoint.builds, players)?;
            self.progress = checkpoint.progress;
        }
        self.suggestion = checkpoint.suggestion;
        Ok(())
    }
}

impl TestedEdit {
    pub fn name(&self) -> String {
        self.changes.join(", ")
    }

    /// Whether its wins and its margins both lean its way, though not clearly.
    pub fn looks_good(&self) -> bool {
        let leans = self.gain.value > 0.0 && self.margin.value > 0.0;
        leans && !self.is_stronger() && !self.causes_forfeits
    }

    pub fn is_stronger(&self) -> bool {
        Verdict::of(self.gain) == Verdict::Stronger && !self.causes_forfeits
    }
}

impl Forfeits {
    pub(super) fn add(&mut self, name: String, games: u64, first: String) {
        self.games += games;
        if let Some(known) = self.players.iter_mut().find(|known| known.name == name) {
            known.games += games;
        } else if self.players.len() < MAX_FORFEITERS {
            self.players.push(Forfeiter { name, games, first });
        }
    }
}
