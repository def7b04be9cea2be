//! What somebody's own bot logged about a decision, and what its attached build does now.

use egui::{Grid, Label, RichText, Ui};

use crate::analysis::pac_turn::CommandResult;
use crate::analysis::words::{count, doing, number};
use crate::app::action::Outbox;
use crate::app::model::log::printable;
use crate::app::model::search::ShownSearch;
use crate::app::model::shown::Shown;
use crate::app::views::theme::Palette;
use crate::app::views::widgets::{fold, link_to_cells, strong};
use crate::game::cell::Cell;
use crate::game::pac::Pac;
use crate::replay::LoggedPlan;

/// A longer route is cut here in the table of its heat.
const MOST_STEPS: usize = 40;

pub fn ui(ui: &mut Ui, shown: &Shown<'_>, out: &mut Outbox) {
    let Some(pac) = shown.selected_pac() else { return };
    let study = shown.open.study();
    let turn = shown.cursor.turn;
    let recorded = study.view_turn(turn).and_then(|entry| entry.plan(pac.id));
    let note = recorded.and_then(|plan| plan.note.as_deref());
    let true_turn = shown.open.replay().true_turn(turn);
    let message =
        true_turn.and_then(|it| it.report.answers[study.side].messages[pac.id].as_deref());
    if let Some(words) = note.or(message) {
        let quote = Label::new(format!("“{}”", printable(words))).wrap().selectable(true);
        ui.add(quote).on_hover_text("The bot's own words");
    }

    // A bot that is out of the game sent nothing, and a forced command is not the bot's.
    let sent = study.pac_turn(turn, pac.id).filter(|pac_turn| {
        !matches!(pac_turn.result, CommandResult::Out | CommandResult::Ignored(_))
            && !study.is_forced(turn, pac.id)
    });
    if let Some(command) = sent.and_then(|pac_turn| pac_turn.command) {
        let text = match recorded.and_then(|plan| plan.route.as_ref()) {
            Some(route) => {
                format!("It sent {command}, on a route of {}.", count(route.len(), "step"))
            }
            None => format!("It sent {command}."),
        };
        let response = ui.weak(text);
        link_to_cells(ui, out, response.rect, &[pac.cell]);
    }
    rerun_ui(ui, shown, &pac, note);
}

/// What the attached build does otherwise than the recorded one.
fn rerun_ui(ui: &mut Ui, shown: &Shown<'_>, pac: &Pac, recorded_note: Option<&str>) {
    let colour = Palette::of(ui).accent;
    let Some(answered) = shown.bot_turn() else {
        if let Some(failure) = &shown.edited_answer.failure {
            ui.colored_label(Palette::of(ui).bad, printable(failure));
        }
        return;
    };
    let command = answered.orders.map(|orders| orders[pac.id]);
    if let Some(command) = command.filter(|&it| Some(it) != shown.open.played_command()) {
        let approximate_from = shown.side_rerun.value().and_then(|rerun| rerun.approximate_from);
        let title = match approximate_from {
            Some(turn) if shown.cursor.turn >= turn => "Run again (approximate)",
            _ => "Run again",
        };
        let deed = doing(&shown.open.replay().maze, pac, command);
        ui.add_space(3.0);
        ui.label(RichText::new(title).small().weak());
        ui.label(strong(format!("It sends {command}, {deed}")).color(colour));
    }
    let note = answered.plan(pac.id).and_then(|plan| plan.note.as_deref());
    if let Some(words) = note.filter(|&words| Some(words) != recorded_note) {
        ui.colored_label(colour, format!("“{}”", printable(words)));
    }
}

/// The bot's own heat terms on each step of its route, or of the branch that the user points at.
pub fn route_ui(ui: &mut Ui, shown: &Shown<'_>, out: &mut Outbox) {
    let Some(plan) = shown.logged_plan().filter(|plan| !plan.heat.is_empty()) else { return };
    let search = ShownSearch::of(shown);
    let view = &shown.open.view;
    let stem = view.pointed_branch.as_deref().or(view.search.picked.as_deref());
    let branch = search.as_ref().zip(stem).and_then(|(search, stem)| search.branch(stem));
    let Some(route) = branch.map(|branch| &branch.walk).or(plan.route.as_ref()) else { return };
    fold(ui, "Route, step by step", &count(route.len(), "step"), |ui| {
        Grid::new("own route").min_row_height(14.0).min_col_width(14.0).show(ui, |ui| {
            for (step, &cell) in (1..).zip(route.iter().take(MOST_STEPS)) {
                let number = ui.label(RichText::new(step.to_string()).small().weak());
                let text = ui.add(Label::new(RichText::new(terms_at(plan, cell)).small()).wrap());
                link_to_cells(ui, out, number.rect.union(text.rect), &[cell]);
                ui.end_row();
            }
        });
    });
}

fn terms_at(plan: &LoggedPlan, cell: Cell) -> String {
    let mut terms = Vec::new();
    for (name, heat) in &plan.heat {
        if let Some((_, value)) = heat.entries().find(|&(other, _)| other == cell) {
            terms.push(format!("{} {}", printable(name), number(value)));
        }
    }
    if terms.is_empty() {
        return "nothing".to_owned();
    }
    terms.join(", ")
}
