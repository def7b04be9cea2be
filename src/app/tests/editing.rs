//! What-ifs: weights, positions, branches, pins and tests.

use egui::{Key, Modifiers};

use super::Window;
use crate::app::action::{Action, ExperimentAction};
use crate::app::model::document::Source;
use crate::app::model::scene::Scene;
use crate::app::model::settings::Preferences;
use crate::app::model::Line;
use crate::app::ui_command::UiCommand;
use crate::bot::weights::WeightSpec;
use crate::game::cell::Pos;
use crate::game::command::Command;

/// Frees the frozen pac of the first sample.
fn embolden(window: &mut Window) -> &mut Window {
    let (from, to) = (window.on_slider("predator_3", 0.5), window.on_slider("predator_3", 0.75));
    window.drag(from, to)
}

#[test]
fn dragging_a_weight_changes_the_route_and_is_one_step_to_undo() {
    let mut window = Window::new();
    assert_eq!(window.command(), Command::Wait);
    assert!(!window.state().flips(WeightSpec::named("predator_3").unwrap()).is_empty());

    assert!(embolden(&mut window).state().weights().predator_3 > 0.0);
    assert!(matches!(window.command(), Command::Move(_)));
    assert!(Scene::of(window.state()).tracks.iter().any(|track| track.is_what_if && track.cells.len() > 1));
    assert!(
        window.shows("moves change") && window.state().changes().any(|change| change.turn.number() == 12)
    );

    assert!(!window.press(Modifiers::COMMAND, Key::Z).state().has_edited_weights());
    assert!(window.press(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z).state().has_edited_weights());
    assert!(window.click("Reset predator_3").state().edits.weights.is_empty());
}

#[test]
fn stepping_in_mid_drag_never_shows_another_turn() {
    let mut window = Window::new();
    // A slow search makes sure that results arrive late.
    window.act(Action::SetWeight(WeightSpec::named("deep_depth").unwrap(), 30.0));
    let start = window.on_slider("predator_1", 0.2);
    window.hold(start, start);
    for step in 1..15u8 {
        window.harness.hover_at(start + egui::vec2(f32::from(step) * 3.0, 0.0));
        window.harness.key_press(Key::ArrowRight);
        window.harness.step();
        let state = window.state();
        assert_eq!(state.cursor.turn.number(), 12 + usize::from(step));
        assert_eq!(state.rerun().unwrap().memory.turn, Some(state.cursor.turn));
    }
    let state = window.settle().state();
    assert_eq!(*state.what_if().unwrap().weights, state.weights());
}

#[test]
fn dragging_an_enemy_away_frees_the_pac_for_that_turn_only() {
    let mut window = Window::new();
    let (from, to) = (
        window.on_board(Pos { x: 15, y: 6 }),
        window.on_board(window.state().study().tables.maze.pos(Default::default())),
    );
    assert!(window.drag(from, to).shows("Edited position"));
    assert!(matches!(window.command(), Command::Move(_)));
    assert_eq!(window.key(Key::B).notice(), "Reset the edited position first");
    assert!(!window.key(Key::ArrowRight).shows("Edited position"));
    assert_eq!(window.key(Key::ArrowLeft).click("Reset position").command(), Command::Wait);
}

#[test]
fn playing_on_with_nothing_edited_repeats_the_match_and_with_an_edit_leaves_it_alone() {
    let mut window = Window::new();
    let text = window.state().original.replay.to_file_text().unwrap();
    assert!(window.key(Key::B).key(Key::Enter).shows("Branch from turn 12  113 : 115"));

    embolden(window.click("Discard branch")).key(Key::B).key(Key::Enter);
    assert_eq!(window.state().line, Line::Branch);
    assert!(window.shows("Original  113 : 115") && window.shows("reproduces") && window.shows("Pac 1 went"));
    assert_eq!(window.state().original.replay.to_file_text().unwrap(), text);
    assert_eq!(UiCommand::Test.obstacle(window.state()), None, "on its branch, an edit is still an edit");

    let scores = window.state().document().replay.scores();
    let copy = Source::file(&window.state().recent[0]);
    assert_eq!(window.act(Action::Open(copy)).state().original.replay.scores(), scores);
}

#[test]
fn a_pin_is_broken_by_the_old_weights_and_outlives_a_restart() {
    let mut window = Window::new();
    assert!(window.key(Key::P).submit("no freeze").shows("These weights break 1 pin"));
    assert!(!embolden(&mut window).shows("These weights break"));
    assert!(window.restarted().shows("pac 1 must not WAIT (no freeze)"));
}

#[test]
fn a_test_ends_in_a_verdict_that_is_kept_and_its_games_open() {
    let mut window = Window::new();
    window.act(Action::Prefer(Preferences { seeds: 8, ..Preferences::default() }));
    window.act(Action::SetWeight(WeightSpec::named("use_speed").unwrap(), 0.0));
    window
        .act(Action::Do(UiCommand::Test))
        .run_until(|window| !window.state().experiments.history.tests.is_empty());
    assert!(window.settle().shows("Weaker"));

    let report = window.state().experiments.test.as_ref().unwrap().1.latest.clone().unwrap();
    let game = report.games[1].clone();
    window.act(Action::Experiments(ExperimentAction::OpenGame(report.series, Box::new(game.clone()))));
    assert_eq!(window.state().original.replay.scores()[window.state().cursor.side], game.ours.score);

    let mut window = window.restarted();
    window.act(Action::SetWeight(WeightSpec::named("use_speed").unwrap(), 1.0));
    assert!(!window.click("Past tests").click("Restore").state().weights().use_speed);
}

#[test]
fn a_sweep_gives_a_point_for_each_value() {
    let mut window = Window::new();
    window
        .act(Action::Prefer(Preferences { seeds: 1, ..Preferences::default() }))
        .click("Sweep")
        .click("Start sweep");
    window.run_until(|window| window.state().experiments.sweep.as_ref().unwrap().1.is_complete);
    let points = window.state().experiments.sweep.as_ref().unwrap().1.latest.as_ref().unwrap();
    assert_eq!(
        points.iter().map(|point| point.value).collect::<Vec<_>>(),
        [0.0, 5.0, 10.0, 15.0, 20.0, 25.0, 30.0]
    );
}

#[test]
fn an_edit_is_laid_over_the_weights_of_whichever_side_is_shown() {
    let mut window = Window::new();
    let state =
        window.act(Action::SetWeight(WeightSpec::named("mate_range").unwrap(), 7.0)).key(Key::S).state();
    let edited: Vec<_> =
        state.weights().differences(state.unedited_weights()).map(|(spec, _)| spec.name).collect();
    assert_eq!((edited, state.weights().prey_0), (vec!["mate_range"], 20.0));
}

#[test]
fn a_weight_out_of_its_range_is_refused_by_name() {
    let mut window = Window::new();
    window.act(Action::SetWeight(WeightSpec::named("predator_0").unwrap(), 99999.0));
    assert!(window.notice().contains("`predator_0` is a number from -100 to 100"));
    assert!(!window.state().has_edited_weights());
}
