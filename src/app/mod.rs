//! The window.
//!
//! `model` holds the state. The `views` only read it, and send [`action::Action`]s. `control` applies those, and
//! runs slow work as `tasks`, off the UI thread.

mod action;
mod control;
mod model;
mod ui_command;
mod views;

#[cfg(test)]
mod tests;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{anyhow, Result};
use egui::{CentralPanel, Frame, Panel, Ui, ViewportBuilder, ViewportCommand};

use crate::support::config::config_folder;
use action::Outbox;
pub use control::launch::Launch;
use control::Control;
use model::settings::Settings;
use views::theme::Palette;
use views::{board, dialogs, drawer, panels, theme};

const SETTINGS_KEY: &str = "settings";
/// Settings are written this soon after a change, so that they survive a Ctrl+C in the terminal.
const SAVE_DELAY: Duration = Duration::from_secs(1);

pub struct App {
    control: Control,
    board: board::Board,
    drafts: drawer::Drafts,
    title: String,
}

/// Opens the window, and returns when it is closed.
pub fn run(launch: Launch) -> Result<()> {
    let icon = eframe::icon_data::from_png_bytes(include_bytes!("../../assets/icon.png"))?;
    let viewport = ViewportBuilder::default().with_app_id("pacscope").with_title("pacscope").with_icon(icon);
    let viewport = viewport.with_inner_size([1280.0, 720.0]).with_min_inner_size([900.0, 540.0]);
    let options = eframe::NativeOptions { viewport, renderer: eframe::Renderer::Glow, ..Default::default() };
    let create = |context: &eframe::CreationContext<'_>| {
        let saved = context.storage.and_then(|storage| storage.get_string(SETTINGS_KEY));
        let app = App::new(&context.egui_ctx, launch, saved.as_deref(), config_folder().ok())?;
        Ok(Box::new(app) as Box<dyn eframe::App>)
    };
    eframe::run_native("pacscope", options, Box::new(create)).map_err(|error| match error {
        eframe::Error::WinitEventLoop(_) => anyhow!("there is no display to open a window on"),
        eframe::Error::AppCreation(error) => anyhow!("{error}"),
        error => anyhow!("cannot open a window, which needs OpenGL 2 ({error})"),
    })
}

impl App {
    /// `saved` is the text of the last run's settings, and `home` the folder for pins and past tests.
    pub fn new(
        ctx: &egui::Context,
        launch: Launch,
        saved: Option<&str>,
        home: Option<PathBuf>,
    ) -> Result<Self> {
        theme::install(ctx);
        let settings = saved.map(Settings::from_json).unwrap_or_default();
        let control = Control::start(ctx, settings, launch, home)?;
        Ok(Self {
            control,
            board: board::Board::default(),
            drafts: drawer::Drafts::default(),
            title: String::new(),
        })
    }

    /// One frame: take input, bring the derived state up to date, draw, and apply what the views sent.
    pub fn show(&mut self, ui: &mut Ui) {
        self.control.begin_frame();
        let mut out = Outbox::default();
        let state = &self.control.state;
        let palette = Palette::of(ui);
        let side_panel = Frame::side_top_panel(ui.style()).inner_margin(10);

        Panel::top("menu").show(ui, |ui| panels::menu::ui(ui, state, &mut out));
        Panel::bottom("timeline").resizable(false).show(ui, |ui| panels::timeline::ui(ui, state, &mut out));
        let (left, right) =
            (Panel::left("pacs").frame(side_panel), Panel::right("weights").frame(side_panel));
        left.default_size(280.0)
            .size_range(240.0..=520.0)
            .show(ui, |ui| panels::decision::ui(ui, state, &mut out));
        right
            .default_size(296.0)
            .size_range(280.0..=520.0)
            .show(ui, |ui| panels::weights::ui(ui, state, &mut out));
        drawer::panel(ui, state, &mut self.drafts, &mut out);
        CentralPanel::default().frame(Frame::NONE.fill(palette.backdrop).inner_margin(8)).show(ui, |ui| {
            panels::toolbar::ui(ui, state, &mut out);
            self.board.ui(ui, state, &mut out);
            if !self.control.is_photographing() {
                panels::status::overlay(ui, state, &self.control.tasks.statuses(), &mut out);
            }
        });
        let title = format!("{} - pacscope", state.document().name());
        if title != self.title {
            ui.ctx().send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
        if let Some(dialog) = &mut self.control.dialog {
            dialogs::show(ui.ctx(), dialog, &self.control.state, &mut out);
        }

        if !out.actions.is_empty() || ui.input(|input| !input.events.is_empty()) {
            ui.ctx().request_repaint_after(SAVE_DELAY);
        }
        self.control.end_frame(out);
    }
}

impl eframe::App for App {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.show(ui);
    }

    fn save(&mut self, storage: &mut dyn eframe::Storage) {
        storage.set_string(SETTINGS_KEY, self.control.state.settings_to_save().into_json());
    }

    fn auto_save_interval(&self) -> Duration {
        SAVE_DELAY / 2
    }
}
