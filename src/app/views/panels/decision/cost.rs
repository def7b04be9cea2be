//! What the selected pac's move cost, and what its other options gain, from playouts to the end.

use egui::{Align2, Label, RichText, Ui};

use crate::analysis::review::moment::{move_as_noun, Cost, Moment, MomentKind};
use crate::analysis::review::options::Options;
use crate::analysis::review::playout::Basis;
use crate::analysis::review::price::{Price, PricedMove};
use crate::analysis::words::{capitalised, percent};
use crate::app::action::{Action, Outbox};
use crate::app::model::reviews::PlayOptionsOut;
use crate::app::model::shown::Shown;
use crate::app::tasks::cache::Answer;
use crate::app::views::theme::{Palette, SECTION_GAP};
use crate::app::views::widgets::{heading, paint_text, right_aligned_row, strong};
use crate::game::pac::Pac;

/// The figures are those of the recorded weights and position, so there are none beside an edit.
pub fn ui(ui: &mut Ui, shown: &Shown<'_>, out: &mut Outbox) {
    let Some(pac) = shown.selected_pac() else { return };
    let is_edited = !shown.open.position_edits().is_empty()
        || shown.what_if.differs_from(&shown.what_if.played);
    if is_edited || !shown.is_analysing() {
        return;
    }
    ui.add_space(SECTION_GAP);
    let title = heading(ui, "What it cost").rect.with_max_x(ui.max_rect().right());
    paint_text(ui, title, Align2::RIGHT_CENTER, RichText::new("win chance").small().weak());
    let moment = shown.review.moment().filter(|moment| moment.turn == shown.cursor.turn);
    if let Some(Moment { cost: Cost::Forfeit(price), .. }) = moment {
        verdict_ui(ui, "Failing to answer", price);
        playouts_ui(ui, out, price, "It lost the chance that an answer would have kept.");
        return;
    }

    let answer = ask_for_options(shown, &pac);
    let confirmed = moment.and_then(|moment| match &moment.cost {
        Cost::Move(priced) => Some((priced, moment.kind)),
        _ => None,
    });
    let best = confirmed.map(|(priced, _)| priced).or(answer.value().and_then(Options::better));
    if let Some(best) = best {
        let is_luck = confirmed.is_some_and(|(_, kind)| kind == MomentKind::BadLuck);
        let hedge = if is_luck { ", in hindsight" } else { "" };
        let verdict = format!("{} {}{hedge}", name(shown, &pac, best), best.price.verdict());
        verdict_ui(ui, &verdict, &best.price);
        let mut difference = best.explanation();
        // Only at a moment does the curve show the same figure.
        if confirmed.is_some() {
            let [other, played] = [best.price.other_share(), best.price.played_share].map(percent);
            difference = format!("That wins {other}, and the move played {played}. {difference}");
        }
        playouts_ui(ui, out, &best.price, &difference);
    }
    match answer.value() {
        Some(options) => others_ui(ui, shown, &pac, options, best),
        None => {
            ui.weak(waiting_text(shown, &answer));
        }
    }
}

/// The options wait for the review, which needs the cores and may add a move to them.
fn ask_for_options(shown: &Shown<'_>, pac: &Pac) -> Answer<Options> {
    match (shown.review.answer.value(), shown.review.answer.progress) {
        (Some(review), None) => shown.open.cache.ask(PlayOptionsOut {
            study: shown.open.side().study.clone(),
            turn: shown.cursor.turn,
            pac: pac.id,
            better: shown.review.better_move,
            effort: review.effort,
        }),
        _ => Answer::default(),
    }
}

fn waiting_text(shown: &Shown<'_>, answer: &Answer<Options>) -> String {
    match (&answer.failure, answer.progress) {
        (Some(failure), _) => format!("The options could not be played out: {failure}"),
        (None, Some(_)) => "Playing each option to the end…".to_owned(),
        _ if shown.review.answer.progress.is_some() => "Reviewing the match first…".to_owned(),
        _ => "The options are priced once this side is reviewed.".to_owned(),
    }
}

/// `Going up`
fn name(shown: &Shown<'_>, pac: &Pac, priced: &PricedMove) -> String {
    capitalised(&move_as_noun(&shown.open.replay().maze, pac, priced.action))
}

fn verdict_ui(ui: &mut Ui, verdict: &str, price: &Price) {
    let figure = strong(price.figure()).color(Palette::of(ui).good);
    figure_row_ui(ui, strong(verdict), figure, price);
}

/// Pointing at the figure shows how it was measured.
fn figure_row_ui(ui: &mut Ui, text: RichText, figure: RichText, price: &Price) {
    right_aligned_row(ui, |ui| {
        ui.label(figure).on_hover_text(format!("Points of win chance. {}", price.method()));
        ui.vertical(|ui| ui.add(Label::new(text).wrap()));
    });
}

fn playouts_ui(ui: &mut Ui, out: &mut Outbox, price: &Price, difference: &str) {
    let text = format!("Played to the end {} times. {difference}", price.playouts);
    ui.add(Label::new(RichText::new(text).weak()).wrap());
    // A playout from belief starts from a guess, which is no position of this match.
    if price.basis == Basis::Truth {
        let button = ui.button("Watch a playout");
        if button.on_hover_text("Open the first one in which it did better, as a line").clicked() {
            out.send(Action::WatchPlayout(price.example));
        }
    }
}

/// The options apart from the `best`, each against the move played.
fn others_ui(
    ui: &mut Ui,
    shown: &Shown<'_>,
    pac: &Pac,
    options: &Options,
    best: Option<&PricedMove>,
) {
    if options.played.is_none() {
        ui.weak("Its move is unknown, so each is set against what its stand-in does.");
    } else if best.is_none() {
        ui.label("No other move was clearly better");
    }
    for other in options.others.iter().filter(|&other| Some(other) != best) {
        let text = RichText::new(name(shown, pac, other)).weak();
        figure_row_ui(ui, text, RichText::new(other.price.figure()).weak(), &other.price);
    }
}
