//! Many matches as one table, with filters and headings that sort it.

use std::cmp::Ordering;

use egui::{vec2, Align2, Button, ProgressBar, Rect, RichText, Role, Sense, Ui, WidgetInfo};

use super::rows::list;
use crate::analysis::incidents::Kind;
use crate::analysis::summary::Summary;
use crate::analysis::what_if::engine::Values;
use crate::app::action::{Action, Outbox};
use crate::app::model::document::source::Spot;
use crate::app::model::library::Library;
use crate::app::model::match_list::{Column, Filter, MatchRow, Table};
use crate::app::model::result::{result_word, short_name};
use crate::app::ui_command::UiCommand;
use crate::app::views::theme::Palette;
use crate::app::views::widgets::{
    command_button, list_row, paint_badge, paint_text, toggle, toggle_group,
};

/// Each column with its heading, and where it ends as a share of the width.
const COLUMNS: [(Column, &str, f32); 6] = [
    (Column::Margin, "Result", 0.17),
    (Column::Name, "Match", 0.47),
    (Column::Opponent, "Opponent", 0.66),
    (Column::Deaths, "Deaths", 0.75),
    (Column::Freezes, "Freezes", 0.85),
    (Column::Changed, "Changed moves", 1.0),
];

/// `weights` are the edits whose changed moves are counted.
pub fn ui(ui: &mut Ui, library: &Library, weights: &Values, out: &mut Outbox) {
    if library.listed_files.is_empty() {
        ui.weak("Open a folder, drop several files, or play a batch, to compare your matches.");
        ui.horizontal(|ui| {
            for command in [UiCommand::OpenFolder, UiCommand::NewMatch] {
                command_button(ui, out, command, Button::new(command.label()));
            }
        });
        return;
    }
    let rows = library.read_table(weights);
    let table = library.table();
    let mut filter = library.filter.clone();
    ui.horizontal(|ui| {
        if let Some(table) = &table {
            filters_ui(ui, table, &mut filter);
            let review = UiCommand::ReviewLosses;
            command_button(ui, out, review, Button::new(review.label()));
        }
        if let Some(fraction) = rows.progress {
            ui.add(ProgressBar::new(fraction).text("Reading the matches").desired_width(170.0));
        }
        if let Some(failure) = &rows.failure {
            ui.colored_label(Palette::of(ui).bad, format!("Cannot list the matches: {failure}"));
        }
    });
    let Some(table) = table else { return };
    ui.spacing_mut().item_spacing.y = 1.0;
    headings_ui(ui, &mut filter);
    if filter != library.filter {
        out.send(Action::FilterMatches(filter));
    }
    let open_row = library.open_row.as_ref().and_then(|source| table.place_of(source));
    list(ui, table.row_count(), open_row, |ui, place| {
        let Some(row) = table.row(place) else { return };
        let response = list_row(ui, open_row == Some(place), &row.name);
        paint_row(ui, response.rect, row, table.weights == *weights);
        if response.clicked() {
            out.send(Action::OpenListed(row.source.clone(), Spot::default()));
        }
    });
}

fn filters_ui(ui: &mut Ui, table: &Table, filter: &mut Filter) {
    let results = [
        (None, "All".to_owned()),
        (Some(Ordering::Greater), format!("Won {}", table.wins)),
        (Some(Ordering::Less), format!("Lost {}", table.losses)),
    ];
    toggle_group(ui, |ui| {
        for (result, label) in results {
            if toggle(ui, filter.result == result, &label).clicked() {
                filter.result = result;
            }
        }
    });
    if table.flipped > 0 {
        let flipped = toggle(ui, filter.only_flipped, &format!("Flipped {}", table.flipped));
        if flipped
            .on_hover_text(
                "The games whose result is not the baseline's. Each opens where the two part",
            )
            .clicked()
        {
            filter.only_flipped = !filter.only_flipped;
        }
    }
    ui.menu_button(
        format!("{} ⏷", filter.opponent.as_deref().map_or("Any opponent".to_owned(), short_name)),
        |ui| {
            ui.selectable_value(&mut filter.opponent, None, "Any opponent");
            for name in &table.opponents {
                ui.selectable_value(&mut filter.opponent, Some(name.clone()), name);
            }
        },
    );
    ui.menu_button(format!("{} ⏷", filter.incident.map_or("Any incident", Kind::label)), |ui| {
        ui.selectable_value(&mut filter.incident, None, "Any incident, or none");
        for &kind in &table.incidents {
            ui.selectable_value(&mut filter.incident, Some(kind), kind.label());
        }
    });
}

