//! What a detour costs one pac: the cells that an enemy may then get to first.
//!
//! The value map takes the pac to reach each cell as early as it can. This corrects a route that
//! comes later.

use crate::bot::belief::forecast::Forecast;
use crate::bot::geometry::maze_tables::MazeTables;
use crate::bot::geometry::timing::Timetable;
use crate::bot::weights::Weights;
use crate::game::cell::{Cell, CellMap};
use crate::game::pac::Pac;

/// Delays are counted in pairs of steps, out and back. A longer delay counts as this many pairs.
const LONGEST_DELAY: usize = 4;

#[derive(Debug, PartialEq)]
pub struct Lateness {
    distances: CellMap<u16>,
    /// For each cell and delay, the share of the cell's value that is lost.
    shares: CellMap<[f32; LONGEST_DELAY + 1]>,
}

impl Lateness {
    pub fn new(tables: &MazeTables, forecast: &Forecast, pac: &Pac, weights: &Weights) -> Self {
        let timetable = Timetable::of(pac);
        let depth = weights.shallow_depth.max(weights.deep_depth);
        let most = weights.too_late as f32;
        let mut shares = tables.maze.filled([0.0; LONGEST_DELAY + 1]);
        for visit in &forecast.visits {
            let distance = tables.distance(pac.cell, visit.cell);
            let is_late = |delay| timetable.arrival(distance + 2 * delay) > visit.tick;
            // The value map has already charged for an enemy that is first in any case.
            if distance + 2 > depth || is_late(0) {
                continue;
            }
            for delay in (1..=LONGEST_DELAY).rev().take_while(|&delay| is_late(delay)) {
                let share = &mut shares[visit.cell][delay];
                *share = most.min(*share + most * visit.chance as f32);
            }
        }
        Self { distances: tables.distances(pac.cell).clone(), shares }
    }

    /// What is added to the `value` of `cell` for first entering it on `step`. It is never above 0.
    pub fn amount(&self, cell: Cell, step: usize, value: f64) -> f64 {
        let delay = (step.saturating_sub(usize::from(self.distances[cell])) / 2).min(LONGEST_DELAY);
        -f64::from(self.shares[cell][delay]) * value.max(0.0)
    }
}
