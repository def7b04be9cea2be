//! A small card for each pac of the team, which selects it.

use egui::{vec2, Align2, Color32, RichText, Role, Sense, Ui, WidgetInfo};

use crate::analysis::activity::Activity;
use crate::analysis::pac_turn::{CommandResult, PacTurn};
use crate::app::action::{Action, Outbox};
use crate::app::model::shown::Shown;
use crate::app::views::board::pac::{self, Look};
use crate::app::views::theme::{regular, Palette, SMALL};
use crate::app::views::widgets::{heading, link_to_cells, paint_text, timers};
use crate::game::pac::{Pac, MAX_PACS};

const CARD_HEIGHT: f32 = 48.0;

pub fn ui(ui: &mut Ui, shown: &Shown<'_>, out: &mut Outbox) {
    let title = heading(ui, "Pacs").rect.with_max_x(ui.max_rect().right());
    if let Some(pac) = shown.selected_pac() {
        let text = format!("{} is {}, {}", pac.id, pac.kind, timers(&pac));
        paint_text(ui, title, Align2::RIGHT_CENTER, RichText::new(text).small().weak());
    }
    let pac_turns = shown.open.study().pac_turns(shown.cursor.turn);
    ui.horizontal(|ui| {
        let cards = pac_turns.len().max(MAX_PACS - 1) as f32;
        let width = (ui.available_width() - ui.spacing().item_spacing.x * (cards - 1.0)) / cards;
        for pac_turn in pac_turns {
            card_ui(ui, shown, out, pac_turn, width);
        }
    });
}

fn card_ui(ui: &mut Ui, shown: &Shown<'_>, out: &mut Outbox, pac_turn: &PacTurn, width: f32) {
    let palette = Palette::of(ui);
    let id = pac_turn.pac.id;
    let pac = shown.rerun().and_then(|rerun| rerun.memory.pac(id)).unwrap_or(pac_turn.pac);
    let (rect, response) = ui.allocate_exact_size(vec2(width, CARD_HEIGHT), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Pac {id}")));
    let fill = if shown.cursor.pac == Some(id) { palette.selected } else { palette.card };
    ui.painter().rect_filled(rect, 7.0, fill);
    link_to_cells(ui, out, rect, &[pac.cell]);

    let icon = Look::icon(shown.cursor.side, pac);
    pac::paint(ui.painter(), palette, rect.center_top() + vec2(0.0, 18.0), 11.0, icon);
    let (word, colour) = status(shown, pac_turn, &pac, palette);
    let foot = rect.center_bottom() - vec2(0.0, 3.0);
    ui.painter().text(foot, Align2::CENTER_BOTTOM, word, regular(SMALL - 0.5), colour);

    let response = response.on_hover_ui(|ui| {
        ui.label(format!("{}, {}", pac.kind, timers(&pac)));
        if let Some(explanation) = shown.turn_explanation().and_then(|turn| turn.pac(id)) {
            ui.label(explanation.happened.text());
        }
    });
    if response.clicked() {
        out.send(Action::Select(id));
    }
}

/// The one thing most worth knowing about the pac on this turn.
fn status(
    shown: &Shown<'_>,
    pac_turn: &PacTurn,
    pac: &Pac,
    palette: &Palette,
) -> (String, Color32) {
    let turn = shown.cursor.turn;
    let lane = shown.open.side().lanes.iter().find(|lane| lane.pac == pac.id);
    let activity = lane.and_then(|lane| lane.turns.get(turn.index()));
    let stood = pac_turn.walked.is_empty();
    if shown.changes().any(|change| change.turn == turn && change.pac == pac.id) {
        ("changes".to_owned(), palette.accent)
    } else if pac_turn.death.is_some() {
        ("dies".to_owned(), palette.bad)
    } else if stood && matches!(pac_turn.result, CommandResult::Blocked { .. }) {
        ("blocked".to_owned(), palette.warning)
    } else if stood && activity == Some(&Activity::Trouble) {
        ("stands".to_owned(), palette.warning)
    } else if pac.is_fast() {
        (format!("fast {}", pac.boost), palette.faint)
    } else if pac.cooldown > 0 {
        (format!("cool {}", pac.cooldown), palette.faint)
    } else {
        ("ready".to_owned(), palette.faint)
    }
}
