//! Tunes weights by SPSA, Spall's simultaneous perturbation stochastic approximation.
//!
//! Each step nudges every weight up or down at random, plays that version and its opposite on the same
//! new seeds, and moves towards the better one. A step costs the same however many weights there are.

use std::ops::{ControlFlow, RangeInclusive};

use anyhow::{ensure, Result};
use serde::{Deserialize, Serialize};

use super::ab_test::AbTest;
use super::game_result::GameResult;
use super::series::{Rules, Series, Workers};
use crate::arena::players::player_spec::PlayerSpec;
use crate::bot::weights::{Kind, WeightSpec, Weights};
use crate::game::random::{Random, Seed};
use crate::replay::json::JsonFile;
use crate::replay::preset::find_weight;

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
    pub start: Weights,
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
}

impl JsonFile for Tuning {
    const KIND: &'static str = "tuning";
    const VERSION: u32 = 1;
}

impl Tuning {
    pub fn new(goal: Goal) -> Result<Self> {
        let values = goal.specs()?.iter().map(|spec| spec.value_in(&goal.start)).collect();
        Ok(Self { goal, steps_done: 0, values })
    }

    pub fn is_done(&self) -> bool {
        self.steps_done >= self.goal.steps
    }

    /// The best weights so far.
    pub fn weights(&self) -> Result<Weights> {
        self.goal.weights_with(self.values.iter().map(|&value| rounded(value)))
    }

    /// Takes one step. If it fails or is cancelled, nothing has changed.
    pub fn step(&mut self, workers: &Workers) -> Result<()> {
        let (goal, step) = (&self.goal, f64::from(self.steps_done));
        let specs = goal.specs()?;
        ensure!(specs.len() == self.values.len(), "the checkpoint does not have a value for each weight");

        // Neighbouring seeds would give this generator similar first draws.
        let mut random = Random::new(Seed::from(self.steps_done).wrapping_mul(0x2545_F491_4F6C_DD1D));
        let shrink = (step + 1.0).powf(-NUDGE_DECAY);
        let nudge = |spec: &&WeightSpec| [-1.0, 1.0][random.below(2)] * nudge_size(spec, &goal.start, shrink);
        let nudges: Vec<f64> = specs.iter().map(nudge).collect();
        let nudged =
            |sign: f64| self.values.iter().zip(&nudges).map(move |(value, nudge)| value + sign * nudge);
        let series = [goal.series(nudged(1.0))?, goal.series(nudged(-1.0))?];

        let mut advantage = 0.0;
        workers.play(&series, goal.training_seeds(self.steps_done), |rounds| {
            advantage += (mean_reward(&rounds[0]) - mean_reward(&rounds[1])) / f64::from(goal.seeds_per_step);
            Ok(ControlFlow::Continue(()))
        })?;

        let warm_up = f64::from(goal.steps) / 10.0 + 1.0;
        let rate = FIRST_MOVE * (warm_up / (warm_up + step)).powf(MOVE_DECAY) / (shrink * shrink);
        for ((value, nudge), spec) in self.values.iter_mut().zip(&nudges).zip(specs) {
            *value = (*value + rate * advantage * nudge).clamp(spec.min, spec.max);
        }
        self.steps_done += 1;
        Ok(())
    }

    /// The result against the start, on seeds from 1 up, none of which it has trained on.
    pub fn confirmation(&self, seed_count: u32) -> Result<AbTest> {
        let Goal { start, opponents, rules, .. } = self.goal.clone();
        Ok(AbTest {
            edited: self.weights()?,
            unedited: start,
            field: opponents,
            rules,
            seeds: 1..=seed_count.into(),
        })
    }
}

impl Goal {
    fn specs(&self) -> Result<Vec<&'static WeightSpec>> {
        self.weight_names.iter().map(|name| find_weight(name)).collect()
    }

    fn weights_with(&self, values: impl Iterator<Item = f64>) -> Result<Weights> {
        let mut weights = self.start.clone();
        for (spec, value) in self.specs()?.into_iter().zip(values) {
            spec.set_in(&mut weights, value);
        }
        Ok(weights)
    }

    fn series(&self, values: impl Iterator<Item = f64>) -> Result<Series> {
        let player = PlayerSpec::engine("nudged", self.weights_with(values)?);
        Ok(Series { player, opponents: self.opponents.clone(), rules: self.rules })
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
fn nudge_size(spec: &WeightSpec, start: &Weights, shrink: f64) -> f64 {
    let range = spec.max - spec.min;
    let size = shrink * (0.3 * spec.value_in(start).abs()).clamp(0.04 * range, 0.15 * range);
    if spec.kind == Kind::Real {
        size
    } else {
        size.max(WHOLE_NUDGE)
    }
}

/// From -1 to 1. Unlike a count of wins, it also tells a narrow loss from a rout, so it needs fewer games.
fn mean_reward(games: &[GameResult]) -> f64 {
    let reward = |margin: f64| margin / (margin.abs() + HALF_REWARD_MARGIN);
    games.iter().map(|game| reward(game.margin().into())).sum::<f64>() / games.len() as f64
}
