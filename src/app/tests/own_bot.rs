//! Somebody's own program as the engine.

use egui::Key;

use super::Window;
use crate::app::action::Action;
use crate::app::model::dialog::NewMatch;
use crate::app::model::scene::Pellet;
use crate::app::ui_command::UiCommand;

const EXAMPLE: &str = include_str!("../../../examples/nearest_pellet.py");

impl Window {
    /// Plays a match with a copy of the Python example, and attaches that.
    fn with_own_bot() -> Self {
        let mut window = Self::new();
        window.rebuild_bot(EXAMPLE);
        let players =
            [format!("cmd:python3 '{}'", window.path("bot.py").display()), "champion".to_owned()];
        let form = NewMatch {
            seed: "3".to_owned(),
            count: 1,
            league: Default::default(),
            players,
            turn_ms: 60_000,
        };
        assert!(window.act(Action::PlayNew(form)).shows("Attach its program"));
        window.key(Key::A).key(Key::Enter);
        window
    }

    fn rebuild_bot(&self, source: &str) {
        std::fs::write(self.path("bot.py"), source).unwrap();
    }

    fn changed_move_count(&self) -> Option<usize> {
        self.state().shown().side_rerun.value().map(|rerun| rerun.changes.len())
    }
}

#[test]
fn an_attached_bot_repeats_its_match_until_a_declared_weight_is_moved() {
    let mut window = Window::with_own_bot();
    assert_eq!(window.changed_move_count(), Some(0));
    assert!(window.set_weight("super", 0.0).changed_move_count() > Some(0));
    assert_eq!(window.obstacle(UiCommand::Test), None);
}

#[test]
fn the_board_shows_the_pellets_that_the_bot_itself_believes_in() {
    let scene = Window::with_own_bot().scene();
    // The example gives 0.3 to every cell that it has not stood on.
    let doubted = scene.pellets.iter().filter(|(_, pellet)| *pellet == Pellet::Small(0.3));
    assert!(scene.is_own_belief && doubted.count() > 20);
}

#[test]
fn a_rebuild_is_noticed_and_a_broken_one_keeps_the_last_results() {
    let mut window = Window::with_own_bot();
    assert!(window.obstacle(UiCommand::Test).is_some());
    window.rebuild_bot(&EXAMPLE.replace("reverse=True", "reverse=False"));
    window.run_until(|window| window.changed_move_count() > Some(0));
    let changed = window.settle().changed_move_count();
    assert!(
        window.shows("Rebuilt since the baseline") && window.obstacle(UiCommand::Test).is_none()
    );

    window.rebuild_bot("this is not Python");
    window.run_until(|window| window.state().setup.bot.as_ref().unwrap().failure.is_some());
    assert!(window.settle().shows("NameError"));
    assert_eq!(window.changed_move_count(), changed);
}
