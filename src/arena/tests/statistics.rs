//! Holds the intervals and the sequential test to known values, and to their promises in
//! simulation.

use crate::arena::stats::score::{elo_from_score, score_from_elo, Sample};
use crate::arena::stats::sprt::{Answer, Sprt};
use crate::game::random::Random;

/// The sample with `counts[n]` pairs that gave `n` half points.
fn pairs(counts: [usize; 5]) -> Sample {
    let mut sample = Sample::default();
    for (half_points, count) in (0..).zip(counts) {
        (0..count).for_each(|_| sample.add_seed(half_points, 1));
    }
    sample
}

fn assert_near(value: f64, expected: f64, tolerance: f64) {
    assert!((value - expected).abs() <= tolerance, "{value} is not {expected}");
}

/// Simulates a seed whose expected score is `score`. Its map shifts the odds of all its games
/// together.
fn add_simulated_seed(sample: &mut Sample, random: &mut Random, score: f64, opponents: usize) {
    let odds = score + [-0.5, 0.5][random.below(2)] * score.min(1.0 - score);
    let wins = (0..2 * opponents)
        .filter(|_| (random.below(1 << 20) as f64) < odds * f64::from(1 << 20))
        .count();
    sample.add_seed(2 * wins as u64, opponents);
}

#[test]
fn elo_has_its_known_values() {
    assert_eq!(elo_from_score(0.5), 0.0);
    assert_near(elo_from_score(0.75), 190.85, 0.01);
    assert_near(elo_from_score(1.0 / 11.0), -400.0, 1e-9);
    assert_near(score_from_elo(100.0), 0.64, 0.0001);
    assert_near(elo_from_score(1.0), 1200.0, 0.2);
}

#[test]
fn pairs_that_are_won_or_lost_whole_give_agresti_and_coull_s_interval() {
    let score = pairs([60, 0, 0, 0, 40]).score();
    assert_eq!(score.value, 0.4);
    assert_near(score.low, 0.3093, 0.0001);
    assert_near(score.high, 0.4981, 0.0001);
    assert_near(pairs([0, 0, 0, 0, 10]).score().low, 0.6791, 0.0001);
}

#[test]
fn a_large_sample_gives_the_textbook_interval_and_ratio() {
    // The mean is 0.5125, and 10 Elo is a score of 0.514387.
    let sample = pairs([1000, 1750, 4000, 2250, 1000]);
    let variance: f64 = (1000.0 * 0.25 * 2.0 + 4000.0 * 0.0625) / 10_000.0 - 0.0125 * 0.0125;
    assert_near(sample.score().high, 0.5125 + 1.96 * (variance / 10_000.0).sqrt(), 1e-5);
    let ratio = 10_000.0 * 0.014_387 * (2.0 * 0.5125 - 1.014_387) / (2.0 * variance);
    assert_near(Sprt::new(0.0, 10.0).unwrap().log_likelihood_ratio(&sample), ratio, 0.02);
    assert_near(Sprt::threshold(), 2.944, 0.001);
}

#[test]
fn intervals_cover_the_truth_95_times_in_100() {
    let mut random = Random::new(1);
    for (seeds, opponents, truth) in
        [(10, 1, 0.5), (20, 1, 0.95), (100, 1, 0.6), (30, 3, 0.5), (400, 3, 0.7)]
    {
        let covers = |_: &usize| {
            let mut sample = Sample::default();
            (0..seeds).for_each(|_| add_simulated_seed(&mut sample, &mut random, truth, opponents));
            (sample.score().low..=sample.score().high).contains(&truth)
        };
        let coverage = (0..4000).filter(covers).count() as f64 / 4000.0;
        let most = if seeds >= 100 { 0.965 } else { 1.0 };
        assert!((0.94..=most).contains(&coverage), "{seeds} seeds at {truth}: {coverage}");
    }
}

#[test]
fn the_sequential_test_keeps_its_error_rates() {
    let mut random = Random::new(2);
    for (elo0, elo1, opponents) in [(0.0, 10.0, 1), (-20.0, 20.0, 3), (0.0, 100.0, 1)] {
        let sprt = Sprt::new(elo0, elo1).unwrap();
        for (truth, wrong) in
            [(score_from_elo(elo0), Answer::Passed), (score_from_elo(elo1), Answer::Failed)]
        {
            let errs = |_: &usize| {
                let mut sample = Sample::default();
                while sprt.answer(&sample).is_none() {
                    add_simulated_seed(&mut sample, &mut random, truth, opponents);
                }
                sprt.answer(&sample) == Some(wrong)
            };
            // With 1000 runs, a true rate of 5% shows as at most 6.4% in 39 simulations of 40.
            let rate = (0..1000).filter(errs).count() as f64 / 1000.0;
            assert!((0.02..=0.064).contains(&rate), "{elo0} to {elo1}, {wrong:?}: {rate}");
        }
    }
}

#[test]
fn the_sequential_test_ends_on_all_wins_all_losses_and_all_draws() {
    let sprt = Sprt::new(0.0, 10.0).unwrap();
    assert_eq!(sprt.answer(&pairs([0, 0, 0, 0, 3])), None);
    assert_eq!(sprt.answer(&pairs([0, 0, 0, 0, 30])), Some(Answer::Passed));
    assert_eq!(sprt.answer(&pairs([30, 0, 0, 0, 0])), Some(Answer::Failed));
    assert_eq!(sprt.answer(&pairs([0, 0, 200, 0, 0])), Some(Answer::Failed));
    assert!(Sprt::new(10.0, 0.0).is_err() && Sprt::new(f64::NAN, 1.0).is_err());
}
