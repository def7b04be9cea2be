//! The pages for the field and for past tests.

use egui::{Button, Label, RichText, ScrollArea, Ui};

use crate::app::action::{Action, ExperimentAction, Outbox};
use crate::app::model::experiments::Experiments;
use crate::app::model::what_if::WhatIf;
use crate::app::views::theme::Palette;
use crate::app::views::widgets::{player_field, turn_time_field};
use crate::arena::players::player_spec::PlayerSpec;

pub fn ui(
    ui: &mut Ui,
    what_if: &WhatIf<'_>,
    experiments: &Experiments,
    newcomer: &mut String,
    out: &mut Outbox,
) {
    ui.weak("Test, Sweep and the tuner play against these. Self-play alone misleads, so add your own bots.");
    ui.horizontal(|ui| {
        player_field(ui, "Opponent", newcomer);
        let label = if newcomer.trim().is_empty() { "Add the bot on the sliders" } else { "Add" };
        if ui.button(label).clicked() {
            out.send(Action::Experiment(ExperimentAction::AddOpponent(newcomer.clone())));
        }
    });
    let names: Vec<String> = experiments.field.opponents.iter().map(PlayerSpec::name).collect();
    let bot = what_if.bot.map(|bot| format!("cmd:{}", bot.command));
    let players: Vec<String> = names.iter().cloned().chain(bot).collect();
    turn_time_field(ui, &mut out.preferences.turn_ms, &players);
    ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).show(ui, |ui| {
        for name in names {
            ui.horizontal(|ui| {
                if ui.small_button("Remove").clicked() {
                    out.send(Action::Experiment(ExperimentAction::RemoveOpponent(name.clone())));
                }
                ui.add(Label::new(name).truncate());
            });
        }
    });
}

pub fn history_ui(ui: &mut Ui, what_if: &WhatIf<'_>, experiments: &Experiments, out: &mut Outbox) {
    if experiments.history.tests.is_empty() {
        ui.weak("Every test that runs to its end is kept here, newest first.");
    }
    ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).show(ui, |ui| {
        for past in &experiments.history.tests {
            ui.horizontal(|ui| {
                let restore = ui.add_enabled(
                    past.names.is_none()
                        && what_if.bot.is_none()
                        && past.edited.as_stored() != *what_if.values(),
                    Button::new("Restore").small(),
                );
                if restore
                    .on_hover_text("Put these weights on the sliders")
                    .on_disabled_hover_text("They are on the sliders, or belong to another bot")
                    .clicked()
                {
                    out.send(Action::SetWeights(past.edited.as_stored()));
                }
                let verdict = RichText::new(format!(
                    "{} {:+.1}{}",
                    past.verdict().label(),
                    past.gain,
                    past.caveat.as_deref().unwrap_or_default()
                ));
                let verdict = ui.label(verdict.color(Palette::of(ui).verdict(past.verdict())));
                verdict.on_hover_text(format!(
                    "Percentage points of win rate, over {} games against {}",
                    past.games,
                    past.opponents.join(", ")
                ));
                ui.add(Label::new(past.subject()).truncate());
            });
        }
    });
}
