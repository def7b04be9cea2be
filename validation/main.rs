//! Measures the figures that `docs/explanations.md` and `docs/review.md` give.
//!
//! `cargo run --release --no-default-features --example validate -- --help` lists the measurements.
#![allow(clippy::unwrap_used, reason = "a measurement that cannot be set up should stop")]

mod matches;
mod sentences;

use clap::{Parser, ValueEnum};

#[derive(Parser)]
struct Args {
    measurement: Measurement,
    /// How many matches to measure on
    matches: usize,
    /// The seed of the first
    #[arg(default_value_t = 0)]
    first_seed: i64,
}

#[derive(Clone, Copy, ValueEnum)]
enum Measurement {
    /// How often a sentence names the factor that made the look-ahead turn the best route down
    Sentences,
}

fn main() {
    let Args { measurement, matches, first_seed } = Args::parse();
    match measurement {
        Measurement::Sentences => sentences::audit(first_seed, matches),
    }
}
