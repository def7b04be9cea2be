//! What the forecast means for one pac, cell by cell: who gets there first, and whom it may meet there.

use crate::bot::belief::forecast::{Forecast, Visit};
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
    let arrivals: CellMap<Tick> =
        tables.distances(pac.cell).iter().map(|&distance| timetable.arrival(distance.into())).collect();
    for visits in forecast.visits.chunk_by(|a, b| a.kind == b.kind) {
        let (is_predator, is_prey) = (visits[0].kind.beats(pac.kind), pac.kind.beats(visits[0].kind));
        for &Visit { cell, tick: Tick(theirs), chance, .. } in visits {
            let Tick(ours) = arrivals[cell];
            // Adding 0 is faster than a branch.
            let chance_if = |holds: bool| chance * f64::from(holds);
            traffic.earlier[cell] += chance_if(theirs < ours);
            traffic.later[cell] += chance_if(theirs >= ours);
            if is_predator {
                let way_back = 3 * tables.dead_end_depth(cell);
                let meeting = ours.saturating_sub(MEETING_TICKS)..=ours + MEETING_TICKS + way_back;
                traffic.predators[cell] += chance_if(meeting.contains(&theirs));
            } else if is_prey {
                traffic.prey[cell] += chance_if(ours.abs_diff(theirs) <= MEETING_TICKS);
            }
        }
    }
    traffic
}
