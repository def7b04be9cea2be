//! Fits the coefficients of the win chance, and measures its calibration on other matches.

use pacscope::unstable::{
    features, logistic, result, win_chance, Estimate, MazeTables, Player, Turn, FEATURE_COUNT,
};

use crate::matches::play;

const FITTED_PAIRS: [[&str; 2]; 5] = [
    ["classic", "classic"],
    ["champion-1", "classic"],
    ["champion-1", "champion-1"],
    ["hunter", "classic"],
    ["greedy", "hunter"],
];
/// Calibration is also measured on these, which the fit has never seen.
const OTHER_PAIRS: [[&str; 2]; 2] = [["champion", "champion"], ["champion", "champion-1"]];
const FITTED_FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src/analysis/review/fitted.rs");
/// So many of the features are the lead alone.
const LEAD_FEATURES: usize = 2;
const BINS: usize = 5;

/// One turn of one match, from one side. The weights of a match's turns add up to 1.
struct Sample {
    features: [f64; FEATURE_COUNT],
    chance: f64,
    result: f64,
    weight: f64,
}

fn samples(pair: [&str; 2], seed: i64) -> Vec<Sample> {
    let replay = play(pair, seed);
    let truth = replay.truth.unwrap();
    let tables = MazeTables::new(replay.maze);
    let side = Player::BOTH[seed.rem_euclid(2) as usize];
    let mut samples = Vec::new();
    for (turn, played) in Turn::all().zip(&truth.turns) {
        samples.push(Sample {
            features: features(&tables, played.game.board(), turn, side),
            chance: win_chance(&tables, played.game.board(), turn, side),
            result: result(truth.end.board(), side),
            weight: 1.0 / truth.turns.len() as f64,
        });
    }
    samples
}

fn predict(sample: &Sample, coefficients: &[f64]) -> f64 {
    let terms = sample.features.iter().zip(coefficients);
    logistic(terms.map(|(feature, coefficient)| feature * coefficient).sum())
}

/// Logistic regression on the first `count` features, by Newton steps on one coefficient at a time.
fn regress(games: &[Vec<Sample>], count: usize) -> Vec<f64> {
    let mut coefficients = vec![0.0; count];
    for index in (0..count).cycle().take(200 * count) {
        let mut slope = 0.0;
        let mut curvature = 0.0;
        for sample in games.iter().flatten() {
            let chance = predict(sample, &coefficients);
            let feature = sample.features[index];
            slope += sample.weight * (sample.result - chance) * feature;
            curvature += sample.weight * chance * (1.0 - chance) * feature * feature;
        }
        coefficients[index] += slope / curvature;
    }
    coefficients
}

fn games(pair: [&str; 2], first_seed: i64, matches: usize) -> Vec<Vec<Sample>> {
    (first_seed..).take(matches).map(|seed| samples(pair, seed)).collect()
}

pub fn fit(first_seed: i64, matches: usize) {
    let all = FITTED_PAIRS.into_iter().flat_map(|pair| games(pair, first_seed, matches));
    let coefficients = regress(&all.collect::<Vec<_>>(), FEATURE_COUNT);
    let source = format!(
        "//! Written by `cargo run --release --no-default-features --example validate -- \
         fit {matches} {first_seed}`.\n\n\
         /// One for each feature of the win chance.\n\
         pub const COEFFICIENTS: [f64; {FEATURE_COUNT}] = {coefficients:.3?};\n"
    );
    std::fs::write(FITTED_FILE, source).unwrap();
    println!("Wrote {coefficients:.3?} to {FITTED_FILE}");
}

/// The Brier score of each game.
fn brier_scores(games: &[Vec<Sample>], chance: impl Fn(&Sample) -> f64) -> Vec<f64> {
    let error = |sample: &Sample| sample.weight * (chance(sample) - sample.result).powi(2);
    games.iter().map(|game| game.iter().map(error).sum()).collect()
}

/// The turns with about the same win chance.
#[derive(Clone, Copy, Default)]
struct Bin {
    weight: f64,
    said: f64,
    won: f64,
}

/// The lead alone is fitted on the very matches that it is scored on, which can only flatter it.
pub fn calibrate(first_seed: i64, matches: usize) {
    let mut bins = [Bin::default(); BINS];
    for pair in FITTED_PAIRS.into_iter().chain(OTHER_PAIRS) {
        let games = games(pair, first_seed, matches);
        let by_lead = regress(&games, LEAD_FEATURES);
        let ours = Estimate::of(&brier_scores(&games, |sample| sample.chance)).mean;
        let lead = Estimate::of(&brier_scores(&games, |sample| predict(sample, &by_lead))).mean;
        println!("{pair:?}: Brier score {ours:.3}, lead alone {lead:.3}");
        for sample in games.iter().flatten() {
            let bin = &mut bins[((sample.chance * BINS as f64) as usize).min(BINS - 1)];
            bin.weight += sample.weight;
            bin.said += sample.weight * sample.chance;
            bin.won += sample.weight * sample.result;
        }
    }
    for Bin { weight, said, won } in bins {
        println!("Said {:.0}%, won {:.0}%", 100.0 * said / weight, 100.0 * won / weight);
    }
}
