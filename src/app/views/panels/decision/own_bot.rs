//! What somebody's own bot logged about a decision, and what its attached build does now.

use egui::{Grid, Label, RichText, Ui};

use crate::analysis::words::{count, doing, number};
use crate::app::action::Outbox;
use crate::app::model::log::printable;
use crate::app::model::shown::Shown;
use crate::app::views::theme::Palette;
use crate::app::views::widgets::{fold, link_to_cells, strong};
use crate::replay::Heat;
use crate::replay::LoggedPlan;

/// A longer route is cut here in the table of its heat.
const MOST_STEPS: usize = 40;

pub fn ui(ui: &mut Ui, shown: &Shown<'_>, out: &mut Outbox) {
    let palette = Palette::of(ui);
    let turn = shown.cursor.turn;
    let Some(pac) = shown.selected_pac() else { return };
    let recorded = shown.open.study().view_turn(turn).and_then(|entry| entry.plan(pac.id));
    let played = shown.open.study().pac_turn(turn, pac.id).and_then(|pac_turn| pac_turn.command);
    let message = shown
        .open
        .replay()
        .true_turn(turn)
        .and_then(|truth| truth.report.answers[shown.cursor.side].messages[pac.id].as_ref());
    let note =
        |plan: Option<&LoggedPlan>| plan.and_then(|plan| plan.note.as_deref()).map(printable);
    if let Some(words) = note(recorded).or(message.map(|message| printable(message))) {
        ui.add(Label::new(format!("“{words}”")).wrap().selectable(true))
            .on_hover_text("The bot's own words");
    }
    if let Some(command) = played.filter(|_| !shown.open.study().is_forced(turn, pac.id)) {
        let route = recorded
            .and_then(|plan| plan.route.as_ref())
            .map(|route| format!(", on a route of {}", count(route.len(), "step")));
        let response = ui.weak(format!("It sent {command}{}.", route.unwrap_or_default()));
        link_to_cells(ui, out, response.rect, &[pac.cell]);
    }

    let Some((answered, orders)) =
        shown.bot_turn().and_then(|answered| Some((answered, answered.orders?)))
    else {
        return;
    };
    if Some(orders[pac.id]) != played {
        let is_approximate = shown
            .side_rerun
            .value()
            .and_then(|rerun| rerun.approximate_from)
            .is_some_and(|from| turn >= from);
        ui.add_space(3.0);
        ui.label(
            RichText::new(if is_approximate { "Run again (approximate)" } else { "Run again" })
                .small()
                .weak(),
        );
        ui.label(
            strong(format!(
                "It sends {}, {}",
                orders[pac.id],
                doing(&shown.open.replay().maze, &pac, orders[pac.id])
            ))
            .color(palette.accent),
        );
    }
    if let Some(words) =
        note(answered.plan(pac.id)).filter(|words| Some(words) != note(recorded).as_ref())
    {
        ui.colored_label(palette.accent, format!("“{words}”"));
    }
}

/// The bot's own heat terms on each step of its route.
pub fn route_ui(ui: &mut Ui, shown: &Shown<'_>, out: &mut Outbox) {
    let Some(plan) = shown.logged_plan() else { return };
    let Some(route) = plan.route.as_ref().filter(|_| !plan.heat.is_empty()) else { return };
    fold(ui, "Route, step by step", &count(route.len(), "step"), |ui| {
        Grid::new("own route").min_row_height(14.0).min_col_width(14.0).show(ui, |ui| {
            for (step, &cell) in (1..).zip(route.iter().take(MOST_STEPS)) {
                let term = |(name, heat): &(String, Heat)| {
                    heat.entries()
                        .find(|&(other, _)| other == cell)
                        .map(|(_, value)| format!("{} {}", printable(name), number(value)))
                };
                let terms: Vec<String> = plan.heat.iter().filter_map(term).collect();
                let number = ui.label(RichText::new(step.to_string()).small().weak());
                let text = ui.add(
                    Label::new(
                        RichText::new(if terms.is_empty() {
                            "nothing".to_owned()
                        } else {
                            terms.join(", ")
                        })
                        .small(),
                    )
                    .wrap(),
                );
                link_to_cells(ui, out, number.rect.union(text.rect), &[cell]);
                ui.end_row();
            }
        });
    });
}
