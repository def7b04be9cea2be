//! The Test page: the edited weights against the unedited ones and the field, live.

use egui::{vec2, Button, Label, RichText, ScrollArea, Ui};
use egui_plot::{FilledArea, HLine, Line};

use super::runs::{quiet_plot, run_ui, seeds_ui, subject_ui};
use crate::app::action::{Action, ExperimentAction, Outbox};
use crate::app::model::experiments::Experiments;
use crate::app::model::match_list::Listing;
use crate::app::model::shared::Shared;
use crate::app::model::what_if::WhatIf;
use crate::app::ui_command::UiCommand;
use crate::app::views::theme::Palette;
use crate::app::views::widgets::{command_button, strong};
use crate::arena::experiments::ab_test::AbTestReport;

/// The curve is thinned to about this many points.
const PLOTTED_POINTS: usize = 300;

pub fn ui(ui: &mut Ui, what_if: &WhatIf<'_>, experiments: &Experiments, out: &mut Outbox) {
    let size = ui.available_size();
    ui.horizontal_top(|ui| {
        ui.allocate_ui(vec2(size.x * 0.56, size.y), |ui| {
            ui.set_width(size.x * 0.56);
            ui.vertical(|ui| {
                ScrollArea::vertical()
                    .min_scrolled_height(0.0)
                    .show(ui, |ui| verdict_ui(ui, what_if, experiments, out))
            })
        });
        if let Some(run) = experiments.test.result() {
            ui.allocate_ui(vec2(ui.available_width(), size.y), |ui| {
                ui.vertical(|ui| plot_ui(ui, &run.value))
            });
        }
    });
}

fn verdict_ui(ui: &mut Ui, what_if: &WhatIf<'_>, experiments: &Experiments, out: &mut Outbox) {
    let palette = Palette::of(ui);
    let test = &experiments.test;
    ui.horizontal(|ui| {
        if let Some(fraction) = test.progress() {
            return run_ui(ui, out, fraction, ExperimentAction::StopTest);
        }
        command_button(ui, out, UiCommand::Test, Button::new("Start test"));
        seeds_ui(ui, out);
        if let Some(run) = test.result() {
            if ui
                .button("List its games")
                .on_hover_text(
                    "Put them in the table of matches, where a filter finds those whose result flipped",
                )
                .clicked()
            {
                out.send(Action::List(Listing::TestGames(Shared(run.value.clone()))));
            }
        }
    });
    if let Some((setup, subject)) = &experiments.tested {
        subject_ui(ui, subject, *setup == what_if.version);
    }
    let verdict = match (test.result(), test.failure()) {
        _ if test.progress().is_some() => return,
        (_, Some(failure)) => RichText::new(failure).color(palette.bad),
        (Some(run), _) if run.is_complete => {
            strong(run.value.conclusion()).color(palette.verdict(run.value.verdict()))
        }
        (Some(_), _) => RichText::new("Stopped early, so there is no verdict").weak(),
        (None, _) => RichText::new("Edit a weight, then test whether it really wins more").weak(),
    };
    ui.add(Label::new(verdict).wrap());
}

fn plot_ui(ui: &mut Ui, report: &AbTestReport) {
    let palette = Palette::of(ui);
    let gain = report.gain();
    let games_per_seed = report.series.games_per_seed() as f64;
    let points = (1..).zip(&report.curve).collect::<Vec<(u32, _)>>();
    let points: Vec<_> =
        points.iter().rev().step_by(points.len() / PLOTTED_POINTS + 1).rev().collect();
    let games: Vec<f64> =
        points.iter().map(|(seeds, _)| f64::from(*seeds) * games_per_seed).collect();
    let (lows, highs): (Vec<f64>, Vec<f64>) =
        points.iter().map(|(_, gain)| (gain.low, gain.high)).unzip();
    let curve: Vec<[f64; 2]> =
        games.iter().zip(&points).map(|(&games, (_, gain))| [games, gain.value]).collect();
    // The first intervals are huge, and would hide the last ones.
    let reach = (2.5 * gain.low.abs().max(gain.high.abs())).clamp(5.0, 100.0);
    ui.label(RichText::new(format!("Gain {gain:+.1} points of win rate, by games")).small().weak());

    quiet_plot(ui, "gain").show(ui, |plot| {
        plot.set_plot_bounds_x(0.0..=report.games.len().max(1) as f64);
        plot.set_plot_bounds_y(-reach..=reach);
        plot.add(
            FilledArea::new("95% interval", &games, &lows, &highs)
                .fill_color(palette.accent.gamma_multiply(0.25)),
        );
        plot.hline(HLine::new("no difference", 0.0).color(palette.faint));
        plot.line(Line::new("gain", curve).color(palette.accent).width(2.0));
    });
}
