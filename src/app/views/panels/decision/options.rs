//! The selected pac's options, and the terms that separate the chosen one from another.

use egui::{pos2, vec2, Align2, Button, Rect, RichText, Sense, Stroke, Ui};

use crate::analysis::explain::explanation::PacExplanation;
use crate::analysis::explain::options::Comparison;
use crate::analysis::review::estimate::Estimate;
use crate::analysis::words::{number, percent};
use crate::app::action::{Action, Outbox};
use crate::app::model::options::OptionRow;
use crate::app::model::shown::Shown;
use crate::app::ui_command::UiCommand;
use crate::app::views::theme::{Palette, SECTION_GAP, SMALL};
use crate::app::views::widgets::{accent_button, heading, list_row, paint_text, strong};
use crate::bot::forced_move::Move;

const SCORE_END: f32 = 0.71;
const TERM_HEIGHT: f32 = 17.0;
/// The comparison lists this many terms, and sums up the rest as one more.
const MOST_TERMS: usize = 4;

pub fn ui(ui: &mut Ui, shown: &Shown<'_>, out: &mut Outbox, explanation: &PacExplanation) {
    let rows = shown.options();
    ui.add_space(SECTION_GAP);
    let title = heading(ui, "Options").rect.with_max_x(ui.max_rect().right());
    let [score, chance] = figure_columns(title);
    paint_text(ui, score, Align2::RIGHT_CENTER, RichText::new("score").small().weak());
    paint_text(ui, chance, Align2::RIGHT_CENTER, RichText::new("win chance").small().weak());

    let mut pointed_at = None;
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        for row in &rows {
            if row_ui(ui, shown, out, row) {
                pointed_at = Some(row.action);
            }
        }
    });

    let others = || rows.iter().filter(|row| !row.is_chosen);
    let find = |action: Option<Move>| others().find(|row| Some(row.action) == action);
    let alternative = find(shown.alternative()).or_else(|| others().next());
    let chosen = rows.iter().find(|row| row.is_chosen);
    if let Some((chosen, other)) = chosen.zip(find(pointed_at).or(alternative)) {
        if let Some(comparison) = other.evidence.and_then(|option| explanation.compare(option)) {
            comparison_ui(ui, shown, chosen, other, &comparison);
        }
    }
    // The buttons stay with the wanted move, even once an edit has made it the chosen one.
    let wanted = rows.iter().find(|row| Some(row.action) == shown.alternative() && !row.is_played);
    if let Some(option) = wanted.or(alternative) {
        buttons_ui(ui, shown, out, option);
    }
}

/// The places of the score and the win chance in a row.
fn figure_columns(row: Rect) -> [Rect; 2] {
    let (left, right) = row.with_max_x(row.right() - 6.0).split_left_right_at_fraction(SCORE_END);
    [left, right]
}

/// Says whether the pointer is on it.
fn row_ui(ui: &mut Ui, shown: &Shown<'_>, out: &mut Outbox, row: &OptionRow<'_>) -> bool {
    let palette = Palette::of(ui);
    let is_alternative = shown.alternative() == Some(row.action) && !row.is_played;
    let is_better = shown.review.better_move == Some(row.action);
    let response = list_row(ui, false, &row.label);
    let rect = response.rect;
    let tag = match (row.is_played, row.is_chosen, is_alternative) {
        (true, ..) => Some(("played", palette.teams[shown.cursor.side])),
        (_, true, _) => Some(("would", palette.accent)),
        _ if is_better => Some(("better", palette.accent)),
        (_, _, true) => Some(("picked", palette.accent)),
        _ => None,
    };
    if let Some((_, colour)) = tag {
        ui.painter().rect_filled(rect, 5.0, palette.card);
        ui.painter().rect_filled(
            rect.with_max_x(rect.left() + 3.0).shrink2(vec2(0.0, 4.0)),
            1.5,
            colour,
        );
    }
    let label = if tag.is_some() { strong(&row.label) } else { RichText::new(&row.label) };
    let label = paint_text(ui, rect.shrink2(vec2(9.0, 0.0)), Align2::LEFT_CENTER, label);
    if let Some((word, colour)) = tag {
        paint_text(
            ui,
            rect.with_min_x((label.right() + 8.0).max(rect.left() + 54.0)),
            Align2::LEFT_CENTER,
            RichText::new(word).small().color(colour),
        );
    }
    let [score, chance] = figure_columns(rect);
    paint_text(
        ui,
        score,
        Align2::RIGHT_CENTER,
        row.score.map_or(RichText::new("–").weak(), |score| RichText::new(number(score))),
    );

    if let Some(estimate) = row.win_chance {
        let text = percent(estimate.mean);
        paint_text(
            ui,
            chance,
            Align2::RIGHT_CENTER,
            if is_better { strong(text).color(palette.good) } else { RichText::new(text) },
        );
    }

    let is_pointed_at = response.hovered();
    if is_pointed_at && !row.is_played && row.cells.len() > 1 {
        out.preview.clone_from(&row.cells);
    }
    let response = response.on_hover_ui(|ui| {
        ui.label(row.remark.unwrap_or("Click to pick it. B then plays it out"));
        if let Some(Estimate { low, high, .. }) = row.win_chance {
            ui.weak(format!(
                "Win chance {} to {}, with pacscope's engine playing on",
                percent(low),
                percent(high)
            ));
        }
    });
    if response.clicked() {
        out.send(Action::PickOption(
            (shown.cursor.option != Some(row.action) && !row.is_played).then_some(row.action),
        ));
    }
    is_pointed_at
}

