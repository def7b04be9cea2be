//! The selected pac's options, the terms that separate the chosen one from another, and what can be
//! done with that other.

use egui::{pos2, vec2, Align2, Button, Rect, RichText, Sense, Stroke, Ui};

use crate::analysis::explain::explanation::PacExplanation;
use crate::analysis::explain::options::Comparison;
use crate::analysis::words::{number, signed};
use crate::app::action::{Action, Outbox};
use crate::app::model::option_rows::OptionRow;
use crate::app::model::shown::Shown;
use crate::app::ui_command::UiCommand;
use crate::app::views::theme::{Palette, SECTION_GAP, SMALL};
use crate::app::views::widgets::{
    accent_button, command_button, heading, list_row, paint_text, strong,
};

const TERM_HEIGHT: f32 = 17.0;
/// The comparison lists this many terms, and sums up the rest as one more.
const MOST_TERMS: usize = 4;

pub fn ui(ui: &mut Ui, shown: &Shown<'_>, out: &mut Outbox, explanation: &PacExplanation) {
    let rows = shown.options();
    ui.add_space(SECTION_GAP);
    let title = heading(ui, "Options").rect.with_max_x(ui.max_rect().right() - 6.0);
    if rows.iter().any(|row| row.score.is_some()) {
        paint_text(ui, title, Align2::RIGHT_CENTER, RichText::new("score").small().weak());
    }
    let mut pointed_at = None;
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        for row in &rows {
            if row_ui(ui, shown, out, row) {
                pointed_at = Some(row.action);
            }
        }
    });

    let Some(chosen) = rows.iter().find(|row| row.is_chosen) else { return };
    let others = rows.iter().filter(|row| !row.is_chosen);
    let wanted = pointed_at.filter(|&action| action != chosen.action).or(shown.alternative());
    let other = others.clone().find(|row| Some(row.action) == wanted).or(others.clone().next());
    let Some(other) = other else { return };
    if let Some(comparison) = other.evidence.and_then(|option| explanation.compare(option)) {
        comparison_ui(ui, chosen, other, &comparison);
    }
}

/// Says whether the pointer is on it.
fn row_ui(ui: &mut Ui, shown: &Shown<'_>, out: &mut Outbox, row: &OptionRow<'_>) -> bool {
    let palette = Palette::of(ui);
    let response = list_row(ui, false, &row.label);
    let rect = response.rect;
    let tag = match row {
        OptionRow { is_played: true, .. } => Some(("played", palette.ink)),
        OptionRow { is_chosen: true, .. } => Some(("would", palette.accent)),
        _ if shown.review.better_move == Some(row.action) => Some(("better", palette.accent)),
        _ if shown.cursor.option == Some(row.action) => Some(("picked", palette.accent)),
        _ => None,
    };
    let text_room = rect.shrink2(vec2(9.0, 0.0));
    if let Some((word, colour)) = tag {
        let bar = rect.with_max_x(rect.left() + 3.0).shrink2(vec2(0.0, 4.0));
        ui.painter().rect_filled(rect, 5.0, palette.card);
        ui.painter().rect_filled(bar, 1.5, colour);
        let label = paint_text(ui, text_room, Align2::LEFT_CENTER, strong(&row.label));
        let after_label = rect.with_min_x((label.right() + 8.0).max(rect.left() + 54.0));
        paint_text(ui, after_label, Align2::LEFT_CENTER, RichText::new(word).small().color(colour));
    } else {
        paint_text(ui, text_room, Align2::LEFT_CENTER, RichText::new(&row.label));
    }
    if let Some(score) = row.score {
        paint_text(
            ui,
            rect.with_max_x(rect.right() - 6.0),
            Align2::RIGHT_CENTER,
            number(score).into(),
        );
    }

    let is_pointed_at = response.hovered();
    if is_pointed_at && row.cells.len() > 1 {
        out.preview.clone_from(&row.cells);
    }
    if response.on_hover_text(row.remark.unwrap_or("Click to pick it")).clicked() {
        let picks = shown.cursor.option != Some(row.action) && !row.is_played;
        out.send(Action::PickOption(picks.then_some(row.action)));
    }
    is_pointed_at
}

