//! From no token to a rematch, against a stand-in for CodinGame.

use egui::Key;

use super::Window;
use crate::app::action::Action;
use crate::app::ui_command::UiCommand;
use crate::site::tests::mock::Mock;

#[test]
fn my_losses_signs_in_and_fills_the_table_and_a_rematch_becomes_a_line() {
    let mock = Mock::new();
    let mut window = Window::new();
    window.control_mut().site = Some(mock.access.clone());
    assert!(window.act(Action::Do(UiCommand::Rematch)).notice().contains("one of your games"));
    assert!(mock.seen().is_empty() && window.control().dialog.is_none());

    window.act(Action::Do(UiCommand::FetchLosses));
    window.run_until(|window| window.state().open.document.source.name() == "14.json");
    assert!(window.settle().shows("11.json") && window.control().dialog.is_none());

    window.act(Action::Do(UiCommand::Rematch)).key(Key::Enter);
    window.run_until(|window| !window.state().open.tree().branches().is_empty());
    let posted = mock.seen().into_iter().find(|seen| seen.body.get("code").is_some()).unwrap();
    assert!(posted.body["code"].as_str().unwrap().starts_with("// Written by pacscope"));
    assert_eq!(posted.body["replay_game_id"], 14);
}