fn comparison_ui(
    ui: &mut Ui,
    shown: &Shown<'_>,
    chosen: &OptionRow<'_>,
    other: &OptionRow<'_>,
    comparison: &Comparison,
) {
    let palette = Palette::of(ui);
    let margin = comparison.margin;
    let first = &chosen.label;
    let second = &other.label;
    ui.add_space(SECTION_GAP);
    let title = if margin == 0.0 {
        format!("{first} and {second} score the same")
    } else if margin > 0.0 {
        format!("Why {first} beat {second}, by {}", number(margin))
    } else {
        format!("{second} scores more, but a rule chose {first}")
    };
    heading(ui, &title);

    let mut terms: Vec<(String, f64)> =
        comparison.terms.iter().map(|(factor, amount)| (factor.label(), *amount)).collect();
    terms.sort_by(|a, b| b.1.abs().total_cmp(&a.1.abs()));
    let rest = if terms.len() > MOST_TERMS + 1 { terms.split_off(MOST_TERMS) } else { Vec::new() };
    terms.sort_by(|a, b| b.1.total_cmp(&a.1));
    terms.extend(
        (!rest.is_empty())
            .then(|| ("all the rest".to_owned(), rest.iter().map(|(_, amount)| amount).sum())),
    );
    let largest = terms.iter().map(|(_, amount)| amount.abs()).fold(f64::MIN_POSITIVE, f64::max);

    // The height never changes, so that nothing below moves as the pointer goes over the options.
    let (block, _) = ui.allocate_exact_size(
        vec2(ui.available_width(), TERM_HEIGHT * (MOST_TERMS + 1) as f32),
        Sense::hover(),
    );
    let axis = block.lerp_inside(vec2(0.7, 0.0)).x;
    let reach = block.width() * 0.11;
    for (index, (label, amount)) in terms.iter().enumerate() {
        let row = Rect::from_min_size(
            block.min + vec2(0.0, TERM_HEIGHT * index as f32),
            vec2(block.width() - 6.0, TERM_HEIGHT),
        );
        paint_text(
            ui,
            row.with_max_x(axis - reach - 2.0),
            Align2::LEFT_CENTER,
            RichText::new(label).size(SMALL + 1.0),
        );
        let bar = Rect::from_two_pos(
            pos2(axis, row.top() + 4.0),
            pos2(axis + reach * (amount / largest) as f32, row.bottom() - 4.0),
        );
        let favoured = if *amount > 0.0 { chosen } else { other };
        ui.painter().rect_filled(
            bar,
            2.0,
            if favoured.is_played { palette.teams[shown.cursor.side] } else { palette.accent },
        );
        ui.painter().vline(axis, row.y_range(), Stroke::new(1.0, palette.selected));
        let sign = if *amount < 0.0 { '−' } else { '+' };
        let size =
            if amount.abs() < 10.0 { format!("{:.2}", amount.abs()) } else { number(amount.abs()) };
        paint_text(
            ui,
            row,
            Align2::RIGHT_CENTER,
            RichText::new(format!("{sign}{size}")).size(SMALL + 1.0).weak(),
        );
    }
}

fn buttons_ui(ui: &mut Ui, shown: &Shown<'_>, out: &mut Outbox, option: &OptionRow<'_>) {
    ui.add_space(6.0);
    ui.horizontal(|ui| {
        let make = ui.add_enabled(
            !shown.what_if.is_second_opinion,
            accent_button(ui, &format!("Make it {}…", shown.deed(option.action)))
                .min_size(vec2(0.0, 26.0)),
        );
        if make
            .on_hover_text("Search for the smallest edits of weights that make it choose this")
            .on_disabled_hover_text("Attach your bot first")
            .clicked()
        {
            out.send(Action::FindFixes(Some(option.action)));
        }
        let obstacle = out.obstacles.of(UiCommand::PlayOn);
        let play = ui
            .add_enabled(obstacle.is_none(), Button::new("Play it out").min_size(vec2(0.0, 26.0)));
        if play
            .on_hover_text("Force this move, and play on as a new line")
            .on_disabled_hover_text(obstacle.unwrap_or_default())
            .clicked()
        {
            out.actions
                .extend([Action::PickOption(Some(option.action)), Action::Do(UiCommand::PlayOn)]);
        }
    });
}
