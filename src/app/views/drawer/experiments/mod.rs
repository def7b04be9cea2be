//! The Experiments page: the list on the left, and on the right one of its entries or a form.

mod diagnosis;
mod entry;
mod field;
mod sweep;

use egui::{vec2, Align, Align2, Button, DragValue, Layout, ProgressBar, RichText, ScrollArea, Ui};

use crate::app::action::{Action, ExperimentAction, Outbox};
use crate::app::model::experiments::{Experiments, ReadEntries};
use crate::app::model::library::Library;
use crate::app::model::settings::MAX_SEEDS;
use crate::app::model::what_if::WhatIf;
use crate::app::ui_command::UiCommand;
use crate::app::views::gain;
use crate::app::views::theme::Palette;
use crate::app::views::widgets::{command_button, list_row, paint_text, toggle, ROW_HEIGHT};
use crate::arena::list::experiment::Experiment;
use crate::arena::list::store::VersionNumber;

/// The share of the page's width that the list takes.
const LIST_SHARE: f32 = 0.36;
const KIND_WIDTH: f32 = 72.0;

#[derive(Default)]
pub struct Page {
    pane: Pane,
    sweep: sweep::SweepForm,
    newcomer: String,
    /// The version that the next one chosen is to be compared with.
    compared: Option<VersionNumber>,
    was_running: bool,
}

/// What the right side shows.
#[derive(Clone, Copy, Default, PartialEq)]
enum Pane {
    /// The test that is running, or else the newest entry.
    #[default]
    Newest,
    Entry(u32),
    Sweep,
    Field,
}

impl Page {
    pub fn ui(&mut self, ui: &mut Ui, what_if: &WhatIf<'_>, library: &Library, out: &mut Outbox) {
        let experiments = &library.experiments;
        let is_running = experiments.test.progress().is_some();
        if is_running && !self.was_running {
            self.pane = Pane::Newest;
        }
        self.was_running = is_running;

        // The list stays as it was while it is read again.
        let entries = library.cache.ask(experiments.read_entries()).value;
        let entries = entries.or_else(|| Some(library.cache.newest::<ReadEntries>()?.1));
        let entries = entries.unwrap_or_default();
        let listed = listed(experiments, &entries.experiments);
        let open = match self.pane {
            Pane::Newest => listed.first(),
            Pane::Entry(number) => listed.iter().find(|entry| entry.number == number),
            Pane::Sweep | Pane::Field => None,
        };

        let size = ui.available_size();
        let layout = Layout::top_down(Align::LEFT);
        ui.horizontal_top(|ui| {
            ui.allocate_ui_with_layout(vec2(size.x * LIST_SHARE, size.y), layout, |ui| {
                ui.set_width(size.x * LIST_SHARE);
                ui.horizontal_wrapped(|ui| self.toolbar_ui(ui, experiments, out));
                for problem in &entries.problems {
                    ui.label(RichText::new(problem).small().color(Palette::of(ui).warning));
                }
                self.list_ui(ui, &listed, open.map(|entry| entry.number));
            });
            ui.add_space(8.0);
            ui.allocate_ui_with_layout(vec2(ui.available_width(), size.y), layout, |ui| {
                let area = ScrollArea::vertical().id_salt("pane").auto_shrink(false);
                area.min_scrolled_height(0.0).show(ui, |ui| {
                    self.pane_ui(ui, what_if, experiments, open.copied(), out);
                });
            });
        });
    }

    fn pane_ui(
        &mut self,
        ui: &mut Ui,
        what_if: &WhatIf<'_>,
        experiments: &Experiments,
        open: Option<&Experiment>,
        out: &mut Outbox,
    ) {
        match (self.pane, open) {
            (Pane::Sweep, _) => self.sweep.ui(ui, what_if, out),
            (Pane::Field, _) => field::ui(ui, what_if, &experiments.field, &mut self.newcomer, out),
            (_, Some(experiment)) => {
                entry::Entry { experiment, experiments, what_if }.ui(ui, &mut self.compared, out);
            }
            (_, None) => {
                ui.weak(
                    "Edit a weight, then test whether it really wins more. Every test, sweep and \
                         tuning is kept here, those of the command line too.",
                );
            }
        }
    }

    fn toolbar_ui(&mut self, ui: &mut Ui, experiments: &Experiments, out: &mut Outbox) {
        if let Some(fraction) = experiments.test.progress() {
            if ui.button("Stop").on_hover_text("The games so far are kept").clicked() {
                out.send(Action::Experiment(ExperimentAction::StopTest));
            }
            ui.add(ProgressBar::new(fraction).show_percentage());
            return;
        }
        command_button(ui, out, UiCommand::Test, Button::new("Start test"));
        command_button(ui, out, UiCommand::Diagnose, Button::new("Diagnose"));
        for (pane, name) in [(Pane::Sweep, "Sweep…"), (Pane::Field, "Field…")] {
            if toggle(ui, self.pane == pane, name).clicked() {
                self.pane = if self.pane == pane { Pane::Newest } else { pane };
            }
        }
        let seeds = DragValue::new(&mut out.preferences.seeds).range(1..=MAX_SEEDS).speed(5);
        ui.add(seeds.suffix(" seeds")).on_hover_text(
            "The length of a test or a diagnosis. Four times as long halves the interval",
        );
    }

    fn list_ui(&mut self, ui: &mut Ui, listed: &[&Experiment], open: Option<u32>) {
        ui.spacing_mut().item_spacing.y = 0.0;
        let area = ScrollArea::vertical().id_salt("list").auto_shrink(false);
        area.min_scrolled_height(0.0).show_rows(ui, ROW_HEIGHT, listed.len(), |ui, rows| {
            for experiment in &listed[rows] {
                if row_ui(ui, experiment, open == Some(experiment.number)) {
                    self.pane = Pane::Entry(experiment.number);
                }
            }
        });
    }
}

/// The stored entries, after a test that is running or that could not be stored.
fn listed<'a>(experiments: &'a Experiments, stored: &'a [Experiment]) -> Vec<&'a Experiment> {
    let mut listed: Vec<&Experiment> = stored.iter().collect();
    let Some(run) = experiments.test.result() else { return listed };
    if experiments.test.progress().is_some() || (run.is_complete && run.value.number == 0) {
        listed.retain(|entry| entry.number != run.value.number);
        listed.insert(0, &run.value);
    }
    listed
}

/// Says whether it was clicked.
fn row_ui(ui: &mut Ui, experiment: &Experiment, is_open: bool) -> bool {
    let response = list_row(ui, is_open, &experiment.title);
    let mut rect = response.rect.shrink2(vec2(6.0, 0.0));
    let kind = match experiment.number {
        0 => experiment.kind.label().to_owned(),
        number => format!("{number} {}", experiment.kind.label()),
    };
    paint_text(ui, rect, Align2::LEFT_CENTER, RichText::new(kind).small().weak());
    if let Some(best) = experiment.best() {
        let text = RichText::new(gain::text(best.gain)).color(gain::colour(ui, best.gain));
        rect.max.x = paint_text(ui, rect, Align2::RIGHT_CENTER, text).left() - 6.0;
    }
    rect.min.x += KIND_WIDTH;
    paint_text(ui, rect, Align2::LEFT_CENTER, RichText::new(&experiment.title));
    response.clicked()
}
