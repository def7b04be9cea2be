//! The form for a sweep: several values of one weight, tested at once.

use egui::{ComboBox, DragValue, Ui};

use crate::analysis::what_if::engine::{Weight, WeightTable};
use crate::app::action::{Action, ExperimentAction, Outbox};
use crate::app::model::what_if::WhatIf;

/// The weight that has been chosen by name, and the range to try.
#[derive(Default)]
pub struct SweepForm {
    name: String,
    range: [f64; 2],
}

impl SweepForm {
    pub fn ui(&mut self, ui: &mut Ui, what_if: &WhatIf<'_>, out: &mut Outbox) {
        let table = what_if.engine().table();
        let Some(weight) = table.find(&self.name).ok().or(table.iter().next()) else {
            ui.weak("The bot declares no weights.");
            return;
        };
        if weight.name != self.name {
            *self = Self::whole_range_of(weight);
        }
        ui.weak("Seven values of one weight are tested against the sliders', on the same seeds.");
        ui.horizontal_wrapped(|ui| {
            let menu = ComboBox::from_id_salt("swept").height(360.0).selected_text(&weight.name);
            let menu = menu.show_ui(ui, |ui| self.choices_ui(ui, table));
            menu.response.on_hover_text("The weight to vary");
            for (label, end) in ["from", "to"].into_iter().zip(&mut self.range) {
                let label = ui.label(label);
                let field = DragValue::new(end).range(weight.min..=weight.max);
                ui.add(field.speed(weight.span() / 200.0)).labelled_by(label.id);
            }
            if ui.button("Start sweep").clicked() {
                let [low, high] = self.range;
                out.send(Action::Experiment(ExperimentAction::StartSweep(
                    weight.clone(),
                    low..=high,
                )));
            }
        });
    }

    fn choices_ui(&mut self, ui: &mut Ui, table: &WeightTable) {
        for weight in table.iter() {
            let choice = ui.selectable_label(weight.name == self.name, &weight.name);
            if choice.on_hover_text(&weight.help).clicked() {
                *self = Self::whole_range_of(weight);
            }
        }
    }

    fn whole_range_of(weight: &Weight) -> Self {
        Self { name: weight.name.clone(), range: [weight.min, weight.max] }
    }
}
