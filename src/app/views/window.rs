//! Lays the panels out around the board.

use egui::{CentralPanel, Frame, Margin, Panel, Ui};

use super::board::{toolbar, Board};
use super::theme::Palette;
use super::{dialogs, drawer, messages, panels, scale, timeline};
use crate::app::action::{Job, Outbox};
use crate::app::model::dialog::Dialog;
use crate::app::model::State;

/// What the views remember between frames, and nothing else needs.
#[derive(Default)]
pub struct Window {
    board: Board,
    drawer: drawer::Drafts,
    weights: panels::weights::Drafts,
}

impl Window {
    pub fn ui(
        &mut self,
        ui: &mut Ui,
        state: &State,
        dialog: Option<&mut Dialog>,
        jobs: &[(Job, f32)],
        out: &mut Outbox,
    ) {
        scale::follow_window_size(ui.ctx());
        let palette = Palette::of(ui);
        let panel = |x, y| Frame::NONE.fill(palette.panel).inner_margin(Margin::symmetric(x, y));
        let width = ui.available_width();
        Panel::top("header").frame(panel(8, 7)).show(ui, |ui| panels::header::ui(ui, state, out));
        Panel::bottom("timeline")
            .frame(panel(14, 6))
            .resizable(false)
            .show(ui, |ui| timeline::ui(ui, state, out));
        let left = Panel::left("decision").exact_size((width * 0.2).clamp(272.0, 440.0));
        left.frame(panel(14, 10))
            .resizable(false)
            .show(ui, |ui| panels::decision::ui(ui, state, out));
        let right = Panel::right("weights").exact_size((width * 0.18).clamp(252.0, 400.0));
        right
            .frame(panel(14, 10))
            .resizable(false)
            .show(ui, |ui| panels::weights::ui(ui, state, &mut self.weights, out));
        drawer::panel(ui, panel(14, 4), state, &mut self.drawer, out);
        CentralPanel::default().frame(panel(12, 8).fill(palette.floor)).show(ui, |ui| {
            toolbar::ui(ui, state, out);
            self.board.ui(ui, state, out);
            if dialog.is_none() {
                messages::overlay(ui, state, jobs, out);
            }
        });
        if let Some(dialog) = dialog {
            dialogs::show(ui.ctx(), dialog, state, out);
        }
    }
}

/// Fills the window while there is no match to show.
pub fn message_ui(ui: &mut Ui, text: &str) {
    CentralPanel::default().show(ui, |ui| ui.centered_and_justified(|ui| ui.weak(text)));
}
