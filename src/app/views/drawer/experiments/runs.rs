//! The controls that the Test and Sweep pages share.

use egui::{vec2, DragValue, Label, ProgressBar, RichText, Ui};
use egui_plot::{uniform_grid_spacer, GridInput, Plot};

use crate::app::action::{Action, ExperimentAction, Outbox};
use crate::app::model::settings::MAX_SEEDS;
use crate::app::views::theme::Palette;

pub fn seeds_ui(ui: &mut Ui, out: &mut Outbox) {
    let seeds =
        DragValue::new(&mut out.preferences.seeds).range(1..=MAX_SEEDS).speed(5).suffix(" seeds");
    ui.add(seeds).on_hover_text(
            "Each is played from both sides against each opponent. Four times as many halve the interval",
        );
}

/// Says what a run is about, and warns if the weights or the build have changed since it started.
pub fn subject_ui(ui: &mut Ui, subject: &str, is_current: bool) {
    let text = if is_current {
        RichText::new(subject).color(Palette::of(ui).accent)
    } else {
        RichText::new(format!("An earlier version: {subject}")).color(Palette::of(ui).warning)
    };
    ui.add(Label::new(text.small()).truncate());
}

/// A plot that only shows; it cannot be dragged or zoomed.
pub fn quiet_plot<'a>(ui: &Ui, id: &str) -> Plot<'a> {
    let plot = Plot::new(id)
        .allow_drag(false)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false);
    let plot = plot.show_x(false).show_y(false).show_background(false).min_size(vec2(60.0, 40.0));
    let plot = plot
        .x_grid_spacer(uniform_grid_spacer(round_steps(10.0)))
        .y_grid_spacer(uniform_grid_spacer(round_steps(3.5)));
    plot.grid_color(Palette::of(ui).selected).set_margin_fraction(vec2(0.05, 0.1))
}

/// Grid lines at a round step, with `room` times the least gap. Powers of ten alone leave a small
/// plot bare.
fn round_steps(room: f64) -> impl Fn(GridInput) -> [f64; 3] {
    move |input| {
        let least = input.base_step_size * room;
        let power = 10f64.powf(least.log10().floor());
        let digit =
            [1.0, 2.0, 5.0].into_iter().find(|digit| digit * power >= least).unwrap_or(10.0);
        [digit * power; 3]
    }
}

/// The progress bar of a run.
pub fn run_ui(ui: &mut Ui, out: &mut Outbox, fraction: f32, cancel: ExperimentAction) {
    if ui.button("Stop").clicked() {
        out.send(Action::Experiment(cancel));
    }
    ui.add(ProgressBar::new(fraction).show_percentage());
}
