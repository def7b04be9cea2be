//! The Experiments page: runs of many games, their history, and their opponents.

mod ab_test;
mod field;
mod runs;
mod sweep;

use egui::{Align, Layout, Ui};

use crate::app::action::Outbox;
use crate::app::model::experiments::Experiments;
use crate::app::model::settings::Tab;
use crate::app::model::what_if::WhatIf;

const PAGES: [(Tab, &str, &str); 4] = [
    (Tab::Test, "Test", "Does the edit win more games?"),
    (Tab::Sweep, "Sweep", "Strength against one weight"),
    (Tab::History, "Past tests", "Earlier tests, with their weights"),
    (Tab::Field, "Field", "The opponents of tests and sweeps"),
];

#[derive(Default)]
pub struct Drafts {
    sweep: sweep::SweepForm,
    newcomer: String,
}

pub fn has_page(tab: Tab) -> bool {
    PAGES.iter().any(|&(page, ..)| page == tab)
}

pub fn ui(
    ui: &mut Ui,
    what_if: &WhatIf<'_>,
    experiments: &Experiments,
    open: Tab,
    drafts: &mut Drafts,
    out: &mut Outbox,
) {
    let height = ui.available_height();
    ui.horizontal_top(|ui| {
        ui.allocate_ui_with_layout(
            egui::vec2(84.0, height),
            Layout::top_down_justified(Align::LEFT),
            |ui| {
                ui.spacing_mut().item_spacing.y = 1.0;
                for (page, name, help) in PAGES {
                    ui.selectable_value(&mut out.preferences.tab, Some(page), name)
                        .on_hover_text(help);
                }
            },
        );
        ui.add_space(6.0);
        ui.allocate_ui_with_layout(
            egui::vec2(ui.available_width(), height),
            Layout::top_down(Align::LEFT),
            |ui| match open {
                Tab::Sweep => sweep::ui(ui, what_if, experiments, &mut drafts.sweep, out),
                Tab::History => field::history_ui(ui, what_if, experiments, out),
                Tab::Field => field::ui(ui, what_if, experiments, &mut drafts.newcomer, out),
                _ => ab_test::ui(ui, what_if, experiments, out),
            },
        );
    });
}
