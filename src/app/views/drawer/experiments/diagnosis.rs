//! A diagnosis: a bar for each part, its examples, and the profile.

use std::path::PathBuf;

use egui::{pos2, vec2, Grid, Label, Rect, RichText, Sense, Stroke, Ui};

use crate::app::action::{Action, Outbox};
use crate::app::model::document::source::Source;
use crate::app::model::log::printable;
use crate::app::views::gain;
use crate::app::views::theme::Palette;
use crate::app::views::widgets::strong;
use crate::arena::diagnose::profile::Measure;
use crate::arena::diagnose::report::{Profiles, NOT_TOLD};
use crate::arena::diagnose::summary::Summary;
use crate::arena::list::experiment::{Experiment, Finding};
use crate::arena::list::store::ExperimentList;
use crate::arena::players::part::Phase;
use crate::arena::stats::score::Estimate;

const BAR_WIDTH: f32 = 110.0;
const ROW_HEIGHT: f32 = 16.0;

pub fn ui(
    ui: &mut Ui,
    experiment: &Experiment,
    summary: &Summary,
    list: Option<&ExperimentList>,
    out: &mut Outbox,
) {
    let gains = experiment.findings.iter().map(|finding| finding.gain);
    let low = gains.clone().map(|gain| gain.low).fold(0.0, f64::min);
    let high = gains.map(|gain| gain.high).fold(1.0, f64::max);
    Grid::new("parts").min_row_height(ROW_HEIGHT).spacing([10.0, 1.0]).show(ui, |ui| {
        for ((version, finding), examples) in (1..).zip(&experiment.findings).zip(&summary.examples)
        {
            finding_ui(ui, finding, low, high);
            if let Some(file) = list.and_then(|list| list.games_file(experiment.number, version)) {
                ui.horizontal(|ui| examples_ui(ui, file, examples, out));
            }
            ui.end_row();
        }
    });
    for warning in &summary.warnings {
        ui.label(RichText::new(printable(warning)).small().color(Palette::of(ui).warning));
    }
    ui.add(Label::new(RichText::new(printable(&summary.setting)).small().weak()).wrap());
    ui.add(Label::new(RichText::new(NOT_TOLD).small().weak()).wrap());
    ui.add_space(6.0);
    profile_ui(ui, &summary.profiles);
    if let Some(belief) = &summary.belief {
        ui.add_space(6.0);
        ui.add(Label::new(RichText::new(printable(belief.trim_end())).small()).wrap());
    }
}

pub fn conclusion_ui(ui: &mut Ui, summary: &Summary) {
    ui.add(Label::new(strong(printable(&summary.conclusion))).wrap());
}

fn finding_ui(ui: &mut Ui, finding: &Finding, low: f64, high: f64) {
    ui.label(&finding.name).on_hover_text(&finding.conclusion);
    bar_ui(ui, finding.gain, low, high);
    let mut details = format!("Points of win rate gained, over {} games.", finding.games);
    if let Some(margin) = finding.margin {
        details += &format!("\nThe margin changes by {margin:+.1}.");
    }
    let figure = RichText::new(gain::text(finding.gain)).color(gain::colour(ui, finding.gain));
    ui.label(figure).on_hover_text(details);
}

/// A bar from 0 to `gain`, with its interval as a line, on a scale from `low` to `high`.
fn bar_ui(ui: &mut Ui, gain: Estimate, low: f64, high: f64) {
    let palette = Palette::of(ui);
    let (rect, _) = ui.allocate_exact_size(vec2(BAR_WIDTH, ROW_HEIGHT), Sense::hover());
    let x = |value: f64| rect.left() + ((value - low) / (high - low)) as f32 * rect.width();
    let y = rect.center().y;
    let bar = Rect::from_two_pos(pos2(x(0.0), y - 5.0), pos2(x(gain.value), y + 5.0));
    ui.painter().rect_filled(bar, 1.0, gain::colour(ui, gain).gamma_multiply(0.6));
    ui.painter().hline(x(gain.low)..=x(gain.high), y, Stroke::new(1.5, ui.visuals().text_color()));
    ui.painter().vline(x(0.0), rect.y_range(), Stroke::new(1.0, palette.faint));
}

fn examples_ui(ui: &mut Ui, file: PathBuf, examples: &[usize], out: &mut Outbox) {
    ui.spacing_mut().button_padding.x = 4.0;
    ui.spacing_mut().item_spacing.x = 3.0;
    for number in examples {
        let button = ui.small_button(format!("#{number}")).on_hover_text(
            "A game that ends better with champion. It opens where the two versions part",
        );
        if button.clicked() {
            let index = number.saturating_sub(1);
            out.send(Action::Open(Source::File { path: file.clone(), index }));
        }
    }
    if ui.small_button("Games").on_hover_text("List them all in the table of matches").clicked() {
        out.send(Action::List(vec![file]));
    }
}

fn profile_ui(ui: &mut Ui, profiles: &Profiles) {
    Grid::new("profile").striped(true).min_row_height(ROW_HEIGHT).spacing([12.0, 1.0]).show(
        ui,
        |ui| {
            for title in ["The bot / its opponent / champion", "Opening", "Harvest", "Endgame"] {
                ui.label(RichText::new(title).small().weak());
            }
            ui.end_row();
            for measure in Measure::ALL {
                ui.label(RichText::new(measure.label()).small());
                for phase in Phase::ALL {
                    ui.label(RichText::new(profiles.side_by_side(measure, phase)).small());
                }
                ui.end_row();
            }
        },
    );
}
