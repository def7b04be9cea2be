//! Tunes weights by SPSA, Spall's simultaneous perturbation stochastic approximation.
//!
//! Each step nudges every weight up or down at random, plays that version and its opposite on the
//! same new seeds, and moves towards the better one. A step costs the same however many weights
//! there are.

use std::ops::{ControlFlow, RangeInclusive};

use anyhow::{ensure, Result};
use serde::{Deserialize, Serialize};

use super::ab_test::AbTest;
use super::game_result::GameResult;
use super::series::{Rules, Series};
use super::workers::Workers;
use crate::analysis::what_if::engine::{Engine, Values, Weight};
use crate::arena::players::builds::{Builds, RebuildGuard};
use crate::arena::players::player_spec::PlayerSpec;
use crate::bot::weights::Kind;
use crate::game::random::{Random, Seed};
use crate::replay::json::JsonFile;

/// Spall's recommended exponents, by which the moves and the nudges shrink.
const MOVE_DECAY: f64 = 0.602;
const NUDGE_DECAY: f64 = 0.101;
/// The first move, in nudges, for each unit of difference in reward.
const FIRST_MOVE: f64 = 1.5;
/// The margin that earns half the reward of a rout.
const HALF_REWARD_MARGIN: f64 = 10.0;
/// A nudge that always reaches another whole number.
const WHOLE_NUDGE: f64 = 0.6;

/// What is to be tuned. The result depends on nothing else.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Goal {
    /// The program that is tuned, if it is not the linked engine.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub command: Option<String>,
    pub start: Values,
    /// The names of the weights that may change.
    #[serde(rename = "parameters")]
    pub weight_names: Vec<String>,
    pub opponents: Vec<PlayerSpec>,
    #[serde(flatten)]
    pub rules: Rules,
    pub steps: u32,
    pub seeds_per_step: u16,
}

/// A run between two steps, which is also its checkpoint file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tuning {
    pub goal: Goal,
    pub steps_done: u32,
    /// The unrounded value of each of the goal's weights.
    values: Vec<f64>,
    #[serde(default)]
    builds: Builds,
}

impl JsonFile for Tuning {
    const KIND: &'static str = "tuning";
    const VERSION: u32 = 1;
}

impl Tuning {
    pub fn new(engine: &Engine, goal: Goal) -> Result<Self> {
        let values =
            goal.weights(engine)?.iter().map(|weight| weight.value_in(&goal.start)).collect();
        Ok(Self {
            builds: RebuildGuard::new(goal.players(engine).iter(), &Default::default())
                .builds(goal.players(engine).iter()),
            goal,
            steps_done: 0,
            values,
        })
    }

    /// Goes on from `checkpoint` instead, if that is of the same run.
    pub fn resume(&mut self, engine: &Engine, mut checkpoint: Self) -> Result<()> {
        if *engine == Engine::Linked {
            checkpoint.goal.start = checkpoint.goal.start.as_stored();
        }
        // This also keeps a checkpoint from bringing commands of its own.
        ensure!(checkpoint.goal == self.goal, "it is from a run with other options or opponents");
        ensure!(
            checkpoint.values.len() == self.values.len(),
            "it does not have a value for each weight"
        );
        self.builds.reconcile(&checkpoint.builds, self.goal.players(engine).iter())?;
        (self.steps_done, self.values) = (checkpoint.steps_done, checkpoint.values);
        Ok(())
    }

    pub fn is_done(&self) -> bool {
        self.steps_done >= self.goal.steps
    }

    /// The best values so far.
    pub fn best(&self, engine: &Engine) -> Result<Values> {
        self.goal.values_with(engine, self.values.iter().map(|&value| rounded(value)))
    }

