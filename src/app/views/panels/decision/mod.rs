//! The left panel: what the selected pac did, why, and what else it could have done.

mod ledger;
mod look_ahead;
mod options;
mod own_bot;
mod team;

use egui::{vec2, Align2, Color32, Label, RichText, Role, ScrollArea, Sense, Ui, WidgetInfo};

use crate::analysis::activity::Activity;
use crate::analysis::explain::cause::Cause;
use crate::analysis::explain::explanation::{PacExplanation, TurnExplanation, View};
use crate::analysis::explain::verdict::Verdict;
use crate::analysis::pac_turn::PacTurn;
use crate::analysis::words::Phrase;
use crate::app::action::{Action, Outbox};
use crate::app::model::result::{result_text, why_it_ended};
use crate::app::model::shown::Shown;
use crate::app::views::board::pac::{self, Look};
use crate::app::views::theme::{regular, Palette, SECTION_GAP, SMALL};
use crate::app::views::widgets::{fold, heading, link_to_cells, paint_text, strong, timers};
use crate::game::pac::MAX_PACS;

const CARD_HEIGHT: f32 = 48.0;

pub fn ui(ui: &mut Ui, shown: &Shown<'_>, out: &mut Outbox) {
    if shown.open.is_at_final_position() {
        heading(ui, "Result");
        ui.heading(format!(
            "{} {}",
            if shown.open.is_home_side() { "You" } else { "The enemy" },
            result_text(&shown.open.line().outline, shown.cursor.side)
        ));
        ui.label(why_it_ended(shown.open.replay()));
        return;
    }
    let title = heading(ui, "Pacs").rect.with_max_x(ui.max_rect().right());
    if let Some(pac) = shown.selected_pac() {
        let text = format!("{} is {}, {}", pac.id, pac.kind, timers(&pac));
        paint_text(ui, title, Align2::RIGHT_CENTER, RichText::new(text).small().weak());
    }
    let pac_turns = shown.open.study().pac_turns(shown.cursor.turn);
    ui.horizontal(|ui| {
        let cards = pac_turns.len().max(MAX_PACS - 1) as f32;
        let width = (ui.available_width() - ui.spacing().item_spacing.x * (cards - 1.0)) / cards;
        pac_turns.iter().for_each(|pac_turn| card_ui(ui, shown, out, pac_turn, width));
    });
    ui.add_space(6.0);
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        let hint = match (shown.cursor.pac, shown.turn_explanation()) {
            _ if shown.rerun().is_none() => {
                "This turn is missing from the file. Step to another.".to_owned()
            }
            (None, _) => {
                "Click a pac, or press its number, to see why it did what it did.".to_owned()
            }
            (Some(_), None) => "Searching…".to_owned(),
            (Some(pac), Some(turn)) => match turn.pac(pac) {
                Some(explanation) => return explanation_ui(ui, shown, out, turn, explanation),
                None => format!("There is no living pac {pac} on this turn. Select another."),
            },
        };
        ui.weak(hint);
    });
}

