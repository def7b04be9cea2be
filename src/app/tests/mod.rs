//! Drives the whole window with no display, as a user would, and checks what comes of it.

mod editing;
mod experiments;
mod exports;
mod files;
mod keeping;
mod lines;
mod looking;
mod many_matches;
mod own_bot;
mod review;
mod search;
#[cfg(feature = "site")]
mod site;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use egui::{vec2, Event, Key, Modifiers, Pos2, Role};
use egui_kittest::kittest::Queryable;
use egui_kittest::Harness;
use serde_json::Value;
use tempfile::TempDir;

use super::action::Action;
use super::control::Control;
use super::frame::Stage;
use super::model::dialog::FilePurpose;
use super::model::document::source::{Source, Spot};
use super::model::document::Storage;
use super::model::opening::Opening;
use super::model::scene::Scene;
use super::model::settings::Preferences;
use super::model::state::State;
use super::ui_command::UiCommand;
use super::{App, Launch};
use crate::game::cell::Pos;
use crate::game::command::Command;
use crate::support::progress::Progress;

fn sample(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("replays").join(name)
}

struct Window {
    /// The app needs the harness's context, so it is made on the first frame.
    harness: Harness<'static, Option<App>>,
    /// The configuration folder, which also holds the test's files.
    home: Arc<TempDir>,
}

impl Window {
    /// On the sample in which pac 1 is frozen on turn 12.
    fn new() -> Self {
        let saved =
            r#"{"place": {"source": {"Sample": "freeze.json"}, "side": 0, "turn": 12, "pac": 1}}"#;
        Self::launch(Launch::default(), Some(saved), TempDir::new().unwrap())
    }

    fn launch(launch: Launch, saved: Option<&str>, home: impl Into<Arc<TempDir>>) -> Self {
        let home = home.into();
        // Reviews would take most of the time of tests that never look at them.
        let mut settings: Value =
            saved.and_then(|saved| serde_json::from_str(saved).ok()).unwrap_or_default();
        settings["preferences"]["analyses_unasked"] = false.into();
        let mut start = Some((launch, settings.to_string(), home.path().to_owned()));
        let frame = move |ui: &mut egui::Ui, app: &mut Option<App>| match start.take() {
            Some((launch, saved, folder)) => {
                *app = Some(App::new(ui.ctx(), launch, Some(&saved), Some(folder)))
            }
            None => app.as_mut().unwrap().show(ui),
        };
        let harness = Harness::builder()
            .with_size([1280.0, 720.0])
            .with_step_dt(0.05)
            .build_ui_state(frame, None);
        let mut window = Self { harness, home };
        window.settle();
        window
    }

    /// Closes the window and opens it again with no arguments.
    fn restarted(self) -> Self {
        let saved = self.state().settings_to_save().into_json();
        drop(self.harness);
        Self::launch(Launch::default(), Some(&saved), self.home)
    }

    fn app(&self) -> &App {
        self.harness.state().as_ref().unwrap()
    }

    fn control(&self) -> &Control {
        let Stage::Running(control) = &self.app().stage else {
            panic!("the window has not started")
        };
        control
    }

    fn control_mut(&mut self) -> &mut Control {
        let Stage::Running(control) = &mut self.harness.state_mut().as_mut().unwrap().stage else {
            panic!("the window has not started")
        };
        control
    }

    /// Applies an action, without waiting for the work that it starts.
    fn send(&mut self, action: Action) -> &mut Self {
        self.control_mut().apply(action);
        self
    }

    fn state(&self) -> &State {
        &self.control().state
    }

    fn scene(&self) -> Scene {
        Scene::of_shown(&self.state().shown())
    }

