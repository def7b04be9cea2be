//! Fits the coefficients of the win chance, and measures its calibration on other matches.

use pacscope::unstable::{
    features, logistic, result, win_chance, Estimate, MazeTables, Player, Turn, FEATURE_COUNT,
};

use crate::matches::{play, CHAMPION};

const FITTED_PAIRS: [[&str; 2]; 5] = [
    ["classic", "classic"],
    [CHAMPION, "classic"],
    [CHAMPION, CHAMPION],
    ["hunter", "classic"],
    ["greedy", "hunter"],
];
/// Calibration is also measured on these, which the fit has never seen.
const OTHER_PAIRS: [[&str; 2]; 2] = [["champion", "champion"], ["champion", CHAMPION]];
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
    let (truth, tables) = (replay.truth.unwrap(), MazeTables::new(replay.maze));
    let side = Player::BOTH[seed.rem_euclid(2) as usize];
    let sample = |(turn, board)| Sample {
        features: features(&tables, board, turn, side),
        chance: win_chance(&tables, board, turn, side),
        result: result(truth.end.board(), side),
        weight: 1.0 / truth.turns.len() as f64,
    };
    Turn::all().zip(truth.turns.iter().map(|turn| turn.game.board())).map(sample).collect()
}

fn predict(sample: &Sample, coefficients: &[f64]) -> f64 {
    logistic(
        sample
            .features
            .iter()
            .zip(coefficients)
            .map(|(feature, coefficient)| feature * coefficient)
            .sum(),
    )
}

/// Logistic regression on the first `count` features, by Newton steps on one coefficient at a time.
fn regress(samples: &[&Sample], count: usize) -> Vec<f64> {
    let mut coefficients = vec![0.0; count];
    for index in (0..count).cycle().take(200 * count) {
        let (mut slope, mut curvature) = (0.0, 0.0);
        for sample in samples {
            let (chance, feature) = (predict(sample, &coefficients), sample.features[index]);
            slope += sample.weight * (sample.result - chance) * feature;
            curvature += sample.weight * chance * (1.0 - chance) * feature * feature;
        }
        coefficients[index] += slope / curvature;
    }
    coefficients
}

pub fn fit(first_seed: i64, matches: usize) {
    let games = FITTED_PAIRS
        .into_iter()
        .flat_map(|pair| (first_seed..).take(matches).map(move |seed| (pair, seed)));
    let all: Vec<Sample> = games.flat_map(|(pair, seed)| samples(pair, seed)).collect();
    println!(
        "const COEFFICIENTS: [f64; FEATURE_COUNT] = {:.3?};",
        regress(&Vec::from_iter(&all), FEATURE_COUNT)
    );
}

/// The lead alone and the refit are fitted on the very matches that they are scored on, which can
/// only flatter them.
pub fn calibrate(first_seed: i64, matches: usize) {
    let mut bins = [[0.0; 3]; BINS];
    for pair in FITTED_PAIRS.into_iter().chain(OTHER_PAIRS) {
        let games: Vec<Vec<Sample>> =
            (first_seed..).take(matches).map(|seed| samples(pair, seed)).collect();
        let [by_lead, refitted] = [LEAD_FEATURES, FEATURE_COUNT]
            .map(|count| regress(&Vec::from_iter(games.iter().flatten()), count));
        let brier = |chance: &dyn Fn(&Sample) -> f64| -> Vec<f64> {
            let error = |sample: &Sample| sample.weight * (chance(sample) - sample.result).powi(2);
            games.iter().map(|game| game.iter().map(error).sum()).collect()
        };
        let (ours, lead) =
            (brier(&|sample| sample.chance), brier(&|sample| predict(sample, &by_lead)));
        let Estimate { mean, low, high } =
            Estimate::of(lead.iter().zip(&ours).map(|(lead, ours)| lead - ours));
        let refitted = brier(&|sample| predict(sample, &refitted));
        let [ours, lead, refitted] = [ours, lead, refitted].map(|scores| Estimate::of(scores).mean);
        println!("{pair:?}: Brier score {ours:.3}, lead alone {lead:.3}, better by {mean:.3} ({low:.3} to {high:.3})");
        println!("  refitted on these matches: {refitted:.3}");
        for sample in games.iter().flatten() {
            let bin = &mut bins[((sample.chance * BINS as f64) as usize).min(BINS - 1)];
            bin.iter_mut()
                .zip([1.0, sample.chance, sample.result])
                .for_each(|(sum, value)| *sum += sample.weight * value);
        }
    }
    for [weight, chance, result] in bins {
        println!("Said {:.0}%, won {:.0}%", 100.0 * chance / weight, 100.0 * result / weight);
    }
}
