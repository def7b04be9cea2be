//! Measures strength against the field at several values of one weight, all on the same seeds.

use std::ops::{ControlFlow, RangeInclusive};

use anyhow::Result;

use super::forfeits::{forfeits, in_words};
use super::series::{Rules, Series};
use super::standings::Standings;
use super::tune::rounded;
use super::workers::Workers;
use crate::analysis::what_if::engine::{Engine, Values, Weight};
use crate::arena::players::player_spec::PlayerSpec;
use crate::arena::stats::score::Estimate;
use crate::game::random::Seed;

#[derive(Clone, Debug)]
pub struct Sweep {
    pub engine: Engine,
    /// The values of all other weights.
    pub values: Values,
    pub weight: Weight,
    /// The values of `weight` to measure.
    pub points: Vec<f64>,
    pub field: Vec<PlayerSpec>,
    pub rules: Rules,
    pub seeds: RangeInclusive<Seed>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct SweepPoint {
    pub value: f64,
    pub standings: Standings,
}

impl SweepPoint {
    /// The score against the field, in percent.
    pub fn strength(&self) -> Estimate {
        self.standings.total.sample.score().percent()
    }
}

/// Up to `count` different values that `weight` allows, evenly spread over `range`.
pub fn spread(weight: &Weight, range: RangeInclusive<f64>, count: usize) -> Vec<f64> {
    let gap = (range.end() - range.start()) / count.saturating_sub(1).max(1) as f64;
    let mut values: Vec<f64> = (0..count)
        .map(|index| weight.nearest(rounded(range.start() + gap * index as f64)))
        .collect();
    values.dedup();
    values
}

impl Sweep {
    /// Plays every seed, showing `watch` all the points after each.
    pub fn run(
        &self,
        workers: &Workers,
        mut watch: impl FnMut(&[SweepPoint]),
    ) -> Result<Vec<SweepPoint>> {
        let series = self.series();
        let point = |(&value, series)| SweepPoint {
            value: self.weight.nearest(value),
            standings: Standings::new(series),
        };
        let mut points: Vec<SweepPoint> = self.points.iter().zip(&series).map(point).collect();
        let mut seeds_played = 0;
        workers.play(&series, self.seeds.clone(), |rounds| {
            for (point, round) in points.iter_mut().zip(&rounds) {
                point.standings.add_round(round);
            }
            seeds_played += 1;
            workers.progress.set(seeds_played, self.seeds.size_hint().0);
            watch(&points);
            Ok(ControlFlow::Continue(()))
        })?;
        Ok(points)
    }

    /// A sentence to show with `points`, if any of their games was forfeited.
    pub fn warning(&self, points: &[SweepPoint]) -> Option<String> {
        let series = self.series();
        let all: Vec<_> = series
            .iter()
            .zip(points)
            .flat_map(|(series, point)| forfeits(series, &point.standings))
            .collect();
        (!all.is_empty()).then(|| format!("The curve may mislead: {}.", in_words(&all)))
    }

    fn series(&self) -> Vec<Series> {
        let series_at = |&value: &f64| {
            let name = format!("{}={value}", self.weight.name);
            let player = PlayerSpec::of(&self.engine, &self.values.with(&self.weight, value), name);
            Series::new(player, self.field.clone(), self.rules)
        };
        self.points.iter().map(series_at).collect()
    }
}
