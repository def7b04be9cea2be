//! Measures the figures that the pages under `docs/` give.
//!
//! `cargo run --release --no-default-features --example validate -- --help` lists the measurements.
#![allow(clippy::unwrap_used, reason = "a measurement that cannot be set up should stop")]

mod advice;
mod blunders;
mod fixes;
mod freezes;
mod matches;
mod sentences;
mod test_time;
mod win_chance;

use blunders::Victims;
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
    /// How often the causes named for a frozen pac's way out are true, on that many matches of
    /// each preset
    Freezes,
    /// How often a sentence names the factor that made the look-ahead turn the best route down
    Sentences,
    /// Fit the coefficients of the win chance, on that many matches of each pair of players
    Fit,
    /// The Brier score and the calibration of the win chance, on that many matches of each pair
    Calibration,
    /// How often a planted blunder is among the three costliest moments
    Blunders,
    /// The same, with quiet blunders also by pacs that were not about to eat
    BlundersAnywhere,
    /// What following the advice gains against the real opponent
    Advice,
    /// How many of that many losses of champion-1 to classic are given a costly moment
    Losses,
    /// How long Test takes for an edit of a champion, with that many seeds
    TestTime,
}

fn main() {
    let Args { measurement, matches, first_seed } = Args::parse();
    match measurement {
        Measurement::Fixes => fixes::measure(first_seed, matches),
        Measurement::Freezes => freezes::audit(first_seed, matches),
        Measurement::Sentences => sentences::audit(first_seed, matches),
        Measurement::Fit => win_chance::fit(first_seed, matches),
        Measurement::Calibration => win_chance::calibrate(first_seed, matches),
        Measurement::Blunders => blunders::plant(first_seed, matches, Victims::AboutToEat),
        Measurement::BlundersAnywhere => blunders::plant(first_seed, matches, Victims::AllWalking),
        Measurement::Advice => advice::follow(first_seed, matches),
        Measurement::TestTime => test_time::measure(first_seed, matches),
        Measurement::Losses => advice::explain_losses(first_seed, matches),
    }
}
