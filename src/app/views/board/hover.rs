//! The tooltip of a cell: its coordinates, who is on it, and the terms of its value.

use egui::{Grid, RichText, Ui};

use crate::analysis::explain::names::barrier_effect;
use crate::analysis::words::number;
use crate::app::model::heat::{terms_at, TermRow};
use crate::app::model::scene::{Presence, Scene};
use crate::app::model::settings::HeatChoice;
use crate::app::model::shown::Shown;
use crate::app::model::viewpoint::Viewpoint;
use crate::app::views::theme::Palette;
use crate::app::views::widgets::timers;
use crate::game::cell::Cell;

pub fn ui(ui: &mut Ui, cell: Cell, scene: &Scene, shown: &Shown<'_>) {
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
    let sight = if scene.in_sight.contains(cell) { "in sight" } else { "under fog" };
    ui.horizontal(|ui| {
        ui.strong(shown.open.study().tables.maze.pos(cell).to_string());
        ui.weak(sight);
    });
    for mark in scene.pacs.iter().filter(|mark| mark.pac.cell == cell) {
        let who = match mark.presence {
            _ if mark.player == shown.cursor.side => "Pac",
            Presence::Solid => "Enemy",
            Presence::Guessed(None) => "Remembered enemy",
            Presence::Guessed(Some(_)) => "Guessed enemy",
            Presence::Hidden => "Unseen enemy",
        };
        ui.label(format!("{who} {}, {}, {}", mark.pac.id, mark.pac.kind, timers(&mark.pac)));
    }
    if let Some(barrier) = scene.reasons.barriers.iter().find(|barrier| barrier.cell == cell) {
        let text = format!("For this pac it is {}", barrier_effect(barrier));
        ui.colored_label(Palette::of(ui).warning, text);
    }
    if scene.mistakes.phantom_pellets.contains(&cell) {
        ui.colored_label(Palette::of(ui).bad, "The pellet believed to be here is gone");
    }
    if scene.pacs.iter().any(|mark| mark.dies && mark.pac.cell == cell) {
        ui.colored_label(Palette::of(ui).bad, "It dies on this turn");
    }
    if let (HeatChoice::Belief(name), Some(heat)) = (&shown.preferences.heat, &scene.heat) {
        ui.label(format!("{name} {}", number(heat.values[cell])));
    }
    let rows = terms_at(&Viewpoint::of(shown), cell);
    if !rows.is_empty() {
        Grid::new("terms").min_col_width(44.0).min_row_height(14.0).show(ui, |ui| {
            for row in &rows {
                term_ui(ui, row);
            }
        });
    }
    ui.label(RichText::new("Click: why not here? · Right-click: edit").small().weak());
}

fn term_ui(ui: &mut Ui, row: &TermRow) {
    match &row.name {
        Some(name) => ui.label(name),
        None => ui.strong("total"),
    };
    ui.label(number(row.recorded));
    if let Some(edited) = row.edited {
        ui.colored_label(Palette::of(ui).accent, format!("edited {}", number(edited)));
    }
    ui.end_row();
}
