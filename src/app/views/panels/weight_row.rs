//! One weight in the weights panel.

use egui::style::HandleShape;
use egui::{
    pos2, vec2, Align, Button, DragValue, Label, Layout, Rect, Response, RichText, Shape, Slider,
    SliderClamping, Stroke, Ui,
};

use crate::analysis::what_if::flips::Flip;
use crate::analysis::words::number;
use crate::app::action::{Action, Outbox};
use crate::app::model::State;
use crate::app::views::theme::Palette;
use crate::app::views::widgets::ROW_HEIGHT;
use crate::bot::weights::{Kind, WeightSpec};
use crate::replay::preset::allowed_values;

const NAME_WIDTH: f32 = 112.0;
const VALUE_WIDTH: f32 = 42.0;
const RESET_WIDTH: f32 = 14.0;

pub fn ui(ui: &mut Ui, state: &State, out: &mut Outbox, spec: &'static WeightSpec) {
    let palette = Palette::of(ui);
    let (recorded, before) = (spec.value_in(state.unedited_weights()), spec.value_in(&state.weights()));
    let (mut value, flips) = (before, state.flips(spec));
    let help = |ui: &mut Ui| help_ui(ui, spec, recorded, flips);
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        let colour = if value == recorded { ui.visuals().text_color() } else { palette.accent };
        let name = ui.allocate_ui_with_layout(
            vec2(NAME_WIDTH, ROW_HEIGHT),
            Layout::left_to_right(Align::Center),
            |ui| {
                ui.set_min_width(NAME_WIDTH);
                ui.add(
                    Label::new(RichText::new(spec.name).size(12.0).color(colour))
                        .truncate()
                        .show_tooltip_when_elided(false),
                )
            },
        );
        let name = name.inner.on_hover_ui(help);

        if spec.kind == Kind::Switch {
            let mut is_on = value != 0.0;
            let switch = ui.checkbox(&mut is_on, "").labelled_by(name.id).on_hover_ui(help);
            value = f64::from(is_on);
            if !flips.is_empty() {
                flip_mark(ui, switch.rect.right() + 2.0, switch.rect.center().y + 3.0);
                ui.add_space(10.0);
            }
        } else {
            ui.spacing_mut().slider_width = ui.available_width() - VALUE_WIDTH - RESET_WIDTH - 10.0;
            let slider = slider_ui(ui, spec, &mut value).labelled_by(name.id).on_hover_ui(help);
            paint_marks(ui, slider.rect, spec, (recorded != before).then_some(recorded), flips);
            ui.spacing_mut().button_padding.x = 2.0;
            let field =
                DragValue::new(&mut value).speed((spec.max - spec.min) / 400.0).update_while_editing(false);
            let field = ui
                .add_sized([VALUE_WIDTH, ROW_HEIGHT - 1.0], field.custom_formatter(|value, _| number(value)));
            // A drag stops at the end of the range. A typed value goes through as it is, to be refused by name.
            if field.labelled_by(name.id).dragged() {
                value = spec.nearest(value);
            }
        }
        if before != recorded {
            let reset =
                ui.add(Button::new("⟲").frame(false)).on_hover_text(format!("Reset to {}", number(recorded)));
            reset.widget_info(|| {
                egui::WidgetInfo::labeled(egui::Role::Button, true, format!("Reset {}", spec.name))
            });
            value = if reset.clicked() { recorded } else { value };
        }
    });
    if value != before {
        out.send(Action::SetWeight(spec, value));
    }
}

/// Where `value` lies along a slider. Wide ranges are squeezed at their ends, since small values matter most.
fn along(spec: &WeightSpec, value: f64) -> f64 {
    if is_squeezed(spec) {
        value.abs().sqrt().copysign(value)
    } else {
        value
    }
}

fn is_squeezed(spec: &WeightSpec) -> bool {
    spec.max >= 30.0 && spec.kind == Kind::Real || spec.max >= 200.0
}

fn slider_ui(ui: &mut Ui, spec: &WeightSpec, value: &mut f64) -> Response {
    let mut place = along(spec, *value);
    let slider = Slider::new(&mut place, along(spec, spec.min)..=along(spec, spec.max));
    let slider = slider.show_value(false).clamping(SliderClamping::Edits).handle_shape(HandleShape::Circle);
    ui.spacing_mut().interact_size.y = 15.0;
    let response = ui.add(slider);
    if response.changed() {
        *value =
            spec.nearest(if is_squeezed(spec) { (place * place.abs() * 10.0).round() / 10.0 } else { place });
    }
    response
}

/// A tick under the rail at the recorded value, and a wedge over it at each flip.
fn paint_marks(ui: &Ui, slider: Rect, spec: &WeightSpec, recorded: Option<f64>, flips: &[Flip]) {
    // egui keeps the handle's centre this far from both ends.
    let rail = slider.x_range().shrink(slider.height() / 2.5);
    let [min, max] = [spec.min, spec.max].map(|end| along(spec, end) as f32);
    let x_at = |value: f64| egui::remap(along(spec, value) as f32, min..=max, rail);
    if let Some(recorded) = recorded {
        ui.painter().vline(
            x_at(recorded),
            slider.center().y + 3.0..=slider.bottom() + 1.0,
            Stroke::new(1.5, Palette::of(ui).faint),
        );
    }
    for flip in flips {
        flip_mark(ui, x_at(flip.value), slider.center().y - 2.0);
    }
}

fn flip_mark(ui: &Ui, x: f32, tip_y: f32) {
    let wedge = vec![pos2(x - 3.5, tip_y - 6.0), pos2(x + 3.5, tip_y - 6.0), pos2(x, tip_y)];
    ui.painter().add(Shape::convex_polygon(wedge, Palette::of(ui).warning, Stroke::NONE));
}

fn help_ui(ui: &mut Ui, spec: &WeightSpec, recorded: f64, flips: &[Flip]) {
    ui.strong(spec.name);
    ui.label(spec.help);
    ui.weak(format!(
        "It is {}. Recorded: {}. Classic: {}.",
        allowed_values(spec),
        number(recorded),
        number(spec.classic)
    ));
    for Flip { value, below, above } in flips {
        let text = match spec.kind {
            Kind::Switch => format!("The selected pac gives {below} with it off, and {above} with it on"),
            _ => format!("The selected pac gives {below} below {}, and {above} above", number(*value)),
        };
        ui.colored_label(Palette::of(ui).warning, text);
    }
}
