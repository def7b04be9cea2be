//! The list of incidents.

use egui::Ui;

use super::rows::{list, Row};
use crate::app::action::{Action, Outbox};
use crate::app::model::State;
use crate::app::views::theme::Palette;

pub fn ui(ui: &mut Ui, state: &State, out: &mut Outbox) {
    let (palette, incidents) = (Palette::of(ui), &state.side().incidents);
    if incidents.is_empty() {
        ui.weak("This side had no freeze, death or other accident.");
    }
    let current = incidents.iter().rposition(|incident| incident.covers(state.cursor.turn));
    list(ui, incidents.len(), current, |ui, index| {
        let incident = &incidents[index];
        let row = Row {
            is_selected: incident.covers(state.cursor.turn),
            lead: format!("Turn {}", incident.turn),
            badge: Some((incident.kind.label(), palette.incident(incident.kind))),
            text: &incident.text,
            figure: None,
        };
        let response = row.ui(ui, 122.0);
        if response.hovered() && incident.covers(state.cursor.turn) {
            out.lit.extend(&incident.cells);
        }
        if response.clicked() {
            out.send(Action::GoTo(incident.turn));
            out.actions.extend(incident.pac.map(Action::Select));
        }
    });
}
