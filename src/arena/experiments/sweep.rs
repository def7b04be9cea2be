//! Measures strength against the field at several values of one weight, all on the same seeds.

use std::ops::{ControlFlow, RangeInclusive};

use anyhow::Result;

use super::series::{Rules, Series, Workers};
use super::standings::Tally;
use super::tune::rounded;
use crate::arena::players::player_spec::PlayerSpec;
use crate::arena::stats::score::Estimate;
use crate::bot::weights::{WeightSpec, Weights};
use crate::game::random::Seed;

#[derive(Clone, Debug)]
pub struct Sweep {
    /// The values of all other weights.
    pub weights: Weights,
    pub spec: &'static WeightSpec,
    pub values: Vec<f64>,
    pub field: Vec<PlayerSpec>,
    pub rules: Rules,
    pub seeds: RangeInclusive<Seed>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct SweepPoint {
    pub value: f64,
    pub tally: Tally,
}

impl SweepPoint {
    /// The score against the field, in percent.
    pub fn strength(&self) -> Estimate {
        self.tally.sample.score().percent()
    }
}

/// Up to `count` different values that `spec` allows, evenly spread over `range`.
pub fn spread(spec: &WeightSpec, range: RangeInclusive<f64>, count: usize) -> Vec<f64> {
    let gap = (range.end() - range.start()) / count.saturating_sub(1).max(1) as f64;
    let mut values: Vec<f64> =
        (0..count).map(|index| spec.nearest(rounded(range.start() + gap * index as f64))).collect();
    values.dedup();
    values
}

impl Sweep {
    /// Plays every seed, showing `watch` all the points after each.
    pub fn run(&self, workers: &Workers, mut watch: impl FnMut(&[SweepPoint])) -> Result<Vec<SweepPoint>> {
        let point = |&value| SweepPoint { value: self.spec.nearest(value), tally: Tally::default() };
        let mut points: Vec<SweepPoint> = self.values.iter().map(point).collect();
        let series: Vec<Series> = points.iter().map(|point| self.series_at(point.value)).collect();
        let mut seeds_played = 0;
        workers.play(&series, self.seeds.clone(), |rounds| {
            for (point, round) in points.iter_mut().zip(&rounds) {
                point.tally.add_seed(round);
            }
            seeds_played += 1;
            workers.progress.set(seeds_played, self.seeds.size_hint().0);
            watch(&points);
            Ok(ControlFlow::Continue(()))
        })?;
        Ok(points)
    }

    fn series_at(&self, value: f64) -> Series {
        let mut weights = self.weights.clone();
        self.spec.set_in(&mut weights, value);
        let player = PlayerSpec::engine(format!("{}={value}", self.spec.name), weights);
        Series { player, opponents: self.field.clone(), rules: self.rules }
    }
}
