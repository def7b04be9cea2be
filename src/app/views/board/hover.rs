//! The tooltip of a cell: its coordinates, who is on it, and the terms of its value.

use egui::{Grid, RichText, Ui};

use crate::analysis::words::number;
use crate::app::model::heat::{terms_at, TermRow};
use crate::app::model::scene::{Presence, Scene};
use crate::app::model::settings::HeatChoice;
use crate::app::model::State;
use crate::app::views::theme::Palette;
use crate::app::views::widgets::timers;
use crate::game::cell::Cell;

pub fn ui(ui: &mut Ui, cell: Cell, scene: &Scene, state: &State) {
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
    let sight = if scene.in_sight.contains(cell) { "in sight" } else { "under fog" };
    ui.horizontal(|ui| {
        ui.strong(state.study().tables.maze.pos(cell).to_string());
        ui.weak(sight);
    });
    for figure in scene.figures.iter().filter(|figure| figure.pac.cell == cell) {
        let who = match figure.presence {
            _ if figure.player == state.cursor.side => "Pac",
            Presence::Solid => "Enemy",
            Presence::Ghost => "Remembered enemy",
            Presence::Hidden => "Unseen enemy",
        };
        ui.label(format!("{who} {}, {}, {}", figure.pac.id, figure.pac.kind, timers(&figure.pac)));
    }
    if scene.mistakes.phantom_pellets.contains(&cell) {
        ui.colored_label(Palette::of(ui).bad, "The pellet believed to be here is gone");
    }
    if scene.graves.contains(&cell) {
        ui.colored_label(Palette::of(ui).bad, "A pac dies here on this turn");
    }
    if let (HeatChoice::Belief(name), Some(heat)) = (&state.preferences.heat, &scene.heat) {
        ui.label(format!("{name} {}", number(heat.values[cell])));
    }
    let rows = terms_at(state, cell);
    if !rows.is_empty() {
        Grid::new("terms")
            .min_col_width(44.0)
            .min_row_height(14.0)
            .show(ui, |ui| rows.iter().for_each(|row| term_ui(ui, row)));
    }
    ui.label(RichText::new("Click: why not here?  Right-click: edit").small().weak());
}

fn term_ui(ui: &mut Ui, row: &TermRow) {
    match &row.name {
        Some(name) => ui.label(name),
        None => ui.strong("total"),
    };
    ui.label(number(row.recorded));
    if let Some(edited) = row.edited {
        ui.colored_label(Palette::of(ui).edited, format!("edited {}", number(edited)));
    }
    ui.end_row();
}