fn comparison_ui(
    ui: &mut Ui,
    chosen: &OptionRow<'_>,
    other: &OptionRow<'_>,
    comparison: &Comparison,
) {
    let margin = comparison.margin;
    let first = &chosen.label;
    let second = &other.label;
    let title = if margin == 0.0 {
        format!("{first} and {second} score the same")
    } else if margin > 0.0 {
        format!("Why {first} beat {second}, by {}", number(margin))
    } else {
        format!("{second} scores more, but a rule chose {first}")
    };
    ui.add_space(SECTION_GAP);
    heading(ui, &title);

    let terms = main_terms(comparison);
    let largest = terms.iter().map(|(_, amount)| amount.abs()).fold(f64::MIN_POSITIVE, f64::max);
    // The height never changes, so that nothing below moves as the pointer goes over the options.
    let size = vec2(ui.available_width(), TERM_HEIGHT * (MOST_TERMS + 1) as f32);
    let (block, _) = ui.allocate_exact_size(size, Sense::hover());
    if terms.is_empty() {
        let text = RichText::new("A rule, or their order, chose between them.").small().weak();
        paint_text(ui, block, Align2::LEFT_TOP, text);
    }
    for (index, (label, amount)) in terms.iter().enumerate() {
        let corner = block.min + vec2(0.0, TERM_HEIGHT * index as f32);
        let row = Rect::from_min_size(corner, vec2(block.width() - 6.0, TERM_HEIGHT));
        term_ui(ui, row, label, *amount, (amount / largest) as f32);
    }
}

/// From most in favour of the chosen option to most against it.
fn main_terms(comparison: &Comparison) -> Vec<(String, f64)> {
    let mut terms: Vec<(String, f64)> =
        comparison.terms.iter().map(|(factor, amount)| (factor.label(), *amount)).collect();
    terms.sort_by(|a, b| b.1.abs().total_cmp(&a.1.abs()));
    let mut rest = None;
    if terms.len() > MOST_TERMS + 1 {
        rest = Some(terms.drain(MOST_TERMS..).map(|(_, amount)| amount).sum());
    }
    terms.sort_by(|a, b| b.1.total_cmp(&a.1));
    terms.extend(rest.map(|rest| ("all the rest".to_owned(), rest)));
    terms
}

/// `length` is that of its bar, from -1 to 1.
fn term_ui(ui: &Ui, row: Rect, label: &str, amount: f64, length: f32) {
    let palette = Palette::of(ui);
    let axis = row.lerp_inside(vec2(0.7, 0.0)).x;
    let reach = row.width() * 0.11;
    let name = RichText::new(label).size(SMALL + 1.0);
    paint_text(ui, row.with_max_x(axis - reach - 2.0), Align2::LEFT_CENTER, name);
    let bar = Rect::from_two_pos(
        pos2(axis, row.top() + 4.0),
        pos2(axis + reach * length, row.bottom() - 4.0),
    );
    ui.painter().rect_filled(bar, 2.0, if amount > 0.0 { palette.ink } else { palette.accent });
    ui.painter().vline(axis, row.y_range(), Stroke::new(1.0, palette.selected));
    paint_text(
        ui,
        row,
        Align2::RIGHT_CENTER,
        RichText::new(signed(amount)).size(SMALL + 1.0).weak(),
    );
}

/// They are offered only for a move that the user has picked, or that the review found better.
pub fn buttons_ui(ui: &mut Ui, shown: &Shown<'_>, out: &mut Outbox) {
    let Some(wanted) = shown.alternative().filter(|&it| shown.open.played_move() != Some(it))
    else {
        return;
    };
    ui.add_space(6.0);
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().interact_size.y = 26.0;
        let deed = shown.deed(wanted);
        command_button(ui, out, UiCommand::MakeIt, accent_button(ui, &format!("Make it {deed}…")));
        command_button(ui, out, UiCommand::PlayOn, Button::new("Play on with it"));
    });
}
