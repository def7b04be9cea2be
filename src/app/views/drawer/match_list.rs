//! Many matches as one sortable table.

use egui::{ProgressBar, Ui};

use super::table::{sortable_table, Entry, Sorting};
use crate::analysis::summary::Summary;
use crate::app::action::{Action, Outbox};
use crate::app::model::match_list::MatchRow;
use crate::app::model::State;
use crate::app::ui_command::UiCommand;
use crate::app::views::widgets::{command_button, edit_preferences};

const HEADINGS: [&str; 6] = ["File", "Opponent", "Margin", "Deaths", "Freezes", "Changed moves"];

pub fn ui(ui: &mut Ui, state: &State, sorting: &mut Sorting, out: &mut Outbox) {
    if state.match_list.is_empty() {
        ui.weak("Open a folder, or drop several files, to compare your matches.");
        return command_button(ui, state, out, UiCommand::OpenFolder, UiCommand::OpenFolder.label());
    }
    if let Some(fraction) = state.derived.match_list_progress() {
        ui.horizontal(|ui| {
            if ui.small_button("Cancel").clicked() {
                edit_preferences(state, out, |preferences| preferences.tab = None);
            }
            ui.add(ProgressBar::new(fraction).text("Bringing the table up to date").animate(true));
        });
        ui.disable();
    }
    let Some(rows) = state.derived.match_list(&state.match_list) else { return };
    let entries: Vec<_> = rows.iter().map(entries).collect();
    let selected = rows.iter().position(|row| row.source == state.original.source);
    if let Some(index) = sortable_table(ui, sorting, &HEADINGS, &entries, selected) {
        out.send(Action::Open(rows[index].source.clone()));
    }
}

fn entries(row: &MatchRow) -> Vec<Entry> {
    let name = Entry::Text(row.source.name());
    match &row.summary {
        Ok(Summary { opponent, margin, deaths, freezes, changed }) => {
            let changed = changed.map_or(Entry::Blank, Entry::count);
            vec![
                name,
                Entry::Text(opponent.clone()),
                Entry::Number((*margin).into()),
                Entry::count(*deaths),
                Entry::count(*freezes),
                changed,
            ]
        }
        Err(error) => vec![
            name,
            Entry::Text(format!("Not opened: {}", error.root_cause())),
            Entry::Blank,
            Entry::Blank,
            Entry::Blank,
            Entry::Blank,
        ],
    }
}