fn card_ui(ui: &mut Ui, shown: &Shown<'_>, out: &mut Outbox, pac_turn: &PacTurn, width: f32) {
    let palette = Palette::of(ui);
    let id = pac_turn.pac.id;
    let pac = shown.rerun().and_then(|rerun| rerun.memory.pac(id)).unwrap_or(pac_turn.pac);
    let verdict = shown
        .turn_explanation()
        .and_then(|turn| turn.pac(id))
        .map(|explanation| &explanation.happened);
    let (rect, response) = ui.allocate_exact_size(vec2(width, CARD_HEIGHT), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Pac {id}")));
    ui.painter().rect_filled(
        rect,
        7.0,
        if shown.cursor.pac == Some(id) { palette.selected } else { palette.card },
    );
    link_to_cells(ui, out, rect, &[pac.cell]);

    let lane = shown.open.side().lanes.iter().find(|lane| lane.pac == id);
    let is_in_trouble =
        lane.and_then(|lane| lane.turns.get(shown.cursor.turn.index())) == Some(&Activity::Trouble);
    let (status, colour) = match verdict.map(|verdict| verdict.cause) {
        _ if shown.changes().any(|change| (change.turn, change.pac) == (shown.cursor.turn, id)) => {
            ("changes".to_owned(), palette.accent)
        }
        _ if pac_turn.death.is_some() => ("dies".to_owned(), palette.bad),
        Some(Cause::BlockedByEnemy | Cause::BlockedByMate) => {
            ("blocked".to_owned(), palette.warning)
        }
        _ if is_in_trouble && pac_turn.walked.is_empty() => ("stands".to_owned(), palette.warning),
        _ if pac.is_fast() => (format!("fast {}", pac.boost), palette.faint),
        _ if pac.cooldown > 0 => (format!("cool {}", pac.cooldown), palette.faint),
        _ => ("ready".to_owned(), palette.faint),
    };
    pac::paint(
        ui.painter(),
        palette,
        rect.center_top() + vec2(0.0, 18.0),
        11.0,
        Look::icon(shown.cursor.side, pac),
    );
    ui.painter().text(
        rect.center_bottom() - vec2(0.0, 3.0),
        Align2::CENTER_BOTTOM,
        status,
        regular(SMALL - 0.5),
        colour,
    );
    if response
        .on_hover_text(format!(
            "{}, {}\n{}",
            pac.kind,
            timers(&pac),
            verdict.map(Verdict::text).unwrap_or_default()
        ))
        .clicked()
    {
        out.send(Action::Select(id));
    }
}

fn explanation_ui(
    ui: &mut Ui,
    shown: &Shown<'_>,
    out: &mut Outbox,
    turn: &TurnExplanation,
    explanation: &PacExplanation,
) {
    let palette = Palette::of(ui);
    ui.add(Label::new(RichText::new(&explanation.happened.headline).heading()).wrap());
    phrase_ui(ui, out, &explanation.happened.reason, palette.faint);
    let is_linked = explanation.view != View::SecondOpinion && shown.what_if.bot.is_none();
    if !is_linked {
        own_bot::ui(ui, shown, out);
    } else if let Some(would) = &explanation.would {
        would_ui(ui, out, explanation.view.label(), would, palette.accent);
    }
    ledger::probe_ui(ui, shown, out, explanation);
    options::ui(ui, shown, out, explanation);

    ui.add_space(SECTION_GAP);
    if is_linked {
        ledger::ui(ui, shown, out, explanation);
        depth_ui(ui, shown, out, turn, explanation);
    } else {
        own_bot::route_ui(ui, shown, out);
        fold(ui, "Second opinion", "pacscope's engine", |ui| {
            if let Some(would) = &explanation.would {
                would_ui(ui, out, explanation.view.label(), would, palette.ink);
            }
            ui.add_space(6.0);
            depth_ui(ui, shown, out, turn, explanation);
        });
    }
}

fn would_ui(ui: &mut Ui, out: &mut Outbox, title: &str, would: &Verdict, colour: Color32) {
    ui.add_space(3.0);
    ui.label(RichText::new(title).small().weak());
    ui.label(strong(&would.headline).color(colour));
    phrase_ui(ui, out, &would.reason, colour);
}

fn depth_ui(
    ui: &mut Ui,
    shown: &Shown<'_>,
    out: &mut Outbox,
    turn: &TurnExplanation,
    explanation: &PacExplanation,
) {
    look_ahead::ui(ui, out, explanation);
    team::order_ui(ui, shown, out, turn, explanation.pac);
    team::enemies_ui(ui, shown, out, turn);
}

/// Pointing at the words lights the cells that they name.
fn phrase_ui(ui: &mut Ui, out: &mut Outbox, phrase: &Phrase, colour: Color32) {
    if !phrase.text.is_empty() {
        let response =
            ui.add(Label::new(RichText::new(&phrase.text).color(colour)).wrap().selectable(true));
        link_to_cells(ui, out, response.rect, &phrase.cells);
    }
}
