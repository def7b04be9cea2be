//! Lays the panels out around the board, and gives each the parts of the state that it reads.

use egui::{CentralPanel, Frame, Margin, Panel, Ui};

use super::board::{toolbar, Board};
use super::theme::Palette;
use super::{dialogs, drawer, messages, panels, scale, timeline};
use crate::app::action::{Job, Outbox};
use crate::app::model::dialog::Dialog;
use crate::app::model::document::MatchId;
use crate::app::model::state::State;
use crate::app::ui_command::Obstacles;

/// What the views remember between frames, and nothing else needs.
#[derive(Default)]
pub struct Window {
    /// The match that `board` belongs to.
    open_match: MatchId,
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
    ) -> Outbox {
        let State { open, library, preferences, notice, .. } = state;
        if self.open_match != open.document.id {
            self.open_match = open.document.id;
            self.board = Board::default();
        }
        let shown = &state.shown();
        let mut outbox =
            Outbox::new(preferences.clone(), Obstacles::new(shown, library), open.view.hovered);
        let out = &mut outbox;

        scale::follow_window_size(ui.ctx());
        let palette = Palette::of(ui);
        let frame = |x, y| Frame::NONE.fill(palette.panel).inner_margin(Margin::symmetric(x, y));
        let width = ui.available_width();
        let header = Panel::top("header").frame(frame(8, 7));
        header.show(ui, |ui| panels::header::ui(ui, open, &library.recent, out));
        let bottom = Panel::bottom("timeline").frame(frame(14, 6)).resizable(false);
        bottom.show(ui, |ui| timeline::ui(ui, shown, out));
        let left = Panel::left("decision").exact_size((width * 0.2).clamp(272.0, 440.0));
        let left = left.frame(frame(14, 10)).resizable(false);
        left.show(ui, |ui| panels::decision::ui(ui, shown, out));
        let right = Panel::right("weights").exact_size((width * 0.18).clamp(252.0, 400.0));
        let right = right.frame(frame(14, 10)).resizable(false);
        right.show(ui, |ui| panels::weights::ui(ui, shown, library, &mut self.weights, out));
        drawer::panel(ui, frame(14, 4), shown, library, &mut self.drawer, out);
        CentralPanel::default().frame(frame(12, 8).fill(palette.floor)).show(ui, |ui| {
            toolbar::ui(ui, shown, out);
            self.board.ui(ui, shown, out);
            if dialog.is_none() {
                messages::overlay(ui, notice.as_ref(), jobs, out);
            }
        });
        if let Some(dialog) = dialog {
            dialogs::show(ui.ctx(), dialog, shown, notice.as_ref(), out);
        }
        outbox
    }
}

/// Fills the window while there is no match to show.
pub fn message_ui(ui: &mut Ui, text: &str) {
    CentralPanel::default().show(ui, |ui| ui.centered_and_justified(|ui| ui.weak(text)));
}
