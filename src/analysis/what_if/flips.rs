//! Which weights can flip one pac's command on one turn, and at which values.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;

use anyhow::Result;

use super::engine::{Decided, Engine, Values, Weight};
use super::position::EditedTurn;
use crate::bot::weights::Kind;
use crate::game::command::Command;
use crate::game::pac::PacId;
use crate::support::progress::Progress;
use crate::support::thread_pool::run_in_order;

/// A weight is tried this far either side of its value, in shares of its range, and at both ends.
/// Two flips that undo each other between neighbouring tries are missed.
const OFFSETS: [f64; 8] = [0.02, 0.06, 0.12, 0.2, 0.3, 0.42, 0.56, 0.75];
/// A flip is narrowed down to this share of the range, which is about a pixel of a slider.
const RESOLUTION: f64 = 1.0 / 256.0;

/// One decision, with everything fixed but the weights that are varied.
#[derive(Clone, Copy)]
pub struct Probe<'a> {
    pub engine: &'a Engine,
    pub position: EditedTurn<'a>,
    pub pac: PacId,
    pub values: &'a Values,
}

/// Values of one weight that give the same command. Both ends have been tried.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stretch {
    pub low: f64,
    pub high: f64,
    pub command: Command,
}

/// A weight that can flip the command.
#[derive(Clone, Debug, PartialEq)]
pub struct Flip {
    pub weight: Weight,
    /// Its whole range from the lowest value up, the stretch of today's command included.
    pub stretches: Vec<Stretch>,
    /// The nearest value that gives another command, and that command.
    pub nearest: (f64, Command),
    /// How far that value is, as a share of the range.
    pub size: f64,
}

/// A value, and the command that it gives.
type Sample = (f64, Command);

impl Probe<'_> {
    /// Every weight that can flip the command, the smallest change first. `watch` sees the list as
    /// it grows.
    pub fn flips(
        &self,
        jobs: NonZeroUsize,
        progress: &Progress,
        mut watch: impl FnMut(&[Flip]),
    ) -> Result<Vec<Flip>> {
        let table = self.engine.table();
        let now = self.decide(self.values, progress)?;
        let mut flips = Vec::<Flip>::new();
        let mut scanned = 0;
        run_in_order(
            jobs,
            table.iter(),
            |weight| self.flip(weight, &now, progress),
            |flip| {
                scanned += 1;
                progress.set(scanned, table.0.len());
                if let Some(flip) = flip {
                    flips.insert(flips.partition_point(|other| other.size <= flip.size), flip);
                    watch(&flips);
                }
                Ok(ControlFlow::Continue(()))
            },
        )?;
        Ok(flips)
    }

    fn flip(&self, weight: &Weight, now: &Decided, progress: &Progress) -> Result<Option<Flip>> {
        let stretches = self.stretches(weight, now, progress)?.unwrap_or_default();
        Ok(Flip::new(weight, weight.value_in(self.values), now.orders[self.pac], stretches))
    }

    pub fn decide(&self, values: &Values, progress: &Progress) -> Result<Decided> {
        self.engine.decide(&self.position, values, progress)
    }

    /// The commands along the range of `weight`, or `None` if it plays no part on this turn.
    pub fn stretches(
        &self,
        weight: &Weight,
        now: &Decided,
        progress: &Progress,
    ) -> Result<Option<Vec<Stretch>>> {
        let current = weight.value_in(self.values);
        let mut samples = vec![(current, now.orders[self.pac])];
        let mut plays_a_part = now.evidence.is_none();
        for end in [weight.min, weight.max].into_iter().filter(|&end| end != current) {
            let decided = self.decide(&self.values.with(weight, end), progress)?;
            plays_a_part |= decided != *now;
            samples.push((end, decided.orders[self.pac]));
        }
        if !plays_a_part {
            return Ok(None);
        }
        for offset in OFFSETS.into_iter().flat_map(|offset| [-offset, offset]) {
            let value =
                round_value(weight, current + offset * weight.span(), weight.span() / 100.0);
            if samples.iter().all(|&(tried, _)| tried != value) {
                samples.push(self.sample(weight, value, progress)?);
            }
        }
        samples.sort_by(|a, b| a.0.total_cmp(&b.0));
        self.narrow_down(weight, &mut samples, progress)?;
        let runs = samples.chunk_by(|a, b| a.1 == b.1);
        let stretches = runs.map(|run| Stretch {
            low: run[0].0,
            high: run[run.len() - 1].0,
            command: run[0].1,
        });
        Ok(Some(stretches.collect()))
    }

    /// Halves each gap between two different commands.
    fn narrow_down(
        &self,
        weight: &Weight,
        samples: &mut Vec<Sample>,
        progress: &Progress,
    ) -> Result<()> {
        let mut index = 1;
        while let Some(&(high, above)) = samples.get(index) {
            let (low, below) = samples[index - 1];
            let is_wide = weight.kind != Kind::Real || high - low > RESOLUTION * weight.span();
            match between(weight, low, high) {
                Some(middle) if below != above && is_wide => {
                    samples.insert(index, self.sample(weight, middle, progress)?)
                }
                _ => index += 1,
            }
        }
        Ok(())
    }

    fn sample(&self, weight: &Weight, value: f64, progress: &Progress) -> Result<Sample> {
        Ok((value, self.decide(&self.values.with(weight, value), progress)?.orders[self.pac]))
    }
}

