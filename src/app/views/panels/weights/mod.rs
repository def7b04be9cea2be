//! The right panel: first the weights that decide this move, then all of them, then what the edits
//! come to.

mod bot;
mod edit_card;
mod fixes;
mod improve;
mod outcome;
mod slider;

use egui::{Frame, Margin, Panel, RichText, ScrollArea, TextEdit, Ui};

use crate::analysis::what_if::engine::{Values, Weight};
use crate::app::action::{Action, Outbox};
use crate::app::model::library::Library;
use crate::app::model::queries::Decision;
use crate::app::model::shown::Shown;
use crate::app::ui_command::UiCommand;
use crate::app::views::theme::{Palette, SECTION_GAP};
use crate::app::views::widgets::{command_items, fold_header, heading, right_aligned};
use crate::bot::forced_move::Move;
use crate::bot::weights::presets::{Preset, PRESETS};
use slider::Sliders;

/// How many of the weights that can flip a move stand at the top.
const MOST_DECIDING: usize = 4;
/// A bot with no more weights than this has them all in one plain list.
const MOST_UNFOLDED: usize = 10;

#[derive(Default)]
pub struct Drafts {
    search: String,
    deciding: Option<Deciding>,
}

/// The weights at the top. Once they are settled for a decision they stay for as long as they are
/// in use, so that none moves from under the pointer.
struct Deciding {
    decision: Decision,
    alternative: Option<Move>,
    names: Vec<String>,
    is_settled: bool,
}

pub fn ui(
    ui: &mut Ui,
    shown: &Shown<'_>,
    library: &Library,
    drafts: &mut Drafts,
    out: &mut Outbox,
) {
    bot::ui(ui, shown, out);
    // Another bot's author has no use for the built-in engine's weights until they ask for it.
    if !shown.shows_engine() && shown.what_if.bot.is_none() {
        return;
    }
    improve::ui(ui, shown, &library.experiments, out);
    ui.horizontal(|ui| {
        heading(ui, if shown.what_if.is_second_opinion { "Built-in weights" } else { "Weights" });
        right_aligned(ui, |ui| presets_ui(ui, shown, out));
    });
    let footer = Panel::bottom("outcome")
        .resizable(false)
        .frame(Frame::NONE.inner_margin(Margin { top: 8, ..Margin::ZERO }));
    footer.show(ui, |ui| outcome::ui(ui, shown, library, out));

    let table = shown.what_if.engine().table();
    let sliders = Sliders::of(shown, ui.input(|input| input.pointer.any_down()));
    if table.0.is_empty() {
        ui.weak(
            "This bot declares no weights. Those that its header record lists get sliders here.",
        );
        return;
    }
    let hint = format!("Find among {} weights", table.0.len());
    ui.add(
        TextEdit::singleline(&mut drafts.search)
            .hint_text(&hint)
            .desired_width(f32::INFINITY)
            .margin(Margin::symmetric(8, 4)),
    )
    .on_hover_text(hint);
    ui.add_space(SECTION_GAP);
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        let search = drafts.search.trim().to_lowercase();
        if !search.is_empty() {
            let is_found = |weight: &&Weight| {
                format!("{} {}", weight.name, weight.help).to_lowercase().contains(&search)
            };
            return table.iter().filter(is_found).for_each(|weight| sliders.ui(ui, out, weight));
        }
        fixes::ui(ui, shown, &library.experiments, out);
        if table.0.len() <= MOST_UNFOLDED {
            table.iter().for_each(|weight| sliders.ui(ui, out, weight));
            return flips_status_ui(ui, &sliders);
        }
        if let Some(decision) = shown.decision().filter(|_| shown.is_analysing()) {
            let names = drafts.deciding_names(shown, &sliders, decision, is_in_use(ui));
            ui.push_id("deciding", |ui| deciding_ui(ui, shown, &sliders, names, out));
        }
        for weights in table.0.chunk_by(|a, b| a.group == b.group) {
            group_ui(ui, shown, &sliders, weights, out);
        }
    });
}

/// Whether the sliders are pointed at, or something is being dragged or typed in.
fn is_in_use(ui: &Ui) -> bool {
    ui.rect_contains_pointer(ui.clip_rect())
        || ui.input(|input| input.pointer.any_down())
        || ui.memory(|memory| memory.focused().is_some())
}

