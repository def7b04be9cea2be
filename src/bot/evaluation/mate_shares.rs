//! The share of each cell's value that a pac leaves to a team-mate.

use crate::bot::branchless::larger;
use crate::bot::geometry::maze_tables::{MazeTables, MAX_DEPTH};
use crate::bot::weights::Weights;
use crate::game::cell::{Cell, CellMap};
use crate::game::pac::Pac;

pub enum MateShares {
    /// Without turf, only a few cells around the team-mate have one.
    Near(Vec<(Cell, f64)>),
    Everywhere(CellMap<f64>),
}

impl MateShares {
    pub fn new(tables: &MazeTables, pac: &Pac, mate: &Pac, weights: &Weights) -> Self {
        let range = weights.mate_range;
        let in_range = if range == 0 { &[] } else { tables.within(mate.cell, range - 1) };
        let distances = tables.distances(mate.cell);
        let share = |distance| weights.mate_penalty * (1.0 - f64::from(distance) / range as f64);
        let near = in_range.iter().map(|&cell| (cell, share(distances[cell])));
        if weights.turf == 0.0 {
            return Self::Near(near.collect());
        }
        let both_distances = distances.iter().zip(tables.distances(pac.cell).iter());
        let is_its_turf =
            both_distances.map(|(&theirs, &ours)| theirs < ours.min(MAX_DEPTH as u16 + 1));
        let mut shares: CellMap<f64> =
            is_its_turf.map(|is_its| if is_its { weights.turf } else { 0.0 }).collect();
        for (cell, share) in near {
            shares[cell] = larger(shares[cell], share);
        }
        Self::Everywhere(shares)
    }
}
