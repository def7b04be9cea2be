//! Measures the figures that the pages under `docs/` give.
//!
//! `cargo run --release --no-default-features --example validate -- --help` lists the measurements.
#![allow(clippy::unwrap_used, reason = "a measurement that cannot be set up should stop")]

mod fixes;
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
    /// How often `fix` finds an edit where one weight is known to give the move
    Fixes,
    /// How often a sentence names the factor that made the look-ahead turn the best route down
    Sentences,
}

fn main() {
    let Args { measurement, matches, first_seed } = Args::parse();
    match measurement {
        Measurement::Fixes => fixes::measure(first_seed, matches),
        Measurement::Sentences => sentences::audit(first_seed, matches),
    }
}
