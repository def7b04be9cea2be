//! Versions that differ from one engine in the values of a few weights.

use std::ops::RangeInclusive;

use crate::analysis::what_if::engine::{Values, Weight, WeightTable};

const SWEEP_POINTS: usize = 7;

/// `values` with `weight` at each of several points of `range`, other than its own.
pub fn sweep(weight: &Weight, range: RangeInclusive<f64>, values: &Values) -> Vec<Values> {
    let gap = (range.end() - range.start()) / (SWEEP_POINTS - 1) as f64;
    let mut points = Vec::new();
    for index in 0..SWEEP_POINTS {
        points.push(rounded(weight, range.start() + gap * index as f64, gap));
    }
    points.dedup();
    points.retain(|&point| point != weight.value_in(values));
    points.into_iter().map(|point| values.with(weight, point)).collect()
}

/// `value` with few digits, but within a twentieth of `step` of where it was, however narrow the
/// weight's range is.
pub fn rounded(weight: &Weight, value: f64, step: f64) -> f64 {
    let decimals = (1.0 - step.abs().log10().floor()).clamp(0.0, 300.0) as usize;
    weight.nearest(format!("{value:.decimals$}").parse().unwrap_or(value))
}

/// How `edited` differs from `base`: `predator_3 -3 → 0, duel 1 → 0`.
pub fn edit_name(table: &WeightTable, base: &Values, edited: &Values) -> String {
    changes_in_words(table, base, edited).join(", ")
}

/// The same, one weight at a time.
pub fn changes_in_words(table: &WeightTable, base: &Values, edited: &Values) -> Vec<String> {
    let differences = table.differences(base, edited);
    let parts = differences.iter().map(|(weight, from, to)| {
        format!("{} {} → {}", weight.name, short(*from, weight), short(*to, weight))
    });
    parts.collect()
}

/// Whether an edit does nothing but set weights to 0, which switches off what they weigh.
pub fn switches_off(set: &Values) -> bool {
    set.0.values().all(|&value| value == 0.0)
}

/// To a thousandth of the weight's range.
pub fn short(value: f64, weight: &Weight) -> f64 {
    rounded(weight, value, weight.span() / 1000.0)
}
