//! Tests and sweeps.

use egui::Key;

use super::Window;
use crate::app::action::Action;
use crate::app::model::settings::MAX_SEEDS;
use crate::app::ui_command::UiCommand;

fn with_seeds(seeds: u32) -> Window {
    let mut window = Window::new();
    window.prefer(|preferences| preferences.seeds = seeds);
    window
}

#[test]
fn a_test_ends_in_a_verdict_that_is_kept_and_its_games_open() {
    let mut window = with_seeds(8);
    window.set_weight("use_speed", 0.0).act(Action::Do(UiCommand::Test));
    window.run_until(|window| !window.state().library.experiments.history.tests.is_empty());
    assert!(window.settle().shows("Weaker") && window.shows("The test found this version weaker"));

    assert!(!window.set_weight("use_speed", 1.0).shows("The test found this version weaker"));

    let game = window.state().library.experiments.test.result().unwrap().value.games[0].clone();
    window.click("List its games").key(Key::PageDown);
    assert_eq!(
        window.state().open.replay().scores()[window.state().open.cursor().side],
        game.ours.score
    );

    let mut window = window.restarted();
    window.set_weight("use_speed", 1.0);
    assert!(
        !window
            .click("Experiments")
            .click("Past tests")
            .click("Restore")
            .state()
            .what_if()
            .values()
            .to_weights()
            .use_speed
    );
}

#[test]
fn a_sweep_gives_a_point_for_each_value_and_a_test_then_plays_other_seeds() {
    let mut window = with_seeds(1);
    window.click("Experiments").click("Sweep").click("Start sweep");
    window.run_until(|window| window.state().library.experiments.running().is_none());
    let values: Vec<f64> = window
        .state()
        .library
        .experiments
        .sweep
        .result()
        .unwrap()
        .value
        .iter()
        .map(|point| point.value)
        .collect();
    assert_eq!(values, [0.0, 5.0, 10.0, 15.0, 20.0, 25.0, 30.0]);

    let experiments = &window
        .set_weight("reserve_steps", 10.0)
        .act(Action::Do(UiCommand::Test))
        .state()
        .library
        .experiments;
    let first_swept = *experiments.sweep.key().unwrap().seeds.start();
    assert!(first_swept + i64::from(MAX_SEEDS) <= *experiments.test.key().unwrap().seeds.start());
}

#[test]
fn quitting_asks_before_it_drops_a_running_test() {
    let mut window = with_seeds(MAX_SEEDS);
    window.set_weight("use_speed", 0.0).act(Action::Do(UiCommand::Test));
    window.request_close();
    assert!(window.settle().shows("A test is still running"));
    assert!(window.click("Cancel").state().library.experiments.running().is_some());
}
