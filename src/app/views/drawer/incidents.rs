//! The list of incidents.

use egui::Ui;

use super::rows::{list, Row};
use crate::app::action::Outbox;
use crate::app::model::open_match::OpenMatch;
use crate::app::views::theme::Palette;

pub fn ui(ui: &mut Ui, open: &OpenMatch, out: &mut Outbox) {
    let palette = Palette::of(ui);
    let incidents = &open.side().incidents;
    if incidents.is_empty() {
        ui.weak("This side had no freeze, death or other accident.");
    }
    let current = incidents.iter().rposition(|incident| incident.covers(open.cursor().turn));
    list(ui, incidents.len(), current, |ui, index| {
        let incident = &incidents[index];
        let row = Row {
            is_selected: incident.covers(open.cursor().turn),
            lead: format!("Turn {}", incident.turn),
            badge: Some((incident.kind.label(), palette.incident(incident.kind))),
            text: &incident.text,
            figure: None,
        };
        let response = row.ui(ui, 122.0);
        if response.hovered() && incident.covers(open.cursor().turn) {
            out.lit.extend(&incident.cells);
        }
        if response.clicked() {
            out.go_to(incident.turn, incident.pac);
        }
    });
}
