//! What the forecast means for one pac, cell by cell: who gets there first, and whom it may meet
//! there.

use crate::bot::belief::forecast::{Forecast, Visit};
use crate::bot::belief::memory::Memory;
use crate::bot::geometry::timing::{Tick, Timetable};
use crate::bot::weights::Weights;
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
    /// They are counted only if the weight `danger` is in use.
    pub predators: CellMap<f64>,
    /// Visits at about the same time by enemies that the pac beats.
    pub prey: CellMap<f64>,
    /// By how many cells the pac is nearer than any enemy.
    pub head_start: CellMap<f64>,
}

pub fn traffic(memory: &Memory, forecast: &Forecast, pac: &Pac, weights: &Weights) -> Traffic {
    if forecast.visits.is_empty() {
        return Traffic::default();
    }
    let tables = &memory.tables;
    let timetable = Timetable::of(pac);
    let distances = tables.distances(pac.cell);
    let arrival = |cell| timetable.arrival(distances[cell].into()).0;
    let mut prey = tables.maze.filled(0.0);
    let mut predators = if weights.danger != 0.0 { prey.clone() } else { CellMap::default() };
    let mut by_order = [prey.clone(), prey.clone()];
    for visits in forecast.visits.chunk_by(|a, b| a.kind == b.kind) {
        let is_predator = weights.danger != 0.0 && visits[0].kind.beats(pac.kind);
        let is_prey = pac.kind.beats(visits[0].kind);
        for &Visit { cell, tick: Tick(theirs), chance, .. } in visits {
            // Indexing by a condition, or adding 0, is faster than a branch.
            let ours = arrival(cell);
            let chance_if = |holds: bool| chance * f64::from(holds);
            by_order[usize::from(theirs >= ours)][cell] += chance;
            if is_predator {
                let way_back = 3 * tables.dead_end_depth(cell);
                let meeting = ours.saturating_sub(MEETING_TICKS)..=ours + MEETING_TICKS + way_back;
                predators[cell] += chance_if(meeting.contains(&theirs));
            } else if is_prey {
                prey[cell] += chance_if(ours.abs_diff(theirs) <= MEETING_TICKS);
            }
        }
    }
    let both_distances = forecast.enemy_distance.iter().zip(distances.iter());
    let head_start = both_distances.map(|(theirs, &ours)| theirs - f64::from(ours)).collect();
    let [earlier, later] = by_order;
    Traffic { earlier, later, predators, prey, head_start }
}