    fn obstacle(&self, command: UiCommand) -> Option<&'static str> {
        command.obstacle(&self.state().shown(), &self.state().library)
    }

    /// The action that opens a file, with the slow part done.
    fn opening(&self, path: &Path) -> Action {
        let progress = Progress::default();
        let loaded = Source::file(path).load(None, None, &progress).unwrap();
        let opening = Opening::new(loaded, Spot::default(), None, &Storage::default(), &progress);
        Action::Opened(Box::new(opening.unwrap()))
    }

    fn type_path(&mut self, path: &Path) -> &mut Self {
        self.press(Modifiers::COMMAND, Key::L).submit(&path.display().to_string())
    }

    fn save_as(&mut self, purpose: FilePurpose, name: &str) -> &mut Self {
        let path = self.path(name).display().to_string();
        self.act(Action::AskForPath(purpose)).submit(&path)
    }

    fn path(&self, name: &str) -> PathBuf {
        self.home.path().join(name)
    }

    /// Runs frames until `is_done`. The limit is only there to turn a hang into a failure.
    #[track_caller]
    fn run_until(&mut self, is_done: impl Fn(&Self) -> bool) {
        for _ in 0..20_000 {
            self.harness.run_steps(2);
            if is_done(self) {
                return;
            }
            std::thread::sleep(Duration::from_millis(2));
        }
        panic!("the window never got there");
    }

    /// Runs frames until all background work is done, and what it brought has been drawn. A dialog
    /// is only measured on its first frame.
    fn settle(&mut self) -> &mut Self {
        loop {
            self.run_until(|window| window.app().is_idle());
            self.harness.step();
            if self.app().is_idle() {
                return self;
            }
        }
    }

    fn act(&mut self, action: Action) -> &mut Self {
        self.send(action).settle()
    }

    fn prefer(&mut self, change: impl FnOnce(&mut Preferences)) -> &mut Self {
        change(&mut self.control_mut().state.preferences);
        self.settle()
    }

    fn set_weight(&mut self, name: &str, value: f64) -> &mut Self {
        self.act(Action::SetWeight(name.to_owned(), value.to_string()))
    }

    fn press(&mut self, modifiers: Modifiers, key: Key) -> &mut Self {
        self.harness.key_press_modifiers(modifiers, key);
        self.settle()
    }

    fn key(&mut self, key: Key) -> &mut Self {
        self.press(Modifiers::NONE, key)
    }

    fn event(&mut self, event: Event) -> &mut Self {
        self.harness.event(event);
        self.settle()
    }

    /// Types into the open form, and confirms it.
    fn submit(&mut self, text: &str) -> &mut Self {
        self.press(Modifiers::COMMAND, Key::A).event(Event::Text(text.to_owned())).key(Key::Enter)
    }

    fn click(&mut self, label: &str) -> &mut Self {
        self.harness.get_all_by_label(label).next_back().unwrap().click();
        self.settle()
    }

    fn open_submenu(&mut self, label: &str) -> &mut Self {
        self.harness.get_all_by_label_contains(label).next_back().unwrap().click();
        self.settle()
    }

    fn shows(&self, text: &str) -> bool {
        self.harness.query_all_by_label_contains(text).next().is_some()
    }

    fn notice(&self) -> &str {
        self.state().notice.as_ref().map_or("", |notice| &notice.text)
    }

    /// Presses the button at `from`, and moves the pointer to `to` without letting go.
    fn hold(&mut self, from: Pos2, to: Pos2) {
        self.harness.hover_at(from);
        self.harness.drag_at(from);
        for share in [0.0, 0.5, 1.0] {
            self.harness.hover_at(from.lerp(to, share));
            self.harness.run_steps(2);
        }
    }

    fn drag(&mut self, from: Pos2, to: Pos2) -> &mut Self {
        self.hold(from, to);
        self.harness.drop_at(to);
        self.settle()
    }

    /// The point that is `share` of the way along a weight's slider.
    fn on_slider(&self, name: &str, share: f32) -> Pos2 {
        let rect = self.harness.get_by_role_and_label(Role::Slider, name).rect();
        rect.left_center().lerp(rect.right_center(), share)
    }

    fn on_board(&self, Pos { x, y }: Pos) -> Pos2 {
        let rect = self.harness.get_by_label("Board").rect();
        let maze = &self.state().open.study().tables.maze;
        let cells = vec2(maze.width() as f32, maze.height() as f32);
        rect.center()
            + (vec2(x as f32 + 0.5, y as f32 + 0.5) - cells / 2.0)
                * (rect.size() / cells).min_elem().floor()
    }

    /// What the engine has the selected pac do, with any edits.
    fn command(&self) -> Command {
        self.state().shown().rerun().unwrap().plan.orders()[self.state().open.cursor().pac.unwrap()]
    }
}
