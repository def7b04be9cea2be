//! The Improve panel: edits that games prove stronger, as they are found.

use egui::style::ScrollStyle;
use egui::{vec2, Atom, Button, Color32, ProgressBar, RichText, ScrollArea, Ui};

use super::edit_card::EditCard;
use crate::analysis::what_if::changes::Change;
use crate::analysis::words::{capitalised, count, grouped};
use crate::app::action::{Action, ExperimentAction, Outbox};
use crate::app::model::experiments::Experiments;
use crate::app::model::improve::{Effect, FindEffects, Improve, Improvement};
use crate::app::model::log::printable;
use crate::app::model::shown::Shown;
use crate::app::ui_command::UiCommand;
use crate::app::views::gain;
use crate::app::views::theme::{Palette, SECTION_GAP};
use crate::app::views::widgets::{command_button, heading, right_aligned, strong};
use crate::arena::experiments::verdict::Verdict;
use crate::arena::tuning::state::TestedEdit;
use crate::arena::tuning::tuner::Budget;
use crate::bot::weights::presets::Preset;
use crate::replay::preset::default_weights;

/// The share of the panel's height that the edits may take.
const MOST_HEIGHT: f32 = 0.5;
/// How many edits are listed that were tried and not proven.
const MOST_UNPROVEN: usize = 2;
/// How many changed moves a tooltip lists.
const MOST_LISTED_CHANGES: usize = 8;

/// How far an edit has come.
#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Proven,
    Testing,
    Unproven,
}

pub fn ui(ui: &mut Ui, shown: &Shown<'_>, experiments: &Experiments, out: &mut Outbox) {
    if shown.what_if.engine().table().0.is_empty() {
        return;
    }
    let run = &experiments.improve;
    let progress = run.progress();
    let is_about_this_bot = run.key().is_some_and(|improve| {
        improve.version.engine.command() == shown.what_if.engine().command()
    });
    ui.horizontal(|ui| {
        heading(ui, "Improve");
        if progress.is_some() {
            header_button(ui, "Stop", ExperimentAction::StopImproving, out);
        } else if is_about_this_bot {
            header_button(ui, "Close", ExperimentAction::CloseImprovement, out);
        }
    });
    if let Some(fraction) = progress {
        let bar = ProgressBar::new(fraction).desired_height(5.0).fill(Palette::of(ui).good);
        ui.add(bar);
    }
    match run.result() {
        Some(result) if is_about_this_bot => {
            result_ui(ui, shown, &result.key, &result.value, progress.is_some(), out);
        }
        _ if progress.is_some() => note(ui, "Playing the first games…"),
        _ => {
            let button = wide_button(ui, RichText::new("Find edits that win more"));
            command_button(ui, out, UiCommand::Improve, button);
            if was_played_by_weaker_preset(shown) {
                note(ui, "For the strongest bot, start from champion below.");
            }
        }
    }
    ui.add_space(SECTION_GAP);
}

/// No edit changes this, so the sliders below never move while one is dragged.
fn was_played_by_weaker_preset(shown: &Shown<'_>) -> bool {
    let weights = shown.what_if.unedited.to_weights();
    shown.what_if.bot.is_none()
        && Preset::matching(&weights).is_some()
        && weights != default_weights()
}

fn header_button(ui: &mut Ui, text: &str, action: ExperimentAction, out: &mut Outbox) {
    if right_aligned(ui, |ui| ui.small_button(text).clicked()) {
        out.send(Action::Experiment(action));
    }
}

fn result_ui(
    ui: &mut Ui,
    shown: &Shown<'_>,
    improve: &Improve,
    found: &Improvement,
    is_running: bool,
    out: &mut Outbox,
) {
    let mut status = format!("{} games", grouped(found.reached.games as usize));
    if let (true, Some(left)) = (is_running, found.time_left) {
        status += &format!(" · {} left", duration(left.as_secs()));
    }
    note(ui, &format!("{status}. {} A gain is in points of win rate.", found.opponents));
    warnings_ui(ui, found);
    if improve.version.engine != *shown.what_if.engine() {
        warning(ui, "These gains were measured on an earlier build.");
    }

    let edits = listed_edits(found, is_running);
    let area = ScrollArea::vertical().id_salt("improvements").min_scrolled_height(0.0);
    let area = area.max_height(MOST_HEIGHT * ui.available_height());
    ui.scope(|ui| {
        ui.spacing_mut().scroll = ScrollStyle::solid();
        area.show(ui, |ui| cards_ui(ui, shown, improve, &edits, out));
    });
    if let Some(together) = &found.reached.together {
        apply_ui(ui, shown, improve, found, &gain::text(together.gain), out);
    } else if found.reached.has_no_edit_to_try {
        ui.label("No edit of its weights changed a move in the games tried.");
    } else if !is_running {
        ui.label("No edit was proven stronger.");
        let budget = Budget { games: 4 * improve.budget.games, ..improve.budget };
        if ui.add(wide_button(ui, RichText::new("Search four times as long"))).clicked() {
            out.send(Action::Experiment(ExperimentAction::StartImproving(budget)));
        }
    }
}

fn listed_edits(found: &Improvement, is_running: bool) -> Vec<(&TestedEdit, Stage)> {
    let mut edits: Vec<_> = found.reached.proven.iter().map(|edit| (edit, Stage::Proven)).collect();
    if is_running && !found.testing.is_empty() {
        edits.extend(found.testing.iter().map(|edit| (edit, Stage::Testing)));
    } else {
        let unproven = found.reached.unproven.iter().take(MOST_UNPROVEN);
        edits.extend(unproven.map(|edit| (edit, Stage::Unproven)));
    }
    edits
}

