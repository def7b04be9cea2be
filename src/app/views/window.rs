//! Lays the panels out around the board, and gives each the parts of the state that it reads.

use egui::{CentralPanel, Frame, Margin, Panel, Ui};

use super::board::{status, toolbar, Board};
use super::theme::Palette;
use super::{dialogs, drawer, panels, scale, timeline};
use crate::app::action::{Job, Outbox};
use crate::app::model::dialog::Dialog;
use crate::app::model::document::MatchId;
use crate::app::model::library::Library;
use crate::app::model::shown::Shown;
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
        let header = Panel::top("header").frame(frame(ui, 8, 7));
        header.show(ui, |ui| panels::header::ui(ui, open, &library.recent, out));
        if !preferences.shows_board_alone {
            self.panels_ui(ui, shown, library, out);
        }
        let centre = CentralPanel::default().frame(frame(ui, 12, 8).fill(Palette::of(ui).floor));
        centre.show(ui, |ui| {
            toolbar::ui(ui, shown, out);
            // An open form shows an error itself.
            let notice = if dialog.is_none() { notice.as_ref() } else { None };
            status::ui(ui, shown, notice, jobs, out);
            self.board.ui(ui, shown, out);
        });
        if let Some(dialog) = dialog {
            dialogs::show(ui.ctx(), dialog, shown, notice.as_ref(), out);
        }
        outbox
    }

    fn panels_ui(&mut self, ui: &mut Ui, shown: &Shown<'_>, library: &Library, out: &mut Outbox) {
        let width = ui.available_width();
        let bottom = Panel::bottom("timeline").frame(frame(ui, 14, 6)).resizable(false);
        bottom.show(ui, |ui| timeline::ui(ui, shown, out));
        let left = Panel::left("decision").exact_size((width * 0.2).clamp(272.0, 440.0));
        let left = left.frame(frame(ui, 14, 10)).resizable(false);
        left.show(ui, |ui| panels::decision::ui(ui, shown, out));
        let right = Panel::right("weights").exact_size((width * 0.18).clamp(252.0, 400.0));
        let right = right.frame(frame(ui, 14, 10)).resizable(false);
        right.show(ui, |ui| panels::weights::ui(ui, shown, library, &mut self.weights, out));
        let drawer_frame = frame(ui, 14, 4);
        drawer::panel(ui, drawer_frame, shown, library, &mut self.drawer, out);
    }
}

fn frame(ui: &Ui, margin_x: i8, margin_y: i8) -> Frame {
    Frame::NONE.fill(Palette::of(ui).panel).inner_margin(Margin::symmetric(margin_x, margin_y))
}

/// Fills the window while there is no match to show.
pub fn message_ui(ui: &mut Ui, text: &str) {
    CentralPanel::default().show(ui, |ui| ui.centered_and_justified(|ui| ui.weak(text)));
}
