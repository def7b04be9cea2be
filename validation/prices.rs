//! Checks the review's prices against independent playouts.

use std::sync::Arc;
use std::time::Instant;

use pacscope::unstable::{
    Belief, Effort, Estimate, Moment, PerPlayer, Player, Price, Progress, ReplayFile, Study,
};

use crate::matches::{in_percent, review, share, study};
use crate::reference::Reference;

/// The first is the one reviewed.
const PAIRS: [[&str; 2]; 3] =
    [["classic", "classic"], ["classic", "hunter"], ["hunter", "classic"]];
/// How often each move is played out again. A program has to be started afresh each time.
const REFERENCE_PAIRS: u64 = 320;
const REFERENCE_PAIRS_OF_PROGRAM: u64 = 80;

/// What the review is given.
#[derive(Clone, Copy, PartialEq)]
pub enum Given {
    WholeMatch,
    /// Only the reviewed bot's log, so that it measures from belief.
    Log,
}

struct Checked {
    price: Price,
    found: Estimate,
}

pub fn check(first_seed: i64, matches: usize, players: Option<[&str; 2]>, given: Given) {
    let mut same_start = Vec::new();
    let mut from_truth = Vec::new();
    for (seed, pair) in (first_seed..).zip(PAIRS.into_iter().cycle()).take(matches) {
        let players = players.unwrap_or(pair);
        let ours = study(players, seed);
        let theirs = Study::new(ours.replay.clone(), Player::Blue);
        let is_program = players[0].starts_with("cmd:");
        let reference = Reference {
            studies: PerPlayer([&ours, &theirs]),
            players: PerPlayer(players),
            pairs: if is_program { REFERENCE_PAIRS_OF_PROGRAM } else { REFERENCE_PAIRS },
        };
        let log = (given == Given::Log).then(|| log_of(&ours));
        let started = Instant::now();
        let moments = review(log.as_ref().unwrap_or(&ours), Effort::Full).moments;
        println!("Seed {seed}, {players:?}: reviewed in {:.1?} on one core", started.elapsed());

        let beliefs = log.as_ref().map(Belief::by_turn);
        for moment in moments.iter().filter(|moment| moment.better().is_some()) {
            let price = *moment.price().unwrap();
            let belief = beliefs.as_ref().and_then(|all| all[moment.turn.index()].as_ref());
            let found = reference.gain(moment, belief);
            print_moment(moment, found);
            same_start.push(Checked { price, found });
            if belief.is_some() {
                from_truth.push(Checked { price, found: reference.gain(moment, None) });
            }
        }
    }
    report(&same_start);
    if given == Given::Log {
        println!("Against playouts from the truth, which the log does not have:");
        report(&from_truth);
    }
}

fn log_of(study: &Study) -> Study {
    let text: String = study.view_turns().iter().map(|turn| turn.stderr.as_str()).collect();
    let progress = Progress::default();
    let replay = ReplayFile::from_text(text, None, &progress).unwrap().read(0, &progress).unwrap();
    let side = replay.home_side();
    Study::new(Arc::new(replay), side)
}

fn print_moment(moment: &Moment, found: Estimate) {
    println!(
        "  turn {}, {:?}, {:?}: said {}, found {:+.0} ±{:.0}. {}",
        moment.turn,
        moment.kind,
        moment.theme,
        moment.figure(),
        100.0 * found.mean,
        100.0 * found.margin(),
        moment.text
    );
}

fn report(checked: &[Checked]) {
    let count = |holds: fn(&Checked) -> bool| {
        share(checked.iter().filter(|one| holds(one)).count(), checked.len())
    };
    let said: Vec<f64> = checked.iter().map(|one| one.price.gain.mean).collect();
    let found: Vec<f64> = checked.iter().map(|one| one.found.mean).collect();
    let errors = said.iter().zip(&found).map(|(said, found)| said - found);
    println!("Said {}, found {}", in_percent(said.clone()), in_percent(found.clone()));
    println!("Correlation: {:.2}", correlation(&said, &found));
    println!("Better moves that are clearly worse: {}", count(|one| one.found.high() < 0.0));
    println!("Mean error: {}", in_percent(errors));
    println!("Intervals that hold what was found: {}", count(holds_found));
    println!("The same, allowing for the error of the check: {}", count(agrees_within_both_errors));
}

fn holds_found(one: &Checked) -> bool {
    (one.price.gain.low()..=one.price.gain.high()).contains(&one.found.mean)
}

fn agrees_within_both_errors(one: &Checked) -> bool {
    (one.price.gain.mean - one.found.mean).abs()
        <= one.price.gain.margin().hypot(one.found.margin())
}

fn correlation(one: &[f64], other: &[f64]) -> f64 {
    covariance(one, other) / (covariance(one, one) * covariance(other, other)).sqrt()
}

fn covariance(one: &[f64], other: &[f64]) -> f64 {
    let [mean, other_mean] = [one, other].map(|samples| Estimate::of(samples).mean);
    let products = one.iter().zip(other).map(|(a, b)| (a - mean) * (b - other_mean));
    products.sum::<f64>() / one.len() as f64
}
