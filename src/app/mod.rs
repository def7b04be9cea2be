//! The window.
//!
//! `model` holds the state. The `views` only read it, and send [`action::Action`]s. `control` applies those, and
//! runs slow work as `tasks`, off the UI thread.

mod action;
mod control;
mod model;
mod native;
mod tasks;
mod ui_command;
mod views;

#[cfg(test)]
mod tests;

use std::path::PathBuf;
use std::time::Duration;

use egui::{Context, Ui, ViewportCommand};

use action::Outbox;
pub use control::launch::Launch;
use control::launch::Start;
use control::Control;
use model::settings::Settings;
pub use native::run;
use tasks::task::{Output, Task};
use views::window::Window;

const SETTINGS_KEY: &str = "settings";
/// Settings are written this soon after a change, so that they survive a Ctrl+C in the terminal.
const SAVE_DELAY: Duration = Duration::from_secs(1);

/// How often progress bars are drawn again.
const PROGRESS_INTERVAL: Duration = Duration::from_millis(250);

pub struct App {
    stage: Stage,
    window: Window,
    title: String,
}

enum Stage {
    Starting(Task<(), Start>),
    Running(Box<Control>),
    Failed(String),
}

impl App {
    /// `saved` is the text of the last run's settings, and `config` the configuration folder.
    pub fn new(
        ctx: &Context,
        launch: Launch,
        saved: Option<&str>,
        config: Option<PathBuf>,
    ) -> Self {
        views::theme::install(ctx);
        let settings = saved.map(Settings::from_json).unwrap_or_default();
        ctx.set_theme(settings.preferences.theme);
        let mut start = Task::new(ctx);
        start.replace((), move |reporter| {
            Start::load(&launch, settings, config, &reporter.progress)
        });
        Self { stage: Stage::Starting(start), window: Window::default(), title: String::new() }
    }

    /// Whether the first match is open and no task is at work.
    pub fn is_idle(&self) -> bool {
        let Stage::Running(control) = &self.stage else { return false };
        control.jobs.statuses().is_empty() && !control.state.is_working()
    }

    /// One frame: take input, bring the derived state up to date, draw, and apply what the views
    /// sent.
    pub fn show(&mut self, ui: &mut Ui) {
        if let Stage::Starting(start) = &mut self.stage {
            match start.poll(Duration::ZERO) {
                Some(((), Output::Done(start))) => {
                    self.stage = Stage::Running(Box::new(Control::new(ui.ctx(), start)))
                }
                Some(((), Output::Failed(error))) => {
                    self.stage = Stage::Failed(format!("{error:#}"))
                }
                _ => {}
            }
        }
        let control = match &mut self.stage {
            Stage::Starting(_) => return views::window::message_ui(ui, "Opening…"),
            Stage::Failed(error) => return views::window::message_ui(ui, error),
            Stage::Running(control) => control,
        };
        control.begin_frame();
        let mut out = Outbox::default();
        let jobs = control.jobs.statuses();
        self.window.ui(ui, &control.state, control.dialog.as_mut(), &jobs, &mut out);

        if !jobs.is_empty()
            || control.state.is_working()
            || control.state.experiments.running().is_some()
        {
            ui.ctx().request_repaint_after(PROGRESS_INTERVAL);
        }

        let title = format!("{} - pacscope", control.state.tree.source.name());
        if title != self.title {
            ui.ctx().send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
        if !out.actions.is_empty() || ui.input(|input| !input.events.is_empty()) {
            ui.ctx().request_repaint_after(SAVE_DELAY);
        }
        control.end_frame(out);
    }
}

impl eframe::App for App {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.show(ui);
    }

    fn save(&mut self, storage: &mut dyn eframe::Storage) {
        if let Stage::Running(control) = &self.stage {
            storage.set_string(SETTINGS_KEY, control.state.settings_to_save().into_json());
        }
    }

    fn auto_save_interval(&self) -> Duration {
        SAVE_DELAY / 2
    }
}
