//! The Sweep page: strength against one weight, with error bars.

use egui::{ComboBox, DragValue, RichText, Ui};
use egui_plot::{Line, LineStyle, Points, VLine};

use super::runs::{quiet_plot, run_ui, seeds_ui, subject_ui};
use crate::analysis::words::{count, number};
use crate::app::action::{Action, ExperimentAction, Outbox};
use crate::app::model::State;
use crate::app::views::theme::Palette;
use crate::arena::experiments::sweep::SweepPoint;
use crate::bot::weights::{WeightSpec, TABLE};

pub struct SweepForm {
    spec: &'static WeightSpec,
    range: [f64; 2],
}

impl SweepForm {
    fn whole_range_of(spec: &'static WeightSpec) -> Self {
        Self { spec, range: [spec.min, spec.max] }
    }
}

impl Default for SweepForm {
    fn default() -> Self {
        Self::whole_range_of(WeightSpec::named("reserve_steps").unwrap_or(&TABLE[0]))
    }
}

pub fn ui(ui: &mut Ui, state: &State, form: &mut SweepForm, out: &mut Outbox) {
    let sweep = &state.experiments.sweep;
    ui.horizontal(|ui| match sweep.progress() {
        Some(fraction) => run_ui(ui, out, fraction, ExperimentAction::StopSweep),
        None => form_ui(ui, state, form, out),
    });
    if let Some(sweep) = sweep.wanted() {
        let is_current = state.weights().differences(&sweep.weights).all(|(spec, _)| spec == sweep.spec);
        subject_ui(
            ui,
            &format!("{} against {}", sweep.spec.name, count(sweep.field.len(), "opponent")),
            is_current,
        );
    }
    match sweep.current() {
        Some(run) => plot_ui(ui, state, run.key.spec, &run.value, out),
        None => drop(ui.weak(
            "Choose a weight and a range. Several values of it then play the field, all on the same seeds.",
        )),
    }
}

fn form_ui(ui: &mut Ui, state: &State, form: &mut SweepForm, out: &mut Outbox) {
    if ui.button("Start sweep").clicked() {
        out.send(Action::Experiment(ExperimentAction::StartSweep(form.spec, form.range[0]..=form.range[1])));
    }
    let weight =
        ComboBox::from_id_salt("swept").height(360.0).selected_text(form.spec.name).show_ui(ui, |ui| {
            for spec in TABLE {
                if ui.selectable_label(spec == form.spec, spec.name).on_hover_text(spec.help).clicked() {
                    *form = SweepForm::whole_range_of(spec);
                }
            }
        });
    weight.response.on_hover_text("The weight to vary");
    let WeightSpec { min, max, .. } = *form.spec;
    for (label, end) in ["from", "to"].into_iter().zip(&mut form.range) {
        let label = ui.label(label);
        ui.add(DragValue::new(end).range(min..=max).speed((max - min) / 200.0)).labelled_by(label.id);
    }
    seeds_ui(ui, state, out);
}

fn plot_ui(ui: &mut Ui, state: &State, spec: &'static WeightSpec, points: &[SweepPoint], out: &mut Outbox) {
    let palette = Palette::of(ui);
    let caption = format!(
        "Score against the field in percent, with 95% intervals, by {}. Click a point to take its value",
        spec.name
    );
    ui.label(RichText::new(caption).small().weak());
    let means: Vec<[f64; 2]> = points.iter().map(|point| [point.value, point.strength().value]).collect();

    let shown = quiet_plot(ui, "sweep").show(ui, |plot| {
        plot.vline(
            VLine::new("now", spec.value_in(&state.weights()))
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
        let text = format!("{} = {}: {:.1}", spec.name, number(nearest.value), nearest.strength());
        if shown.response.on_hover_text_at_pointer(text).clicked() {
            out.send(Action::SetWeight(spec, nearest.value));
        }
    }
}
