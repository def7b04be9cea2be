//! The pages for the field and for past tests.

use egui::{Button, Label, RichText, ScrollArea, Ui};

use crate::app::action::{Action, ExperimentAction, Outbox};
use crate::app::model::State;
use crate::app::views::theme::Palette;
use crate::app::views::widgets::{edit_preferences, player_field, turn_time_field};
use crate::arena::players::player_spec::PlayerSpec;

pub fn ui(ui: &mut Ui, state: &State, newcomer: &mut String, out: &mut Outbox) {
    ui.weak("Test, Sweep and the tuner play against these. Self-play alone misleads, so add your own bots.");
    ui.horizontal(|ui| {
        player_field(ui, "Opponent", newcomer);
        let label = if newcomer.trim().is_empty() { "Add the bot on the sliders" } else { "Add" };
        if ui.button(label).clicked() {
            out.send(Action::Experiment(ExperimentAction::AddOpponent(newcomer.clone())));
        }
    });
    let names: Vec<String> =
        state.experiments.field.opponents.iter().map(PlayerSpec::name).collect();
    let bot = state.shown_bot().map(|bot| format!("cmd:{}", bot.command()));
    let players: Vec<String> = names.iter().cloned().chain(bot).collect();
    edit_preferences(state, out, |preferences| {
        turn_time_field(ui, &mut preferences.turn_ms, &players)
    });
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

pub fn history_ui(ui: &mut Ui, state: &State, out: &mut Outbox) {
    if state.experiments.history.tests.is_empty() {
        ui.weak("Every test that runs to its end is kept here, newest first.");
    }
    ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).show(ui, |ui| {
        for past in &state.experiments.history.tests {
            ui.horizontal(|ui| {
                let restore = ui.add_enabled(
                    past.names.is_none()
                        && state.shown_bot().is_none()
                        && past.edited.as_stored() != state.values(),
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
