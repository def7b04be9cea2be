//! One experiment: each version with its gain, and what can be done with it.

use egui::{vec2, Align, Button, Label, Layout, RichText, Ui};

use super::diagnosis;
use crate::analysis::what_if::engine::Values;
use crate::app::action::{Action, ExperimentAction, Outbox};
use crate::app::model::experiments::Experiments;
use crate::app::model::log::printable;
use crate::app::model::what_if::WhatIf;
use crate::app::views::gain;
use crate::app::views::theme::Palette;
use crate::app::views::widgets::{right_aligned, strong};
use crate::arena::list::experiment::{Experiment, Finding};
use crate::arena::list::store::VersionNumber;

const BAR_WIDTH: f32 = 70.0;
const FIGURE_WIDTH: f32 = 76.0;

pub struct Entry<'a> {
    pub experiment: &'a Experiment,
    pub experiments: &'a Experiments,
    pub what_if: &'a WhatIf<'a>,
}

impl Entry<'_> {
    /// `compared` is the version that the next one chosen is to be compared with.
    pub fn ui(&self, ui: &mut Ui, compared: &mut Option<VersionNumber>, out: &mut Outbox) {
        let palette = Palette::of(ui);
        let experiment = self.experiment;
        ui.spacing_mut().item_spacing = vec2(4.0, 2.0);
        if let Some(summary) = &experiment.diagnosis {
            if experiment.number != 0 || !self.is_busy() {
                diagnosis::conclusion_ui(ui, summary);
            }
            diagnosis::ui(ui, experiment, summary, self.experiments.list.as_ref(), out);
            ui.horizontal_wrapped(|ui| self.footer_ui(ui, out));
            return;
        }
        if let ([only], false) = (&experiment.findings[..], self.is_busy()) {
            let text = strong(printable(&only.conclusion)).color(palette.verdict(only.verdict()));
            ui.add(Label::new(text).wrap());
        }
        let reach = gain::reach(experiment.findings.iter().map(|finding| finding.gain));
        for (version, finding) in (1..).zip(&experiment.findings) {
            row(ui, &finding.name, |ui| {
                self.buttons_ui(ui, version, compared, out);
                self.finding_ui(ui, finding, reach);
            });
        }
        if experiment.baseline.is_some() {
            row(ui, "The baseline", |ui| self.buttons_ui(ui, 0, compared, out));
        }
        if let Some(baseline) = compared {
            let text = format!("Now press Compare on the version to test against {baseline}.");
            ui.label(RichText::new(text).small().color(palette.accent));
        }
        let mut warnings: Vec<_> = experiment.findings.iter().flat_map(|f| &f.warnings).collect();
        warnings.dedup();
        for warning in warnings {
            ui.label(RichText::new(printable(warning)).small().color(palette.warning));
        }
        ui.horizontal_wrapped(|ui| self.footer_ui(ui, out));
    }

    /// Whether a test is running, which no other can be started beside.
    fn is_busy(&self) -> bool {
        self.experiments.test.progress().is_some()
    }

    fn finding_ui(&self, ui: &mut Ui, finding: &Finding, reach: f64) {
        let colour = gain::colour(ui, finding.gain);
        let mut details = printable(&finding.conclusion).to_string();
        if let Some(margin) = finding.margin {
            details += &format!("\nThe margin changes by {margin:+.1}.");
        }
        let figure = Label::new(RichText::new(gain::text(finding.gain)).color(colour));
        ui.add_sized([FIGURE_WIDTH, 16.0], figure).on_hover_text(details);
        gain::bar(ui, BAR_WIDTH, finding.gain, reach, colour);
    }

    /// From right to left.
    fn buttons_ui(
        &self,
        ui: &mut Ui,
        version: usize,
        compared: &mut Option<VersionNumber>,
        out: &mut Outbox,
    ) {
        let number = VersionNumber { experiment: self.experiment.number, version };
        let is_stored = number.experiment != 0 && !self.is_busy();
        let compare = Button::new("Compare").small().selected(*compared == Some(number));
        let compare = ui.add_enabled(is_stored, compare);
        if compare.on_hover_text(format!("Version {number}: test it against any other")).clicked() {
            match compared.take() {
                None => *compared = Some(number),
                Some(baseline) if baseline == number => {}
                Some(baseline) => out.send(Action::Experiment(ExperimentAction::Compare {
                    baseline,
                    version: number,
                })),
            }
        }

        let values = self.values_of(version).filter(|values| self.what_if.differs_from(values));
        let button = ui
            .add_enabled(values.is_some(), Button::new("Use").small())
            .on_hover_text("Put these weights on the sliders")
            .on_disabled_hover_text("They are on the sliders, or belong to another bot");
        if let (true, Some(values)) = (button.clicked(), values) {
            out.send(Action::SetWeights(values));
        }

        let list = self.experiments.list.as_ref();
        let Some(file) = list.and_then(|list| list.games_file(number.experiment, version)) else {
            return;
        };
        let help =
            "List its games in the table of matches, where a filter finds those that flipped";
        if ui.small_button("Games").on_hover_text(help).clicked() {
            out.send(Action::List(vec![file]));
        }
    }

    /// The weights of a version, if it is one of the bot on the sliders.
    fn values_of(&self, version: usize) -> Option<Values> {
        self.experiment.version(version)?.player.values_for(self.what_if.engine())
    }

    fn footer_ui(&self, ui: &mut Ui, out: &mut Outbox) {
        let experiment = self.experiment;
        if experiment.number != 0 && !self.is_busy() {
            let help = "Play as many seeds more as a test";
            if experiment.diagnosis.is_none()
                && ui.small_button("Extend").on_hover_text(help).clicked()
            {
                out.send(Action::Experiment(ExperimentAction::Extend(experiment.number)));
            }
            ui.menu_button(RichText::new("Remove…").small(), |ui| {
                if ui.button("Remove it with its games, for good").clicked() {
                    out.send(Action::Experiment(ExperimentAction::Remove(experiment.number)));
                }
            });
        }
        let mut text = format!("{} games", experiment.games());
        if !experiment.opponents.is_empty() {
            text += &format!(" against {}", experiment.opponent_names().join(", "));
        }
        if let [Finding { margin: Some(margin), .. }] = experiment.findings[..] {
            text += &format!(". Margin {margin:+.1}");
        }
        let label = ui.label(RichText::new(text).small().weak());
        if let Some(seeds) = experiment.seeds {
            label.on_hover_text(format!("Seeds {} to {}", seeds.first, seeds.last));
        }
    }
}

/// A name on the left, and `controls` from the right.
fn row(ui: &mut Ui, name: &str, controls: impl FnOnce(&mut Ui)) {
    ui.horizontal(|ui| {
        right_aligned(ui, |ui| {
            controls(ui);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add(Label::new(name).truncate());
            });
        });
    });
}
