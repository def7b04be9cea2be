//! One frame of the window: take input, draw, and apply what the views sent.

use std::path::PathBuf;
use std::time::Duration;

use egui::{Context, Ui, ViewportCommand};

use super::control::launch::{Launch, Start};
use super::control::Control;
use super::model::settings::Settings;
use super::tasks::task::SLOW_REPORT_INTERVAL;
use super::tasks::task::{Output, Task};
use super::views::theme;
use super::views::window::{message_ui, Window};

pub const SETTINGS_KEY: &str = "settings";
/// Settings are written this soon after a change, so that they survive a Ctrl+C in the terminal.
const SAVE_DELAY: Duration = Duration::from_secs(1);
/// How often progress bars are drawn again.
const PROGRESS_INTERVAL: Duration = Duration::from_millis(250);

pub struct App {
    pub(super) stage: Stage,
    window: Window,
    title: String,
}

pub(super) enum Stage {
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
        theme::install(ctx);
        let settings = Settings::from_json(saved.unwrap_or_default(), config.as_deref());
        ctx.set_theme(settings.preferences.theme);
        let mut start = Task::new(ctx);
        start.replace((), move |reporter| {
            Start::load(&launch, settings, config, &reporter.progress)
        });
        Self { stage: Stage::Starting(start), window: Window::default(), title: String::new() }
    }

    /// Whether the first match is open, and no task but an experiment is at work.
    pub fn is_idle(&self) -> bool {
        matches!(&self.stage, Stage::Running(control) if control.is_idle())
    }

    pub fn show(&mut self, ui: &mut Ui) {
        self.finish_starting(ui.ctx());
        let control = match &mut self.stage {
            Stage::Starting(_) => return message_ui(ui, "Opening…"),
            Stage::Failed(error) => return message_ui(ui, error),
            Stage::Running(control) => control,
        };
        control.begin_frame();
        let jobs = control.jobs.statuses();
        let out = self.window.ui(ui, &control.state, control.dialog.as_mut(), &jobs);

        if !control.is_idle() {
            ui.ctx().request_repaint_after(PROGRESS_INTERVAL);
        } else if control.state.library.experiments.running().is_some() {
            ui.ctx().request_repaint_after(SLOW_REPORT_INTERVAL);
        }
        if !out.actions.is_empty() || ui.input(|input| !input.events.is_empty()) {
            ui.ctx().request_repaint_after(SAVE_DELAY);
        }
        let title = format!("{} - pacscope", control.state.open.document.source.name());
        if title != self.title {
            ui.ctx().send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
        control.end_frame(out);
    }

    fn finish_starting(&mut self, ctx: &Context) {
        let Stage::Starting(start) = &mut self.stage else { return };
        self.stage = match start.poll(Duration::ZERO) {
            Some(((), Output::Done(start))) => Stage::Running(Box::new(Control::new(ctx, start))),
            Some(((), Output::Failed(error))) => Stage::Failed(format!("{error:#}")),
            _ => return,
        };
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

    /// At some scales, a line of it shows between two panels.
    fn clear_color(&self, visuals: &egui::Visuals) -> [f32; 4] {
        visuals.panel_fill.to_normalized_gamma_f32()
    }

    fn auto_save_interval(&self) -> Duration {
        SAVE_DELAY / 2
    }
}
