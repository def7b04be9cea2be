//! A table whose headings sort it.

use std::cmp::Ordering;

use egui::{Align, Layout, Sense, Ui};
use egui_extras::{Column, TableBuilder};

use crate::app::views::widgets::{right_aligned, ROW_HEIGHT};

/// One value in a [`sortable_table`].
pub enum Entry {
    Text(String),
    Number(i64),
    Blank,
}

/// The column that a table is sorted by.
#[derive(Clone, Copy, Default)]
pub struct Sorting {
    column: usize,
    is_descending: bool,
}

/// Gives the index of the row that was clicked.
pub fn sortable_table(
    ui: &mut Ui,
    sorting: &mut Sorting,
    headings: &[&str],
    rows: &[Vec<Entry>],
    selected: Option<usize>,
) -> Option<usize> {
    let mut order: Vec<usize> = (0..rows.len()).collect();
    order.sort_by(|&a, &b| rows[a][sorting.column].compare(&rows[b][sorting.column]));
    if sorting.is_descending {
        order.reverse();
    }
    let mut table =
        TableBuilder::new(ui).id_salt(headings).striped(true).sense(Sense::click()).auto_shrink(false);
    let is_text = |column: usize| rows.iter().any(|row| matches!(row[column], Entry::Text(_)));
    for (column, heading) in headings.iter().enumerate() {
        let for_numbers = Column::exact(16.0 + 6.5 * heading.len() as f32);
        table = table.column(if is_text(column) {
            Column::remainder().at_least(50.0).clip(true)
        } else {
            for_numbers
        });
    }
    let table = table.cell_layout(Layout::left_to_right(Align::Center)).min_scrolled_height(0.0);
    let table = table.header(ROW_HEIGHT, |mut header| {
        for (column, &heading) in headings.iter().enumerate() {
            header.col(|ui| {
                ui.spacing_mut().button_padding.x = 3.0;
                let title = |ui: &mut Ui| ui.selectable_label(column == sorting.column, heading);
                let title = if is_text(column) { title(ui) } else { right_aligned(ui, title) };
                if title.on_hover_text("Sort by this; again to reverse").clicked() {
                    *sorting =
                        Sorting { column, is_descending: column == sorting.column && !sorting.is_descending };
                }
            });
        }
    });
    let mut clicked = None;
    table.body(|body| {
        body.rows(ROW_HEIGHT, rows.len(), |mut row| {
            let index = order[row.index()];
            row.set_selected(selected == Some(index));
            for entry in &rows[index] {
                row.col(|ui| entry.ui(ui));
            }
            clicked = clicked.or(row.response().clicked().then_some(index));
        });
    });
    clicked
}

impl Entry {
    pub fn count(count: usize) -> Self {
        Self::Number(count as i64)
    }

    fn compare(&self, other: &Self) -> Ordering {
        match (self, other) {
            (Self::Text(a), Self::Text(b)) => alphanumeric_sort::compare_str(a, b),
            (Self::Number(a), Self::Number(b)) => a.cmp(b),
            _ => matches!(self, Self::Blank).cmp(&matches!(other, Self::Blank)),
        }
    }

    fn ui(&self, ui: &mut Ui) {
        match self {
            Self::Text(text) => ui.label(text),
            Self::Number(number) => right_aligned(ui, |ui| ui.label(number.to_string())),
            Self::Blank => right_aligned(ui, |ui| ui.weak("–")),
        };
    }
}

#[cfg(test)]
mod tests {
    use super::Entry;

    #[test]
    fn numbers_in_names_sort_by_value() {
        let [ninth, tenth] = ["run.jsonl #9", "run.jsonl #10"].map(|name| Entry::Text(name.to_owned()));
        assert!(ninth.compare(&tenth).is_lt());
    }
}
