//! Where an enemy is drawn to: the pellets that it may hope for, however far they are.

use crate::bot::belief::memory::Memory;
use crate::bot::belief::track::{Track, Tracker};
use crate::bot::weights::Weights;
use crate::game::cell::{CellMap, CellSet};
use crate::game::observation::Observation;

/// The share of its draw that a pellet keeps if a team-mate of the enemy is nearer to it.
const LEFT_TO_MATE: f64 = 0.7;
/// The share of the pellets that we ate unseen which the enemy still hopes for a turn later.
const HOPE_KEPT: f64 = 0.95;
/// A pellet that draws less than this is passed over, and no cell has less than that.
const LEAST_DRAW: f64 = 0.05;
const LEAST_ATTRACTION: f32 = 0.01;

impl Tracker {
    /// Adds the pellets that our pacs have just `walked` over, and drops those that an enemy in
    /// sight can see are gone.
    pub(super) fn next_false_hopes(
        &self,
        memory: &Memory,
        observation: &Observation,
        walked: &CellSet,
    ) -> CellMap<f64> {
        let mut hopes: CellMap<f64> =
            self.false_hopes.iter().map(|hope| hope * HOPE_KEPT).collect();
        for cell in walked.iter().filter(|&cell| memory.pellets[cell] > 0.0) {
            hopes[cell] = 1.0;
        }
        for cell in memory.tables.maze.sight(observation.enemies().map(|enemy| enemy.cell)) {
            hopes[cell] = 0.0;
        }
        hopes
    }

    /// Works out the attraction of every track, once the pellets' chances are known.
    pub fn find_attractions(&mut self, memory: &Memory, weights: &Weights) {
        let draws = memory.pellets.entries().map(|(cell, value)| {
            value.min(1.0) * self.chance[cell] + weights.enemy_hope * self.false_hopes[cell]
        });
        let draws: CellMap<f64> = draws.collect();
        for index in 0..self.tracks.len() {
            let track = &self.tracks[index];
            let attraction = self.attraction(memory, track, draws.clone(), weights.enemy_foresight);
            self.tracks[index].attraction = Some(attraction);
        }
    }

    /// The sum of all `draws` by their nearness to each cell, to the power of `sharpness`.
    fn attraction(
        &self,
        memory: &Memory,
        track: &Track,
        mut draws: CellMap<f64>,
        sharpness: usize,
    ) -> CellMap<f64> {
        let distances = |track: &Track| memory.tables.distances(track.likeliest().pac.cell).iter();
        for mate in &self.tracks {
            for (draw, (its, own)) in draws.iter_mut().zip(distances(mate).zip(distances(track))) {
                *draw *= if its < own { LEFT_TO_MATE } else { 1.0 };
            }
        }
        let mut sums = memory.tables.maze.filled(LEAST_ATTRACTION);
        for (cell, &draw) in draws.entries().filter(|(_, &draw)| draw > LEAST_DRAW) {
            for (sum, nearness) in sums.iter_mut().zip(memory.tables.nearness(cell).iter()) {
                *sum += draw as f32 * nearness;
            }
        }
        let mut powers = memory.tables.maze.filled(1.0);
        for _ in 0..sharpness {
            for (power, &sum) in powers.iter_mut().zip(sums.iter()) {
                *power *= f64::from(sum);
            }
        }
        powers
    }
}
