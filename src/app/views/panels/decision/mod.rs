//! The left panel: what the selected pac did, why, and what else it could have done.

mod cost;
mod ledger;
mod look_ahead;
mod options;
mod own_bot;
mod pacs;
mod team;
mod ways_out;

use egui::style::ScrollStyle;
use egui::{Color32, Label, RichText, ScrollArea, Ui};

use crate::analysis::explain::explanation::{PacExplanation, Standing, TurnExplanation};
use crate::analysis::explain::verdict::Verdict;
use crate::analysis::incidents::Kind;
use crate::app::action::Outbox;
use crate::app::model::open_match::OpenMatch;
use crate::app::model::result::{result_text, why_it_ended};
use crate::app::model::shown::Shown;
use crate::app::views::theme::{Palette, SECTION_GAP};
use crate::app::views::widgets::{fold, heading, phrase_ui, strong};

pub fn ui(ui: &mut Ui, shown: &Shown<'_>, out: &mut Outbox) {
    if shown.open.is_at_final_position() {
        return result_ui(ui, shown.open);
    }
    pacs::ui(ui, shown, out);
    ui.add_space(6.0);
    ui.spacing_mut().scroll = ScrollStyle::thin();
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        match shown.turn_explanation().zip(shown.pac_explanation()) {
            Some((turn, explanation)) => explanation_ui(ui, shown, out, turn, explanation),
            None => {
                ui.weak(hint(shown));
            }
        }
    });
}

fn result_ui(ui: &mut Ui, open: &OpenMatch) {
    let who = if open.is_home_side() { "You" } else { "The enemy" };
    heading(ui, "Result");
    ui.heading(format!("{who} {}", result_text(&open.line().outline, open.cursor().side)));
    ui.label(why_it_ended(open.replay()));
}

/// Why there is nothing to explain.
fn hint(shown: &Shown<'_>) -> String {
    match (shown.cursor.pac, shown.turn_explanation()) {
        _ if shown.rerun().is_none() => {
            "This turn is missing from the file. Step to another.".into()
        }
        (None, _) => "Click a pac, or press its number, to see why it did what it did.".into(),
        (Some(_), None) => "Searching…".into(),
        (Some(pac), Some(_)) => {
            format!("There is no living pac {pac} on this turn. Select another.")
        }
    }
}

fn explanation_ui(
    ui: &mut Ui,
    shown: &Shown<'_>,
    out: &mut Outbox,
    turn: &TurnExplanation,
    explanation: &PacExplanation,
) {
    let palette = Palette::of(ui);
    let has_cards = !shown.ways_out().is_empty();
    ui.add(Label::new(RichText::new(headline(shown, explanation)).heading()).wrap());
    if !has_cards || explanation.would.is_some() && shown.shows_engine() {
        phrase_ui(ui, out, &explanation.happened.reason, palette.faint);
    }
    if !shown.shows_engine() {
        own_bot::ui(ui, shown, out);
    } else if let Some(would) = &explanation.would {
        would_ui(ui, out, explanation.standing, would, !has_cards, palette.accent);
    }
    if shown.shows_engine() {
        ledger::probe_ui(ui, shown, out, explanation);
    }
    if has_cards {
        ways_out::ui(ui, shown, out, explanation);
    } else {
        options::ui(ui, shown, out, explanation);
    }
    options::buttons_ui(ui, shown, out);
    cost::ui(ui, shown, out);

    ui.add_space(SECTION_GAP);
    if shown.shows_engine() {
        ledger::ui(ui, shown, out, explanation);
        look_ahead::ui(ui, out, explanation);
        team::order_ui(ui, shown, out, turn, explanation.pac);
        team::enemies_ui(ui, shown, out, turn);
        return;
    }
    own_bot::route_ui(ui, shown, out);
    if let Some(would) = &explanation.would {
        fold(ui, "The built-in engine", "not your bot", |ui| {
            would_ui(ui, out, explanation.standing, would, true, palette.ink);
            ledger::probe_ui(ui, shown, out, explanation);
        });
    }
}

/// A turn of a longer standstill is named by that.
fn headline(shown: &Shown<'_>, explanation: &PacExplanation) -> String {
    let turn = shown.cursor.turn;
    let pac = explanation.pac;
    let freeze = shown.open.side().incidents.iter().find(|incident| {
        matches!(incident.kind, Kind::Freeze | Kind::DuelLock)
            && incident.pac == Some(pac)
            && incident.covers(turn)
    });
    let is_idle = shown.open.study().pac_turn(turn, pac).is_some_and(|pac_turn| {
        let uses_ability = pac_turn.command.is_some_and(|command| command.is_ability());
        pac_turn.walked.is_empty() && !uses_ability
    });
    match freeze {
        Some(freeze) if is_idle => format!("Pac {pac} froze, {}", freeze.how_long()),
        _ => explanation.happened.headline.clone(),
    }
}

fn would_ui(
    ui: &mut Ui,
    out: &mut Outbox,
    standing: Standing,
    would: &Verdict,
    gives_reason: bool,
    colour: Color32,
) {
    ui.add_space(3.0);
    ui.label(RichText::new(standing.label()).small().weak());
    ui.label(strong(&would.headline).color(colour));
    if gives_reason {
        phrase_ui(ui, out, &would.reason, colour);
    }
}
