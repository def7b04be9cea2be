//! What-ifs: weights, positions, branches, pins and tests.

use egui::{Key, Modifiers, Role};
use egui_kittest::kittest::{AccessKitNode, Queryable};

use super::Window;
use crate::bot::weights::Weights;
use crate::game::cell::Pos;
use crate::game::command::Command;

impl Window {
    /// Leaves only the sliders that match `text`.
    fn search_weights(&mut self, text: &str) -> &mut Self {
        let is_search = |node: &AccessKitNode<'_>| {
            node.placeholder().is_some_and(|hint| hint.starts_with("Find"))
        };
        self.harness.get_by(is_search).click();
        self.settle().submit(text)
    }

    fn type_weight(&mut self, name: &str, text: &str) -> &mut Self {
        self.harness.get_by_role_and_label(Role::TextInput, name).click();
        self.settle().submit(text)
    }
}

/// Frees the frozen pac of the first sample.
fn embolden(window: &mut Window) -> &mut Window {
    window.search_weights("predator_3");
    let from = window.on_slider("predator_3", 0.5);
    let to = window.on_slider("predator_3", 0.75);
    window.drag(from, to)
}

#[test]
fn dragging_a_weight_changes_the_route_and_is_one_step_to_undo() {
    let mut window = Window::new();
    assert_eq!(window.command(), Command::Wait);

    assert!(embolden(&mut window).state().what_if().values().to_weights().predator_3 > 0.0);
    assert!(matches!(window.command(), Command::Move(_)));
    assert!(window
        .scene()
        .routes
        .iter()
        .any(|track| track.is_alternative && track.cells.len() > 1));
    assert!(
        window.shows("moves change")
            && window.state().shown().changes().any(|change| change.turn.number() == 12)
    );

    assert!(!window.press(Modifiers::COMMAND, Key::Z).state().what_if().has_edited_weights());
    assert!(window
        .press(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z)
        .state()
        .what_if()
        .has_edited_weights());
    assert!(window.click("Reset predator_3").state().setup.weights.home.0.is_empty());
}

#[test]
fn stepping_in_mid_drag_never_shows_another_turn() {
    let mut window = Window::new();
    // A slow search makes sure that results arrive late.
    window.set_weight("deep_depth", 30.0).search_weights("predator_1");
    let start = window.on_slider("predator_1", 0.2);
    window.hold(start, start);
    for step in 1..15u8 {
        window.harness.hover_at(start + egui::vec2(f32::from(step) * 3.0, 0.0));
        window.harness.key_press(Key::ArrowRight);
        window.harness.step();
        let state = window.state();
        assert_eq!(state.open.cursor().turn.number(), 12 + usize::from(step));
        assert_eq!(state.shown().rerun().unwrap().memory.turn, Some(state.open.cursor().turn));
    }
    let state = window.settle().state();
    assert_eq!(*state.shown().rerun().unwrap().weights, state.what_if().values().to_weights());
}

#[test]
fn dragging_an_enemy_away_frees_the_pac_for_that_turn_only() {
    let mut window = Window::new();
    let from = window.on_board(Pos { x: 15, y: 6 });
    let to = window.on_board(window.state().open.study().tables.maze.pos(Default::default()));
    assert!(window.drag(from, to).shows("Edited position"));
    assert!(matches!(window.command(), Command::Move(_)));
    assert!(!window.key(Key::ArrowRight).shows("Edited position"));
    assert_eq!(window.key(Key::ArrowLeft).click("Reset position").command(), Command::Wait);
}

#[test]
fn a_pin_is_broken_by_the_old_weights_and_outlives_a_restart() {
    let mut window = Window::new();
    assert!(window.key(Key::P).submit("no freeze").shows("These weights break 1 pin"));
    assert!(!embolden(&mut window).shows("These weights break"));
    assert!(window.restarted().shows("pac 1 must not WAIT (no freeze)"));
}

#[test]
fn an_edit_stays_on_the_side_that_it_was_made_on() {
    let mut window = Window::new();
    window.set_weight("mate_range", 7.0).key(Key::S);
    assert!(!window.state().what_if().has_edited_weights());
    window.set_weight("prey_0", 1.0).key(Key::S);
    assert_eq!(
        window.state().what_if().values().to_weights(),
        Weights { mate_range: 7, ..Weights::CLASSIC }
    );
}

#[test]
fn a_weight_out_of_its_range_is_refused_by_name() {
    let mut window = Window::new();
    window.set_weight("predator_0", 99999.0);
    assert!(window.notice().contains("`predator_0` is a number from -100 to 100"));
    assert!(!window.state().what_if().has_edited_weights());
}

#[test]
fn a_value_box_takes_a_decimal_comma_and_never_writes_back_what_it_rounded() {
    let mut window = Window::new();
    let value = |window: &mut Window| window.state().what_if().values().to_weights().predator_3;
    assert_eq!(value(window.search_weights("predator_3").type_weight("predator_3", "-0,5")), -0.5);

    window
        .set_weight("predator_3", -0.123456789)
        .harness
        .get_by_role_and_label(Role::TextInput, "predator_3")
        .click();
    assert_eq!(value(window.settle().key(Key::Enter)), -0.123456789);
}

#[test]
fn play_on_starts_from_an_edited_position() {
    let mut window = Window::new();
    let corner = window.state().open.replay().maze.pos(Default::default());
    let from = window.on_board(Pos { x: 15, y: 6 });
    let to = window.on_board(corner);
    window.drag(from, to).key(Key::B);
    let branch = &window.state().open.tree().branches()[0];
    assert!(
        branch.has_edited_position
            && branch.name == "edited position"
            && window.shows("reproduces")
    );
}
