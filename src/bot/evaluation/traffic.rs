//! What the forecast means for one pac, cell by cell: who gets there first, and whom it may meet there.

use crate::bot::belief::forecast::Forecast;
use crate::bot::belief::memory::Memory;
use crate::bot::geometry::timing::{Tick, Timetable};
use crate::game::cell::CellMap;
use crate::game::pac::Pac;

/// A predator that enters a cell within this many ticks of the pac counts as meeting it.
const MEETING_TICKS: usize = 2;

/// The expected visits of enemies to each cell, measured against the pac's earliest arrival there.
///
/// The maps are empty without a forecast.
#[derive(Clone, Debug, Default)]
pub struct Traffic {
    pub earlier: CellMap<f64>,
    pub later: CellMap<f64>,
    /// Visits by enemies that beat the pac, at about the same time or while it is in this dead end.
    pub predators: CellMap<f64>,
    /// Visits at about the same time by enemies that the pac beats.
    pub prey: CellMap<f64>,
    /// By how many cells the pac is nearer than any enemy.
    pub head_start: CellMap<f64>,
}

pub fn traffic(memory: &Memory, forecast: &Forecast, pac: &Pac) -> Traffic {
    if forecast.visits.is_empty() {
        return Traffic::default();
    }
    let (tables, timetable) = (&memory.tables, Timetable::of(pac));
    let distances = forecast.enemy_distance.iter().zip(tables.distances(pac.cell).iter());
    let head_start = distances.map(|(theirs, &ours)| theirs - f64::from(ours)).collect();
    let [earlier, later, predators, prey] = [(); 4].map(|()| tables.maze.filled(0.0));
    let mut traffic = Traffic { earlier, later, predators, prey, head_start };
    for visit in &forecast.visits {
        let (Tick(ours), Tick(theirs)) =
            (timetable.arrival(tables.distance(pac.cell, visit.cell)), visit.tick);
        let visits = if theirs < ours { &mut traffic.earlier } else { &mut traffic.later };
        visits[visit.cell] += visit.chance;
        let way_back = 3 * tables.dead_end_depth(visit.cell);
        if visit.kind.beats(pac.kind)
            && ours <= theirs + MEETING_TICKS
            && theirs <= ours + MEETING_TICKS + way_back
        {
            traffic.predators[visit.cell] += visit.chance;
        } else if pac.kind.beats(visit.kind) && ours.abs_diff(theirs) <= MEETING_TICKS {
            traffic.prey[visit.cell] += visit.chance;
        }
    }
    traffic
}