impl Drafts {
    fn deciding_names(
        &mut self,
        shown: &Shown<'_>,
        sliders: &Sliders<'_>,
        decision: Decision,
        is_in_use: bool,
    ) -> &[String] {
        let alternative = shown.alternative();
        self.deciding.take_if(|deciding| {
            deciding.decision != decision || deciding.alternative != alternative
        });
        let deciding = self.deciding.get_or_insert(Deciding {
            decision,
            alternative,
            names: Vec::new(),
            is_settled: false,
        });
        let Some(flips) = &sliders.flips else { return &deciding.names };
        let is_current = flips.is_current();
        let may_change = !deciding.is_settled || !is_in_use && !flips.is_searching;
        if is_current && may_change {
            let marked =
                flips.iter().map(|flip| &flip.weight).filter(|weight| sliders.has_marks(weight));
            deciding.names = marked.take(MOST_DECIDING).map(|weight| weight.name.clone()).collect();
        }
        deciding.is_settled = !deciding.names.is_empty()
            && (deciding.is_settled || !is_current || !flips.is_searching);
        &deciding.names
    }
}

fn deciding_ui(
    ui: &mut Ui,
    shown: &Shown<'_>,
    sliders: &Sliders<'_>,
    names: &[String],
    out: &mut Outbox,
) {
    heading(ui, "These decide this move");
    names
        .iter()
        .flat_map(|name| shown.what_if.engine().table().find(name))
        .for_each(|weight| sliders.ui(ui, out, weight));
    flips_status_ui(ui, sliders);
}

/// What the marks on the sliders mean, or why there are none.
fn flips_status_ui(ui: &mut Ui, sliders: &Sliders<'_>) {
    let Some(flips) = &sliders.flips else { return };
    let (text, colour) = match &flips.failure {
        Some(failure) => (failure.to_owned(), Palette::of(ui).bad),
        None if flips.iter().next().is_some() => (
            format!("● here the pac would {}", sliders.meaning_of_ranges()),
            Palette::of(ui).accent,
        ),
        None if flips.is_searching => ("Trying each weight…".to_owned(), Palette::of(ui).faint),
        None => (
            "No single weight was found to change it. Two together may.".to_owned(),
            Palette::of(ui).faint,
        ),
    };
    ui.label(RichText::new(text).small().color(colour));
    ui.add_space(6.0);
}

fn presets_ui(ui: &mut Ui, shown: &Shown<'_>, out: &mut Outbox) {
    let is_linked = shown.what_if.bot.is_none();
    let unnamed = if shown.what_if.has_edited_weights() { "edited" } else { "as played" };
    let name = Preset::matching(&shown.what_if.values().to_weights())
        .filter(|_| is_linked)
        .map_or(unnamed, |preset| preset.name);
    let menu = ui.menu_button(format!("{name} ⏷"), |ui| {
        for preset in PRESETS.iter().filter(|_| is_linked) {
            if ui.button(preset.name).on_hover_text(preset.about).clicked() {
                out.send(Action::SetWeights(Values::from(&preset.weights())));
            }
        }
        command_items(ui, out, &[UiCommand::LoadPreset, UiCommand::SavePreset]);
    });
    menu.response.on_hover_text("Try a preset, or load or save one");
}

fn group_ui(
    ui: &mut Ui,
    shown: &Shown<'_>,
    sliders: &Sliders<'_>,
    weights: &[Weight],
    out: &mut Outbox,
) {
    let title = &weights[0].group;
    let edited = weights.iter().filter(|weight| sliders.is_edited(weight)).count();
    let summary =
        RichText::new(if edited == 0 { String::new() } else { format!("{edited} edited") })
            .color(Palette::of(ui).accent);
    let is_open = shown.preferences.open_groups.contains(title);
    if fold_header(ui, is_open, title, summary).clicked() {
        match is_open {
            true => out.preferences.open_groups.remove(title),
            false => out.preferences.open_groups.insert(title.clone()),
        };
    }
    if is_open {
        weights.iter().for_each(|weight| sliders.ui(ui, out, weight));
    }
}