    /// Takes one step. If it fails or is cancelled, nothing has changed.
    pub fn step(&mut self, engine: &Engine, workers: &Workers) -> Result<()> {
        let (goal, step) = (&self.goal, f64::from(self.steps_done));
        let weights = goal.weights(engine)?;

        // Neighbouring seeds would give this generator similar first draws.
        let mut random =
            Random::new(Seed::from(self.steps_done).wrapping_mul(0x2545_F491_4F6C_DD1D));
        let shrink = (step + 1.0).powf(-NUDGE_DECAY);
        let nudge = |weight: &&Weight| {
            [-1.0, 1.0][random.below(2)] * nudge_size(weight, &goal.start, shrink)
        };
        let nudges: Vec<f64> = weights.iter().map(nudge).collect();
        let nudged = |sign: f64| {
            self.values.iter().zip(&nudges).map(move |(value, nudge)| value + sign * nudge)
        };
        let series = [goal.series(engine, nudged(1.0))?, goal.series(engine, nudged(-1.0))?];

        let mut advantage = 0.0;
        workers.play(&series, goal.training_seeds(self.steps_done), |rounds| {
            advantage += (mean_reward(&rounds[0]) - mean_reward(&rounds[1]))
                / f64::from(goal.seeds_per_step);
            Ok(ControlFlow::Continue(()))
        })?;

        let warm_up = f64::from(goal.steps) / 10.0 + 1.0;
        let rate = FIRST_MOVE * (warm_up / (warm_up + step)).powf(MOVE_DECAY) / (shrink * shrink);
        for ((value, nudge), weight) in self.values.iter_mut().zip(&nudges).zip(weights) {
            *value = (*value + rate * advantage * nudge).clamp(weight.min, weight.max);
        }
        self.steps_done += 1;
        Ok(())
    }

    /// The result against the start, on seeds from 1 up, none of which it has trained on.
    pub fn confirmation(&self, engine: &Engine, seed_count: u32) -> Result<AbTest> {
        Ok(AbTest {
            edited: PlayerSpec::of(engine, &self.best(engine)?, "edited"),
            unedited: PlayerSpec::of(engine, &self.goal.start, "unedited"),
            field: self.goal.opponents.clone(),
            rules: self.goal.rules,
            seeds: 1..=seed_count.into(),
        })
    }
}

impl Goal {
    /// The starting version and its opponents.
    pub fn players(&self, engine: &Engine) -> Vec<PlayerSpec> {
        [PlayerSpec::of(engine, &self.start, "the tuned player")]
            .into_iter()
            .chain(self.opponents.clone())
            .collect()
    }

    fn weights<'a>(&self, engine: &'a Engine) -> Result<Vec<&'a Weight>> {
        self.weight_names.iter().map(|name| engine.table().find(name)).collect()
    }

    fn values_with(&self, engine: &Engine, numbers: impl Iterator<Item = f64>) -> Result<Values> {
        let mut values = self.start.clone();
        for (weight, number) in self.weights(engine)?.into_iter().zip(numbers) {
            values.set(weight, number);
        }
        Ok(values)
    }

    fn series(&self, engine: &Engine, numbers: impl Iterator<Item = f64>) -> Result<Series> {
        let player = PlayerSpec::of(engine, &self.values_with(engine, numbers)?, "nudged");
        Ok(Series::new(player, self.opponents.clone(), self.rules))
    }

    /// Training uses each negative seed once, which leaves all positive ones fair for testing.
    fn training_seeds(&self, step: u32) -> RangeInclusive<Seed> {
        let (step, count) = (Seed::from(step), Seed::from(self.seeds_per_step));
        -(step + 1) * count..=-step * count - 1
    }
}

/// `value` to four significant digits.
pub fn rounded(value: f64) -> f64 {
    format!("{value:.3e}").parse().unwrap_or(value)
}

/// A share of the starting value, but neither lost in the weight's range nor a large part of it.
fn nudge_size(weight: &Weight, start: &Values, shrink: f64) -> f64 {
    let range = weight.span();
    let size = shrink * (0.3 * weight.value_in(start).abs()).clamp(0.04 * range, 0.15 * range);
    if weight.kind == Kind::Real {
        size
    } else {
        size.max(WHOLE_NUDGE)
    }
}

/// From -1 to 1. Unlike a count of wins, it also tells a narrow loss from a rout, so it needs fewer
/// games.
fn mean_reward(games: &[GameResult]) -> f64 {
    let reward = |margin: f64| margin / (margin.abs() + HALF_REWARD_MARGIN);
    games.iter().map(|game| reward(game.margin().into())).sum::<f64>() / games.len() as f64
}
