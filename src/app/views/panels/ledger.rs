//! The routes that a pac chose between, and a route's score step by step.

use egui::{
    pos2, vec2, Align2, CollapsingHeader, Color32, FontId, Label, Rect, Response, RichText, Sense, Ui,
};

use crate::analysis::explain::evidence::term_label;
use crate::analysis::explain::explanation::PacExplanation;
use crate::analysis::explain::ledger::{Alternative, Ledger, Step};
use crate::analysis::words::{count, number};
use crate::app::action::{Action, Outbox};
use crate::app::model::State;
use crate::app::views::theme::Palette;
use crate::app::views::widgets::{heading, link_to_cells, right_aligned};
use crate::bot::evaluation::value_map::Term;
use crate::game::cell::Cell;

/// Where each column of the ledger ends, as a share of its width.
const COLUMN_ENDS: [f32; 5] = [0.08, 0.32, 0.55, 0.76, 1.0];

/// Smaller terms show only in a step's tooltip.
const LEAST_LISTED: f64 = 0.005;

pub fn ui(ui: &mut Ui, state: &State, out: &mut Outbox, explanation: &PacExplanation) {
    let chosen: Vec<Cell> = explanation.ledger.steps.iter().map(|step| step.cell).collect();
    let route_row = |ui: &mut Ui, out: &mut Outbox, name: &str, best: &Alternative| {
        alternative_ui(ui, state, out, name, best, explanation.ledger.start, &chosen);
    };
    if let Some((cell, best)) = &explanation.through {
        ui.horizontal(|ui| {
            heading(ui, &format!("Why not {}?", state.study().tables.maze.pos(*cell)));
            if right_aligned(ui, |ui| ui.small_button("Close").clicked()) {
                out.send(Action::Probe(None));
            }
        });
        route_row(ui, out, "through it", best);
        if let (Ok(route), Some(decision)) =
            (best, state.rerun().and_then(|rerun| rerun.plan.decision(explanation.pac)))
        {
            route_row(ui, out, "chosen", &Ok(decision.route.clone()));
            if out.preview.is_empty() {
                out.preview = [&[explanation.ledger.start], &route.cells[..]].concat();
            }
            CollapsingHeader::new("Its steps")
                .show_unindented(ui, |ui| steps_ui(ui, state, out, &Ledger::new(&decision.problem, route)));
        }
        ui.separator();
    }
    heading(ui, "Best routes")
        .on_hover_text("In each first direction, and from each search. Click any cell to ask about it");
    for (name, best) in &explanation.alternatives {
        route_row(ui, out, name, best);
    }
    ui.add_space(4.0);
    let title = format!("Ledger of {}", count(chosen.len(), "step"));
    CollapsingHeader::new(title)
        .id_salt("ledger")
        .default_open(true)
        .show_unindented(ui, |ui| steps_ui(ui, state, out, &explanation.ledger));
}

fn alternative_ui(
    ui: &mut Ui,
    state: &State,
    out: &mut Outbox,
    name: &str,
    best: &Alternative,
    start: Cell,
    chosen: &[Cell],
) {
    let palette = Palette::of(ui);
    ui.spacing_mut().interact_size.y = 16.0;
    ui.spacing_mut().item_spacing.y = 1.0;
    let row = ui.horizontal(|ui| {
        let is_chosen = best.as_ref().is_ok_and(|route| route.cells == chosen);
        let colour = if is_chosen { palette.good } else { ui.visuals().text_color() };
        let (rect, _) = ui.allocate_exact_size(vec2(108.0, 16.0), Sense::hover());
        let score = best.as_ref().map_or("–".to_owned(), |route| number(route.score));
        ui.painter().text(rect.left_center(), Align2::LEFT_CENTER, name, FontId::proportional(12.5), colour);
        ui.painter().text(rect.right_center(), Align2::RIGHT_CENTER, score, FontId::monospace(11.5), colour);
        let text = match best {
            Ok(route) if route.cells.is_empty() => RichText::new("stay").small(),
            Ok(route) => {
                let letters = state.study().tables.maze.letters(start, &route.cells);
                RichText::new(letters).monospace().size(10.5)
            }
            Err(reason) => RichText::new(&reason.text).small(),
        };
        ui.add(Label::new(text.weak()).truncate());
    });
    let rect = Rect::from_x_y_ranges(ui.max_rect().x_range(), row.response.rect.y_range());
    let cells = best
        .as_ref()
        .map_or_else(|reason| &reason.cells[..], |route| &route.cells[..route.cells.len().min(1)]);
    if let (true, Ok(route)) = (link_to_cells(ui, state, out, rect, cells), best) {
        out.preview = [&[start], &route.cells[..]].concat();
    }
}

fn steps_ui(ui: &mut Ui, state: &State, out: &mut Outbox, ledger: &Ledger) {
    let palette = Palette::of(ui);
    if ledger.steps.is_empty() {
        ui.weak("No route scores more than standing still. Point at a route above to see it.");
        return;
    }
    ui.spacing_mut().item_spacing.y = 0.0;
    table_row(ui, ["#", "cell", "value", "weight", "total"].map(str::to_owned), palette.faint);
    for (index, step) in (1..).zip(&ledger.steps) {
        let place = state.study().tables.maze.pos(step.cell).to_string();
        let colour = if step.value < 0.0 {
            palette.loss
        } else if step.value == 0.0 {
            palette.faint
        } else {
            palette.ink
        };
        let row = table_row(
            ui,
            [format!("{index}"), place, number(step.value), number(step.weight), number(step.running_total)],
            colour,
        );
        let mut rect = row.on_hover_text(terms_text(step, 0.0)).rect;
        if step.terms.iter().any(|&(term, amount)| term != Term::Pellet && amount.abs() >= LEAST_LISTED) {
            let terms = Label::new(RichText::new(terms_text(step, LEAST_LISTED)).size(10.5).weak()).wrap();
            rect = rect.union(ui.indent(index, |ui| ui.add(terms)).response.rect);
        }
        link_to_cells(ui, state, out, rect, &[step.cell]);
    }
    let factor = format!("× {:.4}", ledger.factor);
    let last = table_row(
        ui,
        [String::new(), "score".to_owned(), String::new(), factor, number(ledger.score)],
        palette.good,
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
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width() - 8.0, 16.0), Sense::hover());
    for (text, end) in texts.into_iter().zip(COLUMN_ENDS) {
        let anchor = pos2(rect.left() + rect.width() * end, rect.center().y);
        ui.painter().text(anchor, Align2::RIGHT_CENTER, text, FontId::monospace(11.0), colour);
    }
    response
}
