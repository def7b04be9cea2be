//! The tabbed drawer under the board, for lists and other depth that is wanted only now and then.

mod ab_test;
mod field;
mod lists;
mod match_list;
mod runs;
mod sweep;
mod table;

use egui::{Panel, Ui};

use super::widgets::edit_preferences;
use crate::app::action::Outbox;
use crate::app::model::settings::Tab;
use crate::app::model::State;

/// What has been sorted, chosen or typed in the drawer, and matters to nothing else.
#[derive(Default)]
pub struct Drafts {
    match_list_sorting: table::Sorting,
    games: ab_test::GameList,
    sweep: sweep::SweepForm,
    newcomer: String,
}

pub fn panel(ui: &mut Ui, state: &State, drafts: &mut Drafts, out: &mut Outbox) {
    let Some(tab) = state.preferences.tab else {
        Panel::bottom("closed drawer").resizable(false).show(ui, |ui| tabs_ui(ui, state, out));
        return;
    };
    let (id, share) = if tab == Tab::Incidents { ("short drawer", 0.24) } else { ("tall drawer", 0.4) };
    let room = ui.available_height();
    Panel::bottom(id)
        .resizable(true)
        .default_size(room * share)
        .size_range(90.0..=(room * 0.8).max(90.0))
        .show(ui, |ui| {
            tabs_ui(ui, state, out);
            ui.set_min_height(ui.available_height());
            match tab {
                Tab::Incidents => lists::incidents_ui(ui, state, out),
                Tab::Raw => lists::raw_ui(ui, state),
                Tab::Problems => lists::problems_ui(ui, state),
                Tab::Matches => match_list::ui(ui, state, &mut drafts.match_list_sorting, out),
                Tab::Pins => lists::pins_ui(ui, state, out),
                Tab::Test => ab_test::ui(ui, state, &mut drafts.games, out),
                Tab::Sweep => sweep::ui(ui, state, &mut drafts.sweep, out),
                Tab::History => field::history_ui(ui, state, out),
                Tab::Field => field::ui(ui, state, &mut drafts.newcomer, out),
            }
        });
}

fn tabs_ui(ui: &mut Ui, state: &State, out: &mut Outbox) {
    let problems = state.document().replay.problems.len();
    let tabs = [
        (
            Tab::Incidents,
            "Incidents",
            state.side().incidents.len(),
            "Freezes, deaths and other moments worth a look",
        ),
        (Tab::Raw, "Raw", 0, "This turn's input, output and stderr"),
        (Tab::Problems, "Problems", problems, "What is wrong with the file, or had to be assumed"),
        (Tab::Matches, "Matches", 0, "A folder of replays as a table"),
        (Tab::Pins, "Pins", state.pins.pins.len(), "Turns on which a pac must, or must not, give a command"),
        (Tab::Test, "Test", 0, "Do the edited weights win more?"),
        (Tab::Sweep, "Sweep", 0, "Strength against one weight"),
        (Tab::History, "Past tests", 0, "Earlier tests, with their weights"),
        (Tab::Field, "Field", 0, "The opponents of tests and sweeps"),
    ];
    ui.add_space(3.0);
    ui.horizontal(|ui| {
        edit_preferences(state, out, |preferences| {
            for (tab, name, count, help) in tabs {
                let is_open = state.preferences.tab == Some(tab);
                if tab == Tab::Problems && problems == 0 && !is_open {
                    continue;
                }
                let text = if count == 0 { name.to_owned() } else { format!("{name} {count}") };
                if ui
                    .selectable_label(is_open, text)
                    .on_hover_text(format!("{help}. Click again to close"))
                    .clicked()
                {
                    preferences.tab = (!is_open).then_some(tab);
                }
            }
        });
    });
}
