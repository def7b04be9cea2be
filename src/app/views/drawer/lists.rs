//! The drawer's plain lists: incidents, raw text, problems and pins.

use egui::text::LayoutJob;
use egui::{Button, FontId, Label, RichText, ScrollArea, TextFormat, Ui};

use crate::app::action::{Action, Outbox};
use crate::app::model::State;
use crate::app::views::theme::Palette;
use crate::app::views::widgets::ROW_HEIGHT;

/// More text than this is cut, since laying it out would stall the window.
const MOST_RAW_CHARACTERS: usize = 6000;

pub fn incidents_ui(ui: &mut Ui, state: &State, out: &mut Outbox) {
    let (palette, incidents) = (Palette::of(ui), &state.side().incidents);
    if incidents.is_empty() {
        ui.weak("Nothing went wrong for this side. The Samples menu has matches where something did.");
    }
    ui.spacing_mut().item_spacing.y = 1.0;
    ScrollArea::vertical().auto_shrink(false).show_rows(ui, ROW_HEIGHT, incidents.len(), |ui, rows| {
        for incident in &incidents[rows] {
            let mut line = LayoutJob::default();
            let format = |colour| TextFormat {
                valign: egui::Align::Center,
                ..TextFormat::simple(FontId::proportional(12.5), colour)
            };
            line.append(
                &format!("{:>3}", incident.turn),
                0.0,
                TextFormat { font_id: FontId::monospace(11.5), ..format(palette.faint) },
            );
            line.append(incident.kind.label(), 10.0, format(palette.incident(incident.kind)));
            line.append(&incident.text, 10.0, format(ui.visuals().text_color()));
            let row = Button::selectable(incident.covers(state.cursor.turn), line).right_text("").truncate();
            if ui.add_sized([ui.available_width(), ROW_HEIGHT], row).on_hover_text(&incident.text).clicked() {
                out.send(Action::GoTo(incident.turn));
                out.actions.extend(incident.pac.map(Action::Select));
            }
        }
    });
}

pub fn raw_ui(ui: &mut Ui, state: &State) {
    let Some(entry) = state.study().view_turn(state.cursor.turn) else { return };
    let input =
        entry.observation.as_ref().map(|seen| seen.to_input(&state.study().tables.maze)).unwrap_or_default();
    let output = entry.millis.map_or("Output".to_owned(), |millis| format!("Output, after {millis:.2} ms"));
    let stream = |ui: &mut Ui, title: &str, text: &str| {
        ui.horizontal(|ui| {
            ui.weak(title);
            if ui.small_button("Copy").clicked() {
                ui.ctx().copy_text(text.to_owned());
            }
        });
        let mut shown: String = text.trim_end().chars().take(MOST_RAW_CHARACTERS).map(visible).collect();
        if text.chars().nth(MOST_RAW_CHARACTERS).is_some() {
            shown += "… (Copy takes all of it)";
        }
        ui.add(Label::new(RichText::new(shown).monospace()).wrap().selectable(true));
    };
    ui.horizontal_top(|ui| {
        ui.vertical(|ui| {
            ui.set_width(190.0);
            ScrollArea::vertical()
                .id_salt("input")
                .auto_shrink(false)
                .show(ui, |ui| stream(ui, "Input", &input));
        });
        ui.vertical(|ui| {
            ScrollArea::vertical().id_salt("output").auto_shrink(false).show(ui, |ui| {
                stream(ui, &output, entry.answer.as_deref().unwrap_or("(none)"));
                stream(ui, "Stderr", &entry.stderr);
            });
        });
    });
}

fn visible(c: char) -> char {
    if c.is_control() && c != '\n' && c != '\t' {
        '·'
    } else {
        c
    }
}

pub fn problems_ui(ui: &mut Ui, state: &State) {
    let problems = &state.document().replay.problems;
    if problems.is_empty() {
        ui.weak("This file opened whole.");
    }
    ScrollArea::vertical().auto_shrink(false).show_rows(ui, 15.0, problems.len(), |ui, rows| {
        for problem in &problems[rows] {
            let text: String = problem.to_string().chars().take(MOST_RAW_CHARACTERS).map(visible).collect();
            ui.add(Label::new(RichText::new(text).color(Palette::of(ui).warning)).truncate());
        }
    });
}

pub fn pins_ui(ui: &mut Ui, state: &State, out: &mut Outbox) {
    let palette = Palette::of(ui);
    if state.pins.pins.is_empty() {
        ui.weak("Press P to pin the selected pac's turn. Every weight edit is then checked against it, so that a fixed freeze stays fixed.");
    }
    let commands = state.derived.pin_commands(&state.pins, &state.weights());
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        for (index, pin) in state.pins.pins.iter().enumerate() {
            ui.horizontal(|ui| {
                if ui.small_button("Remove").clicked() {
                    out.send(Action::RemovePin(index));
                }
                let go = ui.add_enabled(pin.belongs_to(state.study()), Button::new("Go to").small());
                if go.on_disabled_hover_text("Open the match that it was made in, on the same side").clicked()
                {
                    out.actions.extend([Action::GoTo(pin.turn()), Action::Select(pin.pac)]);
                }
                match commands.map(|commands| &commands[index]) {
                    None => ui.weak("Checking…"),
                    Some(Ok(command)) if pin.demand.allows(*command) => {
                        ui.colored_label(palette.good, "Holds")
                    }
                    Some(Ok(command)) => ui.colored_label(palette.bad, format!("Broken by {command}")),
                    Some(Err(error)) => {
                        ui.colored_label(palette.warning, "Damaged").on_hover_text(format!("{error:#}"))
                    }
                };
                ui.add(Label::new(pin.to_string()).truncate());
            });
        }
    });
}