fn cards_ui(
    ui: &mut Ui,
    shown: &Shown<'_>,
    improve: &Improve,
    edits: &[(&TestedEdit, Stage)],
    out: &mut Outbox,
) {
    let pins = shown.setup.pins.pins.iter().filter(|pin| shown.what_if.checks_pin(pin));
    let mut query = FindEffects {
        study: shown.open.side().study.clone(),
        version: improve.version.clone(),
        proven: Vec::new(),
        others: Vec::new(),
        pins: pins.cloned().collect(),
    };
    for (edit, stage) in edits {
        let list = if *stage == Stage::Proven { &mut query.proven } else { &mut query.others };
        list.push(edit.set.clone());
    }
    let effects = shown.open.cache.ask(query);
    let reach = gain::reach(edits.iter().map(|(edit, _)| edit.gain));
    let table = shown.what_if.engine().table();
    let values = shown.what_if.values();
    for (index, &(edit, stage)) in edits.iter().enumerate() {
        let effect = effects.value().and_then(|effects| effects.get(index));
        let (verdict, colour) = verdict(ui, edit, stage);
        let card = EditCard {
            name: &edit.changes.join("\n"),
            is_applied: table.differences(values, &values.overlaid(&edit.set)).is_empty(),
            gain: Some((edit.gain, colour)),
            reach,
            broken_pins: effect.map_or(&[], |effect| &effect.broken_pins),
        };
        card.ui(ui, |ui| {
            ui.label(RichText::new(verdict).small().weak());
            if let Some(effect) = effect {
                changes_ui(ui, shown, effect, out);
            }
        });
    }
}

/// Only a proven edit is green, since a bar that is watched strays from 0 now and then.
fn verdict(ui: &Ui, edit: &TestedEdit, stage: Stage) -> (&'static str, Color32) {
    let palette = Palette::of(ui);
    match (stage, Verdict::of(edit.gain)) {
        (Stage::Proven, _) => ("proven", palette.good),
        (Stage::Testing, _) => ("being tested", palette.faint),
        _ if edit.causes_forfeits => ("causes forfeits", palette.bad),
        (_, Verdict::Stronger) => ("not confirmed", palette.faint),
        (_, Verdict::Unclear) => ("no clear gain", palette.faint),
        (_, Verdict::Weaker) => ("harmful", palette.bad),
    }
}

/// A link to the next move that the edit changes.
fn changes_ui(ui: &mut Ui, shown: &Shown<'_>, Effect { changes, .. }: &Effect, out: &mut Outbox) {
    let Some(first) = changes.first() else {
        ui.label(RichText::new("changes no move here").small().weak());
        return;
    };
    let mut lines = Vec::new();
    for change in changes.iter().take(MOST_LISTED_CHANGES) {
        let Change { turn, pac, from, to } = change;
        lines.push(format!("Turn {turn}, pac {pac}: {to} instead of {from}"));
    }
    lines.push("Click to go to the next.".to_owned());
    let text = RichText::new(format!("changes {} here ›", count(changes.len(), "move"))).small();
    if ui.link(text).on_hover_text(lines.join("\n")).clicked() {
        let here = (shown.cursor.turn, shown.cursor.pac);
        let next = changes.iter().find(|change| (change.turn, Some(change.pac)) > here);
        let next = next.unwrap_or(first);
        out.go_to(next.turn, Some(next.pac));
    }
}

fn apply_ui(
    ui: &mut Ui,
    shown: &Shown<'_>,
    improve: &Improve,
    found: &Improvement,
    gain: &str,
    out: &mut Outbox,
) {
    let palette = Palette::of(ui);
    let start = &improve.version.values;
    let improved = found.applied_to(start);
    let edits = count(found.reached.proven.len(), "proven edit");
    if !shown.what_if.differs_from(&improved) {
        ui.horizontal(|ui| {
            ui.label(strong(format!("Applied: {gain}")).color(palette.good));
            right_aligned(ui, |ui| {
                command_button(ui, out, UiCommand::Improve, Button::new("Find more").small());
            });
        });
        return;
    }
    let text = strong(format!("Apply {edits}: {gain}")).color(palette.floor);
    let button = ui.add(wide_button(ui, text).fill(palette.good));
    if button
        .on_hover_text("They are proven, even while the search goes on. Undo takes them back")
        .clicked()
    {
        out.send(Action::SetWeights(improved));
    }
    if shown.what_if.differs_from(start) {
        warning(ui, "They were proven on other weights, which applying them brings back.");
    }
}

fn warnings_ui(ui: &mut Ui, found: &Improvement) {
    if let Some(text) = &found.warning {
        warning(ui, &capitalised(text));
    }
    let forfeits = &found.reached.forfeits;
    let Some(first) = forfeits.players.first() else { return };
    let text = format!("{} forfeited", count(forfeits.games as usize, "game"));
    let details = format!("The first was {}, on {}", first.name, first.first);
    let text = RichText::new(text).small().color(Palette::of(ui).warning);
    ui.label(text).on_hover_text(printable(&details));
}

fn wide_button<'a>(ui: &Ui, text: RichText) -> Button<'a> {
    Button::new((Atom::grow(), text, Atom::grow()))
        .gap(0.0)
        .min_size(vec2(ui.available_width(), 26.0))
}

fn note(ui: &mut Ui, text: &str) {
    ui.label(RichText::new(text).small().weak());
}

fn warning(ui: &mut Ui, text: &str) {
    ui.label(RichText::new(text).small().color(Palette::of(ui).warning));
}

fn duration(seconds: u64) -> String {
    match seconds {
        0..100 => format!("{seconds} s"),
        _ => format!("{} min", seconds.div_ceil(60)),
    }
}
