//! What the forecast means for one pac, cell by cell: who gets there first, and whom it may meet there.

use crate::bot::belief::forecast::Forecast;
use crate::bot::belief::memory::Memory;
use crate::bot::geometry::timing::{Tick, Timetable};
use crate::game::cell::{Cell, CellMap};
use crate::game::pac::Pac;

/// A predator that enters a cell within this many ticks of the pac counts as meeting it.
const MEETING_TICKS: usize = 2;

/// The expected visits of enemies to one cell, measured against the pac's earliest arrival there.
#[derive(Clone, Copy, Debug, Default)]
pub struct Traffic {
    pub earlier: f64,
    pub later: f64,
    /// Visits by enemies that beat the pac, at about the same time or while it is in this dead end.
    pub predators: f64,
    /// Visits at about the same time by enemies that the pac beats.
    pub prey: f64,
    /// By how many cells the pac is nearer than any enemy.
    pub head_start: f64,
}

pub fn traffic(memory: &Memory, forecast: &Forecast, pac: &Pac) -> CellMap<Traffic> {
    if forecast.visits.is_empty() {
        return CellMap::default();
    }
    let (tables, timetable) = (&memory.tables, Timetable::of(pac));
    let quiet = |(cell, theirs): (Cell, &f64)| Traffic {
        head_start: theirs - tables.distance(pac.cell, cell) as f64,
        ..Traffic::default()
    };
    let mut traffic: CellMap<Traffic> = forecast.enemy_distance.entries().map(quiet).collect();
    for visit in &forecast.visits {
        let (Tick(ours), Tick(theirs)) =
            (timetable.arrival(tables.distance(pac.cell, visit.cell)), visit.tick);
        let here = &mut traffic[visit.cell];
        if theirs < ours {
            here.earlier += visit.chance;
        } else {
            here.later += visit.chance;
        }
        let way_back = 3 * tables.dead_end_depth(visit.cell);
        if visit.kind.beats(pac.kind)
            && ours <= theirs + MEETING_TICKS
            && theirs <= ours + MEETING_TICKS + way_back
        {
            here.predators += visit.chance;
        } else if pac.kind.beats(visit.kind) && ours.abs_diff(theirs) <= MEETING_TICKS {
            here.prey += visit.chance;
        }
    }
    traffic
}
