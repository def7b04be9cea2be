//! Stopping a test early: how often it misleads, and what it saves.

use crate::arena::experiments::verdict::Verdict;
use crate::arena::stats::peeking::{clear_difference, is_futile};
use crate::arena::stats::seed_means::{Scale, SeedMeans};
use crate::game::random::Random;

const SEEDS: usize = 250;

/// Of the simulated tests, the shares with a verdict.
#[derive(Debug, Default)]
struct Simulation {
    at_the_end: f64,
    stopping_early: f64,
    /// If it stopped whenever the 95% interval left out 0.
    stopping_naively: f64,
    mean_seeds: f64,
}

/// The score of two games, each of which is won with this chance.
fn pair(random: &mut Random, percent: usize) -> f64 {
    (0..2).map(|_| if random.below(100) < percent { 50.0 } else { 0.0 }).sum()
}

/// On each seed, both versions play two games. The unedited one wins half of them.
fn simulate(edited_percent: usize, runs: usize) -> Simulation {
    let mut random = Random::new(1);
    let mut simulation = Simulation::default();
    let share = |counts: bool| f64::from(counts) / runs as f64;
    for _ in 0..runs {
        let mut gains = SeedMeans::new(Scale::GAIN, 1);
        let mut stop = None;
        let mut is_clear = false;
        let mut was_clear = false;
        for seeds in 1..=SEEDS {
            gains.add_seed(&[(0, pair(&mut random, edited_percent) - pair(&mut random, 50))]);
            let gain = gains.overall();
            is_clear = Verdict::of(gain) != Verdict::Unclear;
            was_clear |= is_clear;
            if clear_difference(gain, seeds).is_some() || is_futile(gain, seeds, SEEDS) {
                stop.get_or_insert((seeds, is_clear));
            }
        }
        let (stopped_on, is_clear_at_stop) = stop.unwrap_or((SEEDS, is_clear));
        simulation.at_the_end += share(is_clear);
        simulation.stopping_early += share(is_clear_at_stop);
        simulation.stopping_naively += share(was_clear);
        simulation.mean_seeds += stopped_on as f64 / runs as f64;
    }
    println!("{edited_percent}%: {simulation:.3?}");
    simulation
}

#[test]
fn with_no_difference_stopping_early_adds_hardly_a_false_verdict() {
    let simulation = simulate(50, 4000);
    assert!(simulation.stopping_early < 0.055);
    assert!(simulation.stopping_early - simulation.at_the_end < 0.003);
    assert!(simulation.stopping_naively > 0.15 && simulation.mean_seeds < 0.75 * SEEDS as f64);
}

#[test]
fn a_small_difference_is_seldom_given_up_on() {
    let simulation = simulate(56, 4000);
    assert!(simulation.at_the_end > 0.4);
    assert!(simulation.at_the_end - simulation.stopping_early < 0.02);
}

#[test]
fn a_large_difference_is_found_on_a_fraction_of_the_seeds() {
    let simulation = simulate(70, 300);
    assert!(simulation.stopping_early > 0.999 && simulation.mean_seeds < 0.45 * SEEDS as f64);
}

#[test]
fn an_interval_holds_when_lopsided_opponents_are_played_less_often() {
    let mut random = Random::new(2);
    let mut misses = 0;
    for _ in 0..2000 {
        let mut gains = SeedMeans::new(Scale::GAIN, 2);
        for seed in 0..150 {
            let mut figures = vec![(0, pair(&mut random, 54) - 50.0)];
            if seed % 3 == 0 {
                figures.push((1, pair(&mut random, 98) - pair(&mut random, 96)));
            }
            gains.add_seed(&figures);
        }
        let gain = gains.overall();
        misses += usize::from(!(gain.low..=gain.high).contains(&3.0));
        assert!((50.0..=150.0).contains(&gains.effective_seeds()));
    }
    assert!((50..=115).contains(&misses), "{misses} of 2000");
}
