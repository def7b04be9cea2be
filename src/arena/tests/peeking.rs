//! Stopping a test early: how often it misleads, and what it saves.

use crate::arena::experiments::ab_test::AbTest;
use crate::arena::experiments::series::Rules;
use crate::arena::experiments::verdict::Verdict;
use crate::arena::experiments::workers::Workers;
use crate::arena::players::player_spec::PlayerSpec;
use crate::arena::stats::peeking::{clear_difference, is_futile};
use crate::arena::stats::score::Sample;
use crate::bot::weights::Weights;
use crate::game::random::Random;
use crate::support::progress::Progress;

const SEEDS: usize = 250;

/// Of `runs` simulated tests, the shares with a verdict.
struct Simulation {
    at_the_end: f64,
    stopping_early: f64,
    /// If it stopped whenever the 95% interval left out 0.
    stopping_naively: f64,
    mean_seeds: f64,
}

/// On each seed, both versions play two games. The unedited one wins half of them.
fn simulate(edited_percent: usize, runs: usize) -> Simulation {
    let mut random = Random::new(1);
    let mut totals = [0; 4];
    for _ in 0..runs {
        let (mut sample, mut stop, mut is_clear, mut was_clear) =
            (Sample::default(), None, false, false);
        for seeds in 1..=SEEDS {
            let wins = [edited_percent, edited_percent, 50, 50]
                .map(|percent| u64::from(random.below(100) < percent));
            sample.add_seed(2 * wins.iter().sum::<u64>(), 2);
            let gain = sample.score().map(|score| 2.0 * score - 1.0).percent();
            is_clear = Verdict::of(gain) != Verdict::Unclear;
            if clear_difference(gain, seeds).is_some() || is_futile(gain, seeds, SEEDS) {
                stop = stop.or(Some((seeds, is_clear)));
            }
            was_clear |= is_clear;
        }
        let (stopped_on, is_clear_at_stop) = stop.unwrap_or((SEEDS, is_clear));
        let counts = [is_clear, is_clear_at_stop, was_clear]
            .map(usize::from)
            .into_iter()
            .chain([stopped_on]);
        totals.iter_mut().zip(counts).for_each(|(total, count)| *total += count);
    }
    let [at_the_end, stopping_early, stopping_naively, mean_seeds] =
        totals.map(|total| total as f64 / runs as f64);
    println!("{edited_percent}%: {at_the_end} at the end, {stopping_early} early, {stopping_naively} naively, {mean_seeds} seeds");
    Simulation { at_the_end, stopping_early, stopping_naively, mean_seeds }
}

#[test]
fn with_no_difference_stopping_early_adds_hardly_a_false_verdict() {
    let simulation = simulate(50, 4000);
    assert!(
        simulation.stopping_early < 0.055
            && simulation.stopping_early - simulation.at_the_end < 0.003
    );
    assert!(simulation.stopping_naively > 0.15 && simulation.mean_seeds < 0.75 * SEEDS as f64);
}

#[test]
fn a_small_difference_is_seldom_given_up_on() {
    let simulation = simulate(56, 4000);
    assert!(
        simulation.at_the_end > 0.4 && simulation.at_the_end - simulation.stopping_early < 0.02
    );
}

#[test]
fn a_test_of_an_edit_that_changes_nothing_gives_up_after_half_of_its_seeds() {
    let version = |name| {
        PlayerSpec::engine(name, Weights { shallow_depth: 0, deep_depth: 6, ..Weights::CLASSIC })
    };
    let (edited, unedited) = (version("edited"), version("unedited"));
    let test =
        AbTest { edited, unedited, field: Vec::new(), rules: Rules::default(), seeds: 1..=24 };
    let report = test.run(&Workers::beside_window([], Progress::default()), |_| {}).unwrap();
    assert_eq!((report.verdict(), report.curve.len()), (Verdict::Unclear, 13));
    assert!(report.conclusion().contains("unlikely to show one"), "{}", report.conclusion());
}

#[test]
fn a_large_difference_is_found_on_a_fraction_of_the_seeds() {
    let simulation = simulate(70, 300);
    assert!(simulation.stopping_early == 1.0 && simulation.mean_seeds < 0.45 * SEEDS as f64);
}

#[test]
fn a_test_that_stops_early_says_so_and_widens_its_interval() {
    let version = |name, deep_depth| {
        PlayerSpec::engine(name, Weights { shallow_depth: 0, deep_depth, ..Weights::CLASSIC })
    };
    let (edited, unedited) = (version("edited", 0), version("unedited", 6));
    let test =
        AbTest { edited, unedited, field: Vec::new(), rules: Rules::default(), seeds: 1..=1000 };
    let report = test.run(&Workers::beside_window([], Progress::default()), |_| {}).unwrap();
    assert!(report.curve.len() < 50 && report.gain().high > report.standings.total.gain().high);
    assert_eq!(report.verdict(), Verdict::Weaker);
    assert!(report.conclusion().contains("stopped as soon as"), "{}", report.conclusion());
}
