//! The Sweep page: strength against one weight, with error bars.

use egui::{ComboBox, DragValue, RichText, Ui};
use egui_plot::{Line, LineStyle, Points, VLine};

use super::runs::{quiet_plot, run_ui, seeds_ui, subject_ui};
use crate::analysis::what_if::engine::Weight;
use crate::analysis::words::{count, number};
use crate::app::action::{Action, ExperimentAction, Outbox};
use crate::app::model::experiments::Experiments;
use crate::app::model::what_if::WhatIf;
use crate::app::views::theme::Palette;
use crate::arena::experiments::sweep::SweepPoint;

/// The weight that has been chosen by name, and the range to try.
#[derive(Default)]
pub struct SweepForm {
    name: String,
    range: [f64; 2],
}

impl SweepForm {
    fn whole_range_of(weight: &Weight) -> Self {
        Self { name: weight.name.clone(), range: [weight.min, weight.max] }
    }
}

pub fn ui(
    ui: &mut Ui,
    what_if: &WhatIf<'_>,
    experiments: &Experiments,
    form: &mut SweepForm,
    out: &mut Outbox,
) {
    let sweep = &experiments.sweep;
    ui.horizontal(|ui| match sweep.progress() {
        Some(fraction) => run_ui(ui, out, fraction, ExperimentAction::StopSweep),
        None => form_ui(ui, what_if, form, out),
    });
    if let Some(sweep) = sweep.key() {
        let moved = sweep.engine.table().differences(&sweep.values, what_if.values());
        let is_current = sweep.engine == *what_if.engine()
            && moved.iter().all(|(weight, ..)| **weight == sweep.weight);
        subject_ui(
            ui,
            &format!("{} against {}", sweep.weight.name, count(sweep.field.len(), "opponent")),
            is_current,
        );
    }
    if let Some(warning) = sweep.result().and_then(|run| run.key.warning(&run.value)) {
        ui.label(RichText::new(warning).small().color(Palette::of(ui).warning));
    }
    match sweep.result() {
        Some(run) => plot_ui(ui, what_if, &run.key.weight, &run.value, out),
        None => drop(ui.weak(
            "Choose a weight and a range. Several values of it then play the field, all on the same seeds.",
        )),
    }
}

fn form_ui(ui: &mut Ui, what_if: &WhatIf<'_>, form: &mut SweepForm, out: &mut Outbox) {
    let table = what_if.engine().table();
    let Some(weight) =
        table.find(&form.name).or(table.find("reserve_steps")).ok().or(table.iter().next())
    else {
        ui.weak("The bot declares no weights.");
        return;
    };
    if weight.name != form.name {
        *form = SweepForm::whole_range_of(weight);
    }
    if ui.button("Start sweep").clicked() {
        out.send(Action::Experiment(ExperimentAction::StartSweep(
            weight.clone(),
            form.range[0]..=form.range[1],
        )));
    }
    let choice = ComboBox::from_id_salt("swept").height(360.0).selected_text(&weight.name).show_ui(
        ui,
        |ui| {
            for other in table.iter() {
                if ui
                    .selectable_label(other == weight, &other.name)
                    .on_hover_text(&other.help)
                    .clicked()
                {
                    *form = SweepForm::whole_range_of(other);
                }
            }
        },
    );
    choice.response.on_hover_text("The weight to vary");
    let Weight { min, max, .. } = *weight;
    for (label, end) in ["from", "to"].into_iter().zip(&mut form.range) {
        let label = ui.label(label);
        ui.add(DragValue::new(end).range(min..=max).speed((max - min) / 200.0))
            .labelled_by(label.id);
    }
    seeds_ui(ui, out);
}

fn plot_ui(
    ui: &mut Ui,
    what_if: &WhatIf<'_>,
    weight: &Weight,
    points: &[SweepPoint],
    out: &mut Outbox,
) {
    let palette = Palette::of(ui);
    let caption = format!(
        "Score against the field in percent, with 95% intervals, by {}. Click a point to take its value",
        weight.name
    );
    ui.label(RichText::new(caption).small().weak());
    let means: Vec<[f64; 2]> =
        points.iter().map(|point| [point.value, point.strength().value]).collect();

    let shown = quiet_plot(ui, "sweep").show(ui, |plot| {
        plot.vline(
            VLine::new("now", weight.value_in(what_if.values()))
                .color(palette.faint)
                .style(LineStyle::dashed_loose()),
        );
        plot.line(Line::new("score", means.clone()).color(palette.gain.gamma_multiply(0.5)));
        for point in points {
            let strength = point.strength();
            plot.line(
                Line::new("", vec![[point.value, strength.low], [point.value, strength.high]])
                    .color(palette.gain)
                    .width(2.0),
            );
        }
        plot.points(Points::new("score", means.clone()).color(palette.gain).radius(4.0));
        let x = plot.pointer_coordinate()?.x;
        points.iter().min_by(|a, b| (a.value - x).abs().total_cmp(&(b.value - x).abs()))
    });
    if let Some(nearest) = shown.inner {
        let text =
            format!("{} = {}: {:.1}", weight.name, number(nearest.value), nearest.strength());
        if shown.response.on_hover_text_at_pointer(text).clicked() {
            out.send(Action::SetWeight(weight.name.clone(), nearest.value.to_string()));
        }
    }
}
