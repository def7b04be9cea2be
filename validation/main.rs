//! Measures the figures that the pages under `docs/` give.
//!
//! `cargo run --release --no-default-features --example validate -- --help` lists the measurements.
#![allow(clippy::unwrap_used, reason = "a measurement that cannot be set up should stop")]

mod blunders;
mod fixes;
mod freezes;
mod matches;
mod prices;
mod reference;
mod sentences;
mod test_time;
mod win_chance;

use clap::{Parser, ValueEnum};
use prices::Given;

#[derive(Parser)]
struct Args {
    measurement: Measurement,
    /// How many matches to measure on
    matches: usize,
    /// The seed of the first
    #[arg(default_value_t = 0)]
    first_seed: i64,
    /// For prices: the preset or `cmd:` program to review, and the preset that it plays
    #[arg(long, num_args = 2, value_names = ["BOT", "OPPONENT"])]
    players: Option<Vec<String>>,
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
    /// Fit the win chance on that many matches of each pair of players, and write it to the source
    Fit,
    /// The Brier score and the calibration of the win chance, on that many matches of each pair
    Calibration,
    /// How often a planted blunder is among the three costliest moments
    Blunders,
    /// How well the review's prices agree with independent playouts
    Prices,
    /// The same for reviews of a log alone, which measure from belief
    PricesFromBelief,
    /// How long Test takes for an edit of a champion, with that many seeds
    TestTime,
}

fn main() {
    let Args { measurement, matches, first_seed, players } = Args::parse();
    let players = players.as_ref().map(|names| [names[0].as_str(), names[1].as_str()]);
    match measurement {
        Measurement::Fixes => fixes::measure(first_seed, matches),
        Measurement::Freezes => freezes::audit(first_seed, matches),
        Measurement::Sentences => sentences::audit(first_seed, matches),
        Measurement::Fit => win_chance::fit(first_seed, matches),
        Measurement::Calibration => win_chance::calibrate(first_seed, matches),
        Measurement::Blunders => blunders::plant(first_seed, matches),
        Measurement::Prices => prices::check(first_seed, matches, players, Given::WholeMatch),
        Measurement::PricesFromBelief => prices::check(first_seed, matches, players, Given::Log),
        Measurement::TestTime => test_time::measure(first_seed, matches),
    }
}
