//! The ways out of a frozen pac, its search tree, and the heat's scale.

use egui::{Key, Modifiers};

use super::Window;
use crate::analysis::explain::search_tree::branch::{rows, End};
use crate::app::action::Action;
use crate::app::model::search::ShownSearch;
use crate::app::model::settings::Tab;
use crate::bot::forced_move::Move;
use crate::game::cell::{Direction, Pos};

impl Window {
    fn search(&self) -> ShownSearch {
        ShownSearch::of(&self.state().shown()).unwrap()
    }

    fn branch_count(&self) -> usize {
        rows(&self.search().tree.branches).len()
    }
}

#[test]
fn the_edit_on_each_card_opens_its_way_by_keyboard_alone() {
    let mut window = Window::new();
    window.prefer(|preferences| preferences.analyses_unasked = true).act(Action::StopReview);
    for (presses, direction) in [(1, Direction::Up), (2, Direction::Down)] {
        assert!(window.shows(&format!("Goes {} with ", direction.name())));
        for _ in 0..presses {
            window.key(Key::ArrowDown);
        }
        let command = window.key(Key::E).command();
        let pac = window.state().shown().selected_pac().unwrap();
        assert_eq!(
            Move::of(&window.state().open.replay().maze, &pac, command),
            Move::Go(direction)
        );
        window.press(Modifiers::COMMAND, Key::Z).key(Key::Escape);
    }
}

#[test]
fn the_tree_is_walked_unfolded_and_follows_a_slider() {
    let mut window = Window::new();
    assert!(window.key(Key::D).shows("off limits after a duel"));
    assert!(matches!(window.search().tree.branches[0].end, End::Barrier(_)));

    let folded = window.branch_count();
    while !window
        .key(Key::ArrowDown)
        .search()
        .picked_branch()
        .is_some_and(|it| it.can_unfold && it.children.is_empty())
    {}
    assert!(window.key(Key::U).branch_count() > folded);
    assert!(window.shows("Route, step by step"));
    assert_eq!(window.key(Key::U).branch_count(), folded);

    let kind = window.search().kind;
    assert_ne!(window.press(Modifiers::SHIFT, Key::D).search().kind, kind);
    assert!(window.search().tree.branches[1].score < Some(0.0));
    assert!(window.set_weight("predator_3", 0.0).search().tree.branches[1].score > Some(0.0));
}

#[test]
fn why_not_there_opens_the_branch_that_goes_there() {
    let mut window = Window::new();
    let cell = window.state().open.replay().maze.cell_at(Pos { x: 12, y: 5 }).unwrap();
    window.act(Action::Probe(Some(cell)));
    assert_eq!(window.state().preferences.tab, Some(Tab::Search));
    assert!(window.search().picked_branch().unwrap().walk.contains(&cell));
}

#[test]
fn the_heat_keeps_one_scale_through_a_match() {
    let mut window = Window::new();
    let first = window.key(Key::Home).scene().heat.unwrap().scale;
    assert_eq!(window.press(Modifiers::SHIFT, Key::ArrowRight).scene().heat.unwrap().scale, first);
}

#[test]
fn the_board_can_have_the_whole_window() {
    let mut window = Window::new();
    assert!(!window.key(Key::Z).shows("Timeline") && window.shows("Board"));
    assert!(window.click("Show the panels").shows("Timeline"));
}
