//! Finds the accidents of a match: deaths, freezes, loops and the like. One lasting trouble is one
//! incident.

mod answers;
mod deaths;
mod incident;
pub mod standing;
mod streaks;
mod super_pellets;
mod wandering;

use super::study::Study;
use crate::game::pac::PacId;
pub use incident::{Incident, Kind};

/// The incidents of the studied side, by turn.
pub fn find(study: &Study) -> Vec<Incident> {
    let mut incidents = answers::find(study);
    for pac in PacId::ALL {
        incidents.extend(standing::find(study, pac));
        incidents.extend(wandering::find(study, pac));
    }
    for turn in study.replay.turns() {
        incidents.extend(deaths::find(study, turn));
        incidents.extend(super_pellets::find(study, turn));
    }
    incidents.sort_by_key(|incident| (incident.turn, incident.kind, incident.pac));
    incidents
}
