//! A route's score step by step, and the answer to "why not there?".

use egui::{pos2, vec2, Align2, Color32, Label, Response, RichText, Sense, Ui};

use crate::analysis::explain::explanation::PacExplanation;
use crate::analysis::explain::ledger::{Ledger, Step};
use crate::analysis::explain::names::term_label;
use crate::analysis::words::{count, number};
use crate::app::action::{Action, Outbox};
use crate::app::model::search::ShownSearch;
use crate::app::model::settings::Tab;
use crate::app::model::shown::Shown;
use crate::app::views::theme::{regular, Palette, SMALL};
use crate::app::views::widgets::{
    fold, heading, link_to_cells, open_fold, phrase_ui, right_aligned,
};
use crate::bot::evaluation::value_map::Term;
use crate::bot::search::route::Route;
use crate::game::maze::Maze;

const TITLE: &str = "Route, step by step";
/// Where each column of the ledger ends, as a share of its width.
const COLUMN_ENDS: [f32; 5] = [0.08, 0.32, 0.55, 0.76, 1.0];
/// Smaller terms show only in a step's tooltip.
const LEAST_LISTED: f64 = 0.005;

/// The ledger of the route that the user is asking about, or else of the chosen one.
pub fn ui(ui: &mut Ui, shown: &Shown<'_>, out: &mut Outbox, explanation: &PacExplanation) {
    let Some(decision) = shown.rerun().and_then(|rerun| rerun.plan.decision(explanation.pac))
    else {
        return;
    };
    let branch = branch_route(shown);
    if branch.is_some() {
        open_fold(ui, TITLE);
    }
    let probed = explanation.through.as_ref().and_then(|(_, best)| best.as_ref().ok());
    let picked = explanation.options.iter().find(|it| Some(it.action) == shown.cursor.option);
    let picked = picked.and_then(|option| option.valuation.as_ref().ok()).map(|it| &it.route);
    let route = branch.as_ref().or(probed).or(picked).unwrap_or(&decision.route);

    let maze = &shown.open.replay().maze;
    let Some(way) = maze.directions(decision.pac.cell, &route.cells).next() else { return };
    let summary = format!("{}, {}", way.name(), count(route.cells.len(), "step"));
    fold(ui, TITLE, &summary, |ui| {
        ui.scope(|ui| steps_ui(ui, maze, out, &Ledger::new(&decision.problem, route)));
    });
}

/// The best route of the branch that is pointed at or picked on the Search page.
fn branch_route(shown: &Shown<'_>) -> Option<Route> {
    if shown.preferences.tab != Some(Tab::Search) {
        return None;
    }
    let search = ShownSearch::of(shown)?;
    let pointed_at = shown.open.view.pointed_branch.as_deref();
    let branch = search.branch(pointed_at.or(search.picked.as_deref())?)?;
    Some(Route { cells: branch.best_route().to_vec(), score: branch.score?, search: search.kind? })
}

/// The best route through the cell that the user has clicked.
pub fn probe_ui(ui: &mut Ui, shown: &Shown<'_>, out: &mut Outbox, explanation: &PacExplanation) {
    let Some((_, best)) = &explanation.through else { return };
    let Some(decision) = shown.rerun().and_then(|rerun| rerun.plan.decision(explanation.pac))
    else {
        return;
    };
    let colour = Palette::of(ui).accent;
    ui.horizontal(|ui| {
        heading(ui, "Why not there?");
        if right_aligned(ui, |ui| ui.small_button("Close").clicked()) {
            out.send(Action::Probe(None));
        }
    });
    match best {
        Ok(route) => {
            let [there, own] = [route.score, decision.route.score].map(number);
            let text = format!("The best route through that cell scores {there}, against {own}.");
            ui.colored_label(colour, text);
            out.preview_route(decision.pac.cell, &route.cells);
        }
        Err(why) => {
            let phrase = why.clone().reworded(|why| format!("No route gets there: {why}."));
            phrase_ui(ui, out, &phrase, colour);
        }
    }
}

fn steps_ui(ui: &mut Ui, maze: &Maze, out: &mut Outbox, ledger: &Ledger) {
    let palette = Palette::of(ui);
    ui.spacing_mut().item_spacing.y = 0.0;
    table_row(ui, ["#", "cell", "value", "weight", "total"].map(str::to_owned), palette.faint);
    for (index, step) in (1..).zip(&ledger.steps) {
        step_ui(ui, maze, out, index, step);
    }
    let factor = format!("× {:.4}", ledger.factor);
    let texts = [String::new(), "score".to_owned(), String::new(), factor, number(ledger.score)];
    table_row(ui, texts, palette.ink).on_hover_text(format!(
        "Exactly {}. The factor scales the deep search down to the shallow one's length",
        ledger.score
    ));
}

fn step_ui(ui: &mut Ui, maze: &Maze, out: &mut Outbox, index: usize, step: &Step) {
    let palette = Palette::of(ui);
    let colour = if step.value < 0.0 {
        palette.bad
    } else if step.value == 0.0 {
        palette.faint
    } else {
        palette.ink
    };
    let [value, weight, total] = [step.value, step.weight, step.running_total].map(number);
    let texts = [index.to_string(), maze.pos(step.cell).to_string(), value, weight, total];
    let mut rect = table_row(ui, texts, colour).on_hover_text(terms_text(step, 0.0)).rect;

    let mut terms = step.terms.iter();
    if terms.any(|&(term, amount)| term != Term::Pellet && amount.abs() >= LEAST_LISTED) {
        let text = RichText::new(terms_text(step, LEAST_LISTED)).size(10.5).weak();
        rect = rect.union(ui.indent(index, |ui| ui.add(Label::new(text).wrap())).response.rect);
    }
    link_to_cells(ui, out, rect, &[step.cell]);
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
    let size = vec2(ui.available_width() - 8.0, 16.0);
    let (rect, response) = ui.allocate_exact_size(size, Sense::hover());
    for (text, end) in texts.into_iter().zip(COLUMN_ENDS) {
        let anchor = pos2(rect.left() + rect.width() * end, rect.center().y);
        ui.painter().text(anchor, Align2::RIGHT_CENTER, text, regular(SMALL + 0.5), colour);
    }
    response
}
