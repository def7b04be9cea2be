//! A route's score step by step, and the answer to "why not there?".

use egui::{pos2, vec2, Align2, Color32, Label, Response, RichText, Sense, Ui};

use super::phrase_ui;
use crate::analysis::explain::evidence::term_label;
use crate::analysis::explain::explanation::PacExplanation;
use crate::analysis::explain::ledger::{Ledger, Step};
use crate::analysis::words::{count, number};
use crate::app::action::{Action, Outbox};
use crate::app::model::shown::Shown;
use crate::app::views::theme::{regular, Palette, SMALL};
use crate::app::views::widgets::{fold, heading, link_to_cells, right_aligned};
use crate::bot::evaluation::value_map::Term;

/// Where each column of the ledger ends, as a share of its width.
const COLUMN_ENDS: [f32; 5] = [0.08, 0.32, 0.55, 0.76, 1.0];

/// Smaller terms show only in a step's tooltip.
const LEAST_LISTED: f64 = 0.005;

/// The ledger of the picked option, or else of the chosen route.
pub fn ui(ui: &mut Ui, shown: &Shown<'_>, out: &mut Outbox, explanation: &PacExplanation) {
    let picked =
        explanation.options.iter().find(|option| Some(option.action) == shown.cursor.option);
    let picked =
        picked.and_then(|option| Some((option.label(), &option.valuation.as_ref().ok()?.ledger)));
    let (name, ledger) = picked.map_or((String::new(), &explanation.ledger), |(label, ledger)| {
        (format!("{label}, "), ledger)
    });
    fold(
        ui,
        "Route, step by step",
        &format!("{name}{}", count(ledger.steps.len(), "step")),
        |ui| {
            ui.scope(|ui| steps_ui(ui, shown, out, ledger));
        },
    );
}

/// The best route through the cell that the user has clicked.
pub fn probe_ui(ui: &mut Ui, shown: &Shown<'_>, out: &mut Outbox, explanation: &PacExplanation) {
    let Some((_, best)) = &explanation.through else { return };
    let palette = Palette::of(ui);
    let is_linked = shown.open.study().is_ours() && shown.what_if.bot.is_none();
    ui.horizontal(|ui| {
        heading(ui, if is_linked { "Why not there?" } else { "Why not there? Second opinion" });
        if right_aligned(ui, |ui| ui.small_button("Close").clicked()) {
            out.send(Action::Probe(None));
        }
    });
    match (best, shown.rerun().and_then(|rerun| rerun.plan.decision(explanation.pac))) {
        (Ok(route), Some(decision)) => {
            let text = format!(
                "The best route through that cell scores {}, against {} for the engine's own.",
                number(route.score),
                number(decision.route.score)
            );
            ui.colored_label(palette.accent, text);
            out.preview = [&[decision.pac.cell], &route.cells[..]].concat();
            fold(ui, "Its steps", &count(route.cells.len(), "step"), |ui| {
                ui.scope(|ui| steps_ui(ui, shown, out, &Ledger::new(&decision.problem, route)));
            });
        }
        (Err(why), _) => phrase_ui(
            ui,
            out,
            &why.clone().reworded(|why| format!("No route gets there: {why}.")),
            palette.accent,
        ),
        (Ok(_), None) => {}
    }
}

fn steps_ui(ui: &mut Ui, shown: &Shown<'_>, out: &mut Outbox, ledger: &Ledger) {
    let palette = Palette::of(ui);
    if ledger.steps.is_empty() {
        ui.weak("No route scores more than standing still. Pick an option to see its route.");
        return;
    }
    ui.spacing_mut().item_spacing.y = 0.0;
    table_row(ui, ["#", "cell", "value", "weight", "total"].map(str::to_owned), palette.faint);
    for (index, step) in (1..).zip(&ledger.steps) {
        let place = shown.open.study().tables.maze.pos(step.cell).to_string();
        let colour = if step.value < 0.0 {
            palette.loss
        } else if step.value == 0.0 {
            palette.faint
        } else {
            palette.ink
        };
        let row = table_row(
            ui,
            [
                format!("{index}"),
                place,
                number(step.value),
                number(step.weight),
                number(step.running_total),
            ],
            colour,
        );
        let mut rect = row.on_hover_text(terms_text(step, 0.0)).rect;
        if step
            .terms
            .iter()
            .any(|&(term, amount)| term != Term::Pellet && amount.abs() >= LEAST_LISTED)
        {
            let terms =
                Label::new(RichText::new(terms_text(step, LEAST_LISTED)).size(10.5).weak()).wrap();
            rect = rect.union(ui.indent(index, |ui| ui.add(terms)).response.rect);
        }
        link_to_cells(ui, out, rect, &[step.cell]);
    }
    let factor = format!("× {:.4}", ledger.factor);
    let last = table_row(
        ui,
        [String::new(), "score".to_owned(), String::new(), factor, number(ledger.score)],
        palette.ink,
    );
    last.on_hover_text(format!(
        "Exactly {}. The factor scales the deep search down to the shallow one's length",
        ledger.score
    ));
}

fn terms_text(step: &Step, least: f64) -> String {
    let listed = step.terms.iter().filter(|(_, amount)| amount.abs() >= least);
    let terms: Vec<String> =
        listed.map(|&(term, amount)| format!("{}: {}", term_label(term), number(amount))).collect();
    match terms[..] {
        _ if step.is_revisit => "Counted already".to_owned(),
        [] => "Nothing here".to_owned(),
        _ => terms.join(", "),
    }
}

fn table_row(ui: &mut Ui, texts: [String; 5], colour: Color32) -> Response {
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width() - 8.0, 16.0), Sense::hover());
    for (text, end) in texts.into_iter().zip(COLUMN_ENDS) {
        let anchor = pos2(rect.left() + rect.width() * end, rect.center().y);
        ui.painter().text(anchor, Align2::RIGHT_CENTER, text, regular(SMALL + 0.5), colour);
    }
    response
}
