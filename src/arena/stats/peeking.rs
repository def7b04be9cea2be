//! Two reasons to stop a test early, which both hold however often they are looked at.
//!
//! A 95% interval that is watched until it leaves out 0 will do so sooner or later, whatever the
//! truth. Robbins's normal-mixture confidence sequence is about twice as wide, and holds at all
//! times at once. Giving up on a difference that will hardly become clear can only take false
//! verdicts away.

use super::score::{Estimate, Z};

/// The chance that the sequence ever leaves out the truth. It is small, so that a verdict which may
/// come either early or from the 95% interval at the end is about as sure as that interval alone.
const ERROR_RATE: f64 = 0.005;
/// The mixture's weight in seeds. The sequence is narrowest after about 14 times as many.
const MIXTURE_SEEDS: f64 = 5.0;
/// With fewer seeds, a mean is too far from normal.
const LEAST_SEEDS: usize = 10;

/// A `difference` in percentage points over so many `seeds`, with the wider interval, if even that
/// leaves out 0.
pub fn clear_difference(difference: Estimate, seeds: usize) -> Option<Estimate> {
    let ratio = seeds as f64 / MIXTURE_SEEDS;
    let deviations = ((1.0 + 1.0 / ratio) * ((1.0 + ratio).ln() - 2.0 * ERROR_RATE.ln())).sqrt();
    let Estimate { value, low, high } = difference;
    let extra = (high - low) / 2.0 * (deviations / Z - 1.0);
    let wider = Estimate { value, low: (low - extra).max(-100.0), high: (high + extra).min(100.0) };
    (seeds >= LEAST_SEEDS && (wider.low > 0.0 || wider.high < 0.0)).then_some(wider)
}

/// Whether the rest of the `planned` seeds have under a 2.5% chance to make a `difference` clear in
/// its direction.
pub fn is_futile(difference: Estimate, seeds: usize, planned: usize) -> bool {
    let played = seeds as f64 / planned as f64;
    let standard_error = (difference.high - difference.low) / 2.0 / Z;
    // With no prior belief about the truth, this is the normal distribution of the final z-score.
    let mean = difference.value.abs() / standard_error / played.sqrt();
    let deviation = ((1.0 - played) / played).sqrt();
    seeds >= LEAST_SEEDS && mean + Z * deviation < Z
}