/// Where each column lies in a row, and which side its text keeps to.
fn cells(row: Rect) -> impl Iterator<Item = (Column, &'static str, Rect, Align2)> {
    let starts = std::iter::once(0.0).chain(COLUMNS.map(|(.., end)| end));
    COLUMNS.into_iter().zip(starts).map(move |((column, heading, end), start)| {
        let cell = row
            .with_min_x(row.lerp_inside(vec2(start, 0.0)).x)
            .with_max_x(row.lerp_inside(vec2(end, 0.0)).x);
        let is_count = matches!(column, Column::Deaths | Column::Freezes | Column::Changed);
        (
            column,
            heading,
            cell.shrink2(vec2(6.0, 0.0)),
            if is_count { Align2::RIGHT_CENTER } else { Align2::LEFT_CENTER },
        )
    })
}

fn headings_ui(ui: &mut Ui, filter: &mut Filter) {
    let (row, _) = ui.allocate_exact_size(vec2(ui.available_width(), 16.0), Sense::hover());
    for (column, heading, cell, align) in cells(row) {
        let response = ui.interact(cell, ui.scope_id().with(heading), Sense::click());
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, heading));
        let text = match (filter.column == column, filter.is_descending) {
            (false, _) => RichText::new(heading).weak(),
            (true, false) => RichText::new(format!("{heading} ↑")),
            (true, true) => RichText::new(format!("{heading} ↓")),
        };
        paint_text(ui, cell, align, text.small());
        if response.on_hover_text("Sort by this; again to reverse").clicked() {
            filter.is_descending = filter.column == column && !filter.is_descending;
            filter.column = column;
        }
    }
}

/// `counts_these_weights` is false while the changed moves are still those of an earlier edit.
fn paint_row(ui: &Ui, rect: Rect, row: &MatchRow, counts_these_weights: bool) {
    let palette = Palette::of(ui);
    for (column, _, cell, align) in cells(rect) {
        let text = match (column, &row.summary) {
            (Column::Name, _) => RichText::new(&row.name),
            (Column::Margin, Ok(summary)) => {
                paint_result(ui, cell, summary);
                continue;
            }
            (Column::Opponent, Ok(summary)) => RichText::new(short_name(&summary.opponent)),
            (Column::Deaths, Ok(summary)) => amount(summary.count(Kind::Death)),
            (Column::Freezes, Ok(summary)) => amount(summary.count(Kind::Freeze)),
            (Column::Changed, Ok(summary)) => match summary.changed {
                Some(changed) if counts_these_weights => amount(changed),
                _ => RichText::new("–").weak(),
            },
            (Column::Opponent, Err(error)) => {
                let text = RichText::new(format!("Not opened: {error}")).color(palette.warning);
                paint_text(ui, cell.with_max_x(rect.right()), align, text);
                continue;
            }
            (_, Err(_)) => continue,
        };
        paint_text(ui, cell, align, text);
    }
}

fn paint_result(ui: &Ui, cell: Rect, summary: &Summary) {
    let result = summary.margin().cmp(&0);
    let [ours, theirs] = summary.scores;
    let badge = cell.with_max_x(cell.right().min(cell.left() + 108.0)).shrink2(vec2(0.0, 3.0));
    let text = format!("{} {ours} : {theirs}", result_word(result));
    paint_badge(ui, badge, &text, Palette::of(ui).result(result));
}

fn amount(amount: usize) -> RichText {
    match amount {
        0 => RichText::new("0").weak(),
        _ => RichText::new(amount.to_string()),
    }
}