impl Stretch {
    /// Its value that is nearest to `value`.
    pub fn nearest(&self, value: f64) -> f64 {
        value.clamp(self.low, self.high)
    }
}

impl Flip {
    fn new(
        weight: &Weight,
        current: f64,
        command: Command,
        stretches: Vec<Stretch>,
    ) -> Option<Self> {
        let others = stretches.iter().filter(|stretch| stretch.command != command);
        let distance = |sample: &Sample| (sample.0 - current).abs();
        let nearest = others
            .map(|stretch| (stretch.nearest(current), stretch.command))
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
        Some(Self {
            weight: weight.clone(),
            stretches,
            nearest,
            size: distance(&nearest) / weight.span(),
        })
    }
}

/// A value near the middle of the two, with few digits. `None` if the weight can have none between
/// them.
pub fn between(weight: &Weight, a: f64, b: f64) -> Option<f64> {
    let middle = round_value(weight, a / 2.0 + b / 2.0, (b - a).abs() / 2.0);
    (a.min(b) < middle && middle < a.max(b)).then_some(middle)
}

/// `value` rounded to the largest power of ten within `precision`, since people will read and type it.
fn round_value(weight: &Weight, value: f64, precision: f64) -> f64 {
    let decimals = (-precision.log10().floor()).clamp(0.0, 20.0) as usize;
    weight.nearest(format!("{value:.decimals$}").parse().unwrap_or(value))
}

/// The nearest value of one weight that gives a wanted command, of all that `flips` have found.
/// A weight that `is_cause` comes before any other, however small the other's edit.
pub fn smallest_edit<'a>(
    flips: impl Iterator<Item = &'a Flip>,
    values: &Values,
    is_cause: impl Fn(&Weight) -> bool,
    is_wanted: impl Fn(Command) -> bool,
) -> Option<(&'a Weight, f64)> {
    let mut smallest: Option<((bool, f64), &Weight, f64)> = None;
    for Flip { weight, stretches, .. } in flips {
        let current = weight.value_in(values);
        for stretch in stretches.iter().filter(|stretch| is_wanted(stretch.command)) {
            let value = stretch.nearest(current);
            let rank = (!is_cause(weight), (value - current).abs() / weight.span());
            if smallest.is_none_or(|(best, ..)| rank < best) {
                smallest = Some((rank, weight, value));
            }
        }
    }
    smallest.map(|(_, weight, value)| (weight, value))
}
