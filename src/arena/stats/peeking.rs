//! An interval that may be looked at after every seed: Robbins's normal-mixture confidence sequence.
//!
//! A 95% interval that is watched until it leaves out 0 will do so sooner or later, whatever the truth. This
//! one is about twice as wide, and holds at all times at once.

use super::score::{Estimate, Z};

/// The chance that the sequence ever leaves out the truth. It is small, so that a verdict which may come
/// either early or from the 95% interval at the end is about as sure as that interval alone.
const ERROR_RATE: f64 = 0.005;
/// The mixture's weight in seeds. The sequence is narrowest after about 14 times as many.
const MIXTURE_SEEDS: f64 = 5.0;
/// With fewer seeds, a mean is too far from normal.
const LEAST_SEEDS: usize = 10;

/// A `difference` in percentage points over so many `seeds`, with the wider interval, if even that leaves out 0.
pub fn clear_difference(difference: Estimate, seeds: usize) -> Option<Estimate> {
    let ratio = seeds as f64 / MIXTURE_SEEDS;
    let deviations = ((1.0 + 1.0 / ratio) * ((1.0 + ratio).ln() - 2.0 * ERROR_RATE.ln())).sqrt();
    let Estimate { value, low, high } = difference;
    let extra = (high - low) / 2.0 * (deviations / Z - 1.0);
    let wider = Estimate { value, low: (low - extra).max(-100.0), high: (high + extra).min(100.0) };
    (seeds >= LEAST_SEEDS && (wider.low > 0.0 || wider.high < 0.0)).then_some(wider)
}
