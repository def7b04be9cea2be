//! The tabbed drawer under the board. Every page has the same height, so that changing pages leaves
//! the board as it is.

mod experiments;
mod incidents;
pub mod lines;
mod log;
mod match_list;
mod notes;
mod pins;
mod problems;
mod recurring;
mod review;
mod rows;
mod search;

use egui::{Frame, Id, Panel, Ui};

use super::widgets::tab;
use crate::app::action::Outbox;
use crate::app::model::library::Library;
use crate::app::model::settings::Tab;
use crate::app::model::shown::Shown;

const LEAST_HEIGHT: f32 = 150.0;
/// What the drawer leaves to the board, until it is dragged.
const BOARD_HEIGHT: f32 = 390.0;

/// What has been chosen or typed in the drawer, and matters to nothing else.
#[derive(Default)]
pub struct Drafts {
    review: review::Page,
    recurring: recurring::Page,
    log: log::Page,
    experiments: experiments::Page,
}

pub fn panel(
    ui: &mut Ui,
    frame: Frame,
    shown: &Shown<'_>,
    library: &Library,
    drafts: &mut Drafts,
    out: &mut Outbox,
) {
    let Some(open) = shown.preferences.tab else {
        Panel::bottom("closed drawer")
            .frame(frame)
            .resizable(false)
            .show(ui, |ui| tabs_ui(ui, shown, library, out));
        return;
    };
    let room = ui.available_height();
    // Experiments say nothing about the board, and so may take more of its room.
    let is_tall = open == Tab::Experiments;
    let height = if is_tall { room * 0.55 } else { (room * 0.36).min(room - BOARD_HEIGHT) };
    // A window that is made much taller or shorter starts again from the default height.
    let id = Id::unique(("drawer", is_tall, (room / 100.0) as i32));
    let panel = Panel::bottom(id).frame(frame).resizable(true).default_size(height);
    panel.size_range(LEAST_HEIGHT..=(room * 0.8).max(LEAST_HEIGHT)).show(ui, |ui| {
        tabs_ui(ui, shown, library, out);
        let page = ui.available_rect_before_wrap();
        ui.allocate_rect(page, egui::Sense::hover());
        let ui = &mut ui.new_child(egui::UiBuilder::new().id_salt(open as u8).max_rect(page));
        ui.shrink_clip_rect(page.expand(2.0));
        match open {
            Tab::Review => drafts.review.ui(ui, shown, out),
            Tab::Recurring => drafts.recurring.ui(ui, library, shown.cursor.turn, out),
            Tab::Incidents => incidents::ui(ui, shown.open, out),
            Tab::Search => search::ui(ui, shown, out),
            Tab::Log => drafts.log.ui(ui, shown.open, out),
            Tab::Lines => lines::ui(ui, shown.open, out),
            Tab::Notes => notes::ui(ui, shown.open, out),
            Tab::Problems => problems::ui(ui, shown.open),
            Tab::Matches => match_list::ui(ui, library, &shown.setup.weights.home, out),
            Tab::Pins => pins::ui(ui, shown, out),
            Tab::Experiments => drafts.experiments.ui(ui, &shown.what_if, library, out),
        }
    });
}

fn tabs_ui(ui: &mut Ui, shown: &Shown<'_>, library: &Library, out: &mut Outbox) {
    let problems = shown.open.replay().problems.len();
    let branches = shown.open.tree().branches().len();
    let themes = library.losses.result().map_or(0, |ranking| ranking.value.themes.len());
    let tabs = [
        (Tab::Review, "Review", 0, "Where the match was lost, and what was better"),
        (
            Tab::Incidents,
            "Freezes and deaths",
            shown.open.side().incidents.len(),
            "Every freeze, death and other accident, whatever it cost",
        ),
        (Tab::Search, "Search", 0, "The selected pac's search as a tree"),
        (Tab::Log, "Log", 0, "What the bot wrote to stderr, and each turn's input and output"),
        (Tab::Lines, "Lines", branches, "The original, and every line that was played on from it"),
        (
            Tab::Notes,
            "Notes",
            shown.open.tree().annotations.notes.len(),
            "Your notes on this match",
        ),
        (
            Tab::Pins,
            "Pins",
            shown.setup.pins.pins.len(),
            "Turns on which a pac must, or must not, give a command",
        ),
        (Tab::Matches, "Matches", 0, "Many matches as a table"),
        (
            Tab::Recurring,
            "Recurring",
            themes,
            "The kinds of moment that cost most over many losses",
        ),
        (Tab::Experiments, "Experiments", 0, "Does an edit win more games?"),
        (Tab::Problems, "Problems", problems, "What is wrong with the file, or had to be assumed"),
    ];
    let open = shown.preferences.tab;
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = (ui.available_width() * 0.024).min(22.0);
        for (page, name, count, help) in tabs {
            let is_open = open == Some(page);
            let is_list = matches!(
                page,
                Tab::Incidents
                    | Tab::Problems
                    | Tab::Lines
                    | Tab::Notes
                    | Tab::Pins
                    | Tab::Recurring
            );
            if is_list && count == 0 && !is_open {
                continue;
            }
            let text = if count == 0 { name.to_owned() } else { format!("{name} {count}") };
            if tab(ui, is_open, &text)
                .on_hover_text(format!("{help}. Click again to close"))
                .clicked()
            {
                out.preferences.tab = (!is_open).then_some(page);
            }
        }
    });
    ui.add_space(1.0);
}
