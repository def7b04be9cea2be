//! The left panel: the team, and why the selected pac did what it did.

use egui::{vec2, Align2, FontId, Label, RichText, Role, ScrollArea, Sense, Ui, WidgetInfo};

use super::ledger;
use crate::analysis::explain::cause::Cause;
use crate::analysis::explain::evidence::Phrase;
use crate::analysis::explain::explanation::PacExplanation;
use crate::analysis::pac_turn::PacTurn;
use crate::app::action::{Action, Outbox};
use crate::app::model::State;
use crate::app::views::board::pac::{self, Look};
use crate::app::views::theme::Palette;
use crate::app::views::widgets::{heading, link_to_cells, right_aligned, timers};
use crate::game::command::Command;
use crate::game::pac::Player;

pub fn ui(ui: &mut Ui, state: &State, out: &mut Outbox) {
    ui.horizontal(|ui| {
        heading(ui, "Pacs");
        if let Some(scores) = state.replay().scores_at(state.cursor.turn) {
            right_aligned(ui, |ui| {
                ui.weak(format!("score now {} : {}", scores[Player::Red], scores[Player::Blue]))
            });
        }
    });
    for pac_turn in state.study().pac_turns(state.cursor.turn) {
        pac_row(ui, state, out, pac_turn);
    }
    ui.separator();
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        match (state.cursor.pac, state.turn_explanation()) {
            _ if state.rerun().is_none() => {
                drop(ui.weak("This turn is missing from the file. Step to another."))
            }
            (None, _) => drop(ui.weak("Click a pac, or press its number, to see why it did what it did.")),
            (Some(_), None) => drop(ui.weak("Searching…")),
            (Some(pac), Some(turn_explanation)) => match turn_explanation.pac(pac) {
                Some(explanation) => explanation_ui(ui, state, out, explanation),
                None => drop(ui.weak(format!("There is no living pac {pac} on this turn. Select another."))),
            },
        }
    });
}

fn pac_row(ui: &mut Ui, state: &State, out: &mut Outbox, pac_turn: &PacTurn) {
    let (palette, id) = (Palette::of(ui), pac_turn.pac.id);
    let pac = state.rerun().and_then(|rerun| rerun.memory.pac(id)).unwrap_or(pac_turn.pac);
    let explanation = state.turn_explanation().and_then(|turn_explanation| turn_explanation.pac(id));
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 22.0), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Pac {id}")));
    if state.cursor.pac == Some(id) {
        ui.painter().rect_filled(rect, 4.0, ui.visuals().selection.bg_fill);
    }
    link_to_cells(ui, state, out, rect, &[pac.cell]);

    let (status, colour) = match explanation.map(|explanation| explanation.happened.cause) {
        _ if pac_turn.death.is_some() => ("DIES".to_owned(), palette.bad),
        Some(cause) if cause.is_freeze() => ("FROZEN".to_owned(), palette.warning),
        Some(Cause::BlockedByEnemy | Cause::BlockedByMate) => ("BLOCKED".to_owned(), palette.warning),
        Some(Cause::Duel) => ("DUEL".to_owned(), palette.warning),
        Some(Cause::Held) => ("HOLDS".to_owned(), palette.ink),
        Some(Cause::Out) => ("OUT".to_owned(), palette.bad),
        _ => (pac_turn.command.as_ref().map(Command::to_string).unwrap_or_default(), palette.ink),
    };
    let recorded = state.study().rerun(state.cursor.turn).map(|rerun| rerun.plan.orders()[id]);
    let changed =
        explanation.map(|explanation| explanation.command).filter(|&command| Some(command) != recorded);
    let (status, colour) =
        changed.map_or((status, colour), |command| (format!("now {command}"), palette.accent));

    let (painter, at) = (ui.painter_at(rect), |x: f32| rect.left_center() + vec2(x, 0.0));
    pac::paint(&painter, palette, at(13.0), 9.0, Look::icon(state.cursor.side, pac));
    painter.text(at(28.0), Align2::LEFT_CENTER, id, FontId::monospace(14.0), palette.ink);
    painter.text(at(43.0), Align2::LEFT_CENTER, timers(&pac), FontId::proportional(11.5), palette.faint);
    painter.text(
        rect.right_center() - vec2(5.0, 0.0),
        Align2::RIGHT_CENTER,
        status,
        FontId::proportional(12.0),
        colour,
    );
    let help = explanation.map_or(pac.kind.name(), |explanation| &explanation.happened.sentence.text);
    if response.on_hover_text(help).clicked() {
        out.send(Action::Select(id));
    }
}

fn explanation_ui(ui: &mut Ui, state: &State, out: &mut Outbox, explanation: &PacExplanation) {
    let palette = Palette::of(ui);
    heading(ui, "Why");
    phrase_ui(ui, state, out, &explanation.happened.sentence, |text| text.size(13.5).color(palette.ink));
    let logged = state.study().view_turn(state.cursor.turn).and_then(|entry| entry.plan(explanation.pac));
    if let Some(note) = logged.and_then(|plan| plan.note.as_ref()) {
        ui.label(format!("Its own note: {note}"));
    }
    if let Some(message) = state
        .replay()
        .true_turn(state.cursor.turn)
        .and_then(|truth| truth.report.answers[state.cursor.side].messages[explanation.pac].as_ref())
    {
        ui.label(format!("It says: {message}"));
    }
    if let Some(would) = &explanation.would {
        ui.add_space(4.0);
        let title = if state.what_if().is_some() { "With your edits" } else { "What this engine would do" };
        let progress = if state.derived.explanation.progress().is_some() { ", updating…" } else { "" };
        ui.label(RichText::new(format!("{title}{progress}")).small().color(palette.accent));
        phrase_ui(ui, state, out, &would.sentence, |text| text.color(palette.accent));
    }
    ui.add_space(4.0);
    ui.weak(format!("Rule: {}, giving {}", explanation.rule, explanation.command))
        .on_hover_text("The command rule of the engine that fired");
    for line in &explanation.evidence {
        phrase_ui(ui, state, out, line, |text| text.small());
    }
    ui.separator();
    ledger::ui(ui, state, out, explanation);
}

fn phrase_ui(
    ui: &mut Ui,
    state: &State,
    out: &mut Outbox,
    phrase: &Phrase,
    style: impl FnOnce(RichText) -> RichText,
) {
    let response = ui.add(Label::new(style(RichText::new(&phrase.text))).wrap().selectable(true));
    link_to_cells(ui, state, out, response.rect, &phrase.cells);
}
