//! The form for the field: the opponents of every test.

use egui::{Label, Ui};

use crate::app::action::{Action, ExperimentAction, Outbox};
use crate::app::model::what_if::WhatIf;
use crate::app::views::widgets::{player_field, turn_time_field};
use crate::arena::experiments::field::Field;
use crate::arena::players::player_spec::PlayerSpec;

pub fn ui(
    ui: &mut Ui,
    what_if: &WhatIf<'_>,
    field: &Field,
    newcomer: &mut String,
    out: &mut Outbox,
) {
    ui.weak(
        "Tests and Improve play against these. Self-play alone misleads, so add your own bots.",
    );
    ui.horizontal_wrapped(|ui| {
        player_field(ui, "Opponent", newcomer);
        let label = if newcomer.trim().is_empty() { "Add the bot on the sliders" } else { "Add" };
        if ui.button(label).clicked() {
            out.send(Action::Experiment(ExperimentAction::AddOpponent(newcomer.clone())));
        }
    });
    let names: Vec<String> = field.opponents.iter().map(PlayerSpec::name).collect();
    let bot = what_if.bot.map(|bot| format!("cmd:{}", bot.command));
    let players: Vec<String> = names.iter().cloned().chain(bot).collect();
    turn_time_field(ui, &mut out.preferences.turn_ms, &players);
    for name in names {
        ui.horizontal(|ui| {
            if ui.small_button("Remove").clicked() {
                out.send(Action::Experiment(ExperimentAction::RemoveOpponent(name.clone())));
            }
            ui.add(Label::new(name).truncate());
        });
    }
}
