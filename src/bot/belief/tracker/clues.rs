//! What one turn's input says about the enemies, and how that reweighs their particles.

use crate::bot::belief::track::Track;
use crate::bot::geometry::maze_tables::MazeTables;
use crate::game::cell::{Cell, CellMap, CellSet};
use crate::game::observation::{Observation, SUPER_POINTS};
use crate::game::pac::{Pac, MAX_PACS};

/// The likelihood of a particle that is a cell off, or has the wrong timers, when its enemy is
/// seen.
const NEAR_MISS: f64 = 0.03;
/// The chance left for a missing pellet that no particle explains. The filter holds only some of
/// the histories.
const UNEXPLAINED: f64 = 0.02;
/// Super pellets go early, while the filter still holds nearly every history.
const UNEXPLAINED_SUPER: f64 = 0.001;

pub struct Clues<'a> {
    pub observation: &'a Observation,
    pub sight: CellSet,
    /// Cells with a pellet or super pellet for certain, so that nobody has been there.
    pub intact: CellSet,
    /// Cells just found empty although we did not empty them, with the chance of that if no
    /// particle has been there.
    pub missing: Vec<(Cell, f64)>,
    /// The ordinary pellets that the enemy team ate on the last turn.
    pub eaten: usize,
}

/// What the last turn left behind, against which a new input is read.
pub struct Before<'a> {
    pub pellets: &'a CellMap<f64>,
    pub supers: &'a [Cell],
    pub enemy_score: u16,
    pub untouched: &'a CellMap<f64>,
    /// The cells that our own pacs have entered since.
    pub walked: CellSet,
}

impl<'a> Clues<'a> {
    pub fn read(tables: &MazeTables, observation: &'a Observation, before: &Before<'_>) -> Self {
        let sight: CellSet = observation.sight(&tables.maze).into_iter().collect();
        let intact: CellSet =
            observation.pellets.iter().chain(&observation.supers).copied().collect();
        let is_taken = |&cell: &Cell| !intact.contains(cell) && !before.walked.contains(cell);
        let taken_supers = before.supers.iter().copied().filter(is_taken);
        let mut missing: Vec<_> = taken_supers.map(|cell| (cell, UNEXPLAINED_SUPER)).collect();
        let gain = usize::from(observation.enemy_score.saturating_sub(before.enemy_score));
        let eaten = gain.saturating_sub(missing.len() * usize::from(SUPER_POINTS));
        for cell in sight.iter() {
            if before.pellets[cell] > 0.0 && is_taken(&cell) {
                missing.push((cell, 1.0 - before.untouched[cell] * (1.0 - UNEXPLAINED)));
            }
        }
        Self { observation, sight, intact, missing, eaten }
    }

    pub fn sighting(&self, track: &Track) -> Option<Pac> {
        self.observation.enemies().find(|enemy| enemy.id == track.last_seen.id)
    }

    /// How well `pac` fits what is in sight, where its enemy is `seen` or is not.
    pub fn fit(&self, tables: &MazeTables, pac: &Pac, seen: Option<Pac>) -> f64 {
        match seen {
            None => f64::from(!self.sight.contains(pac.cell)),
            Some(seen) => {
                let misses = tables.distance(seen.cell, pac.cell)
                    + usize::from(seen.cooldown != pac.cooldown);
                (0..misses.min(20)).fold(1.0, |fit, _| fit * NEAR_MISS)
            }
        }
    }

    /// Favours the particles that, with what the other enemies may have eaten, add up to the change
    /// of score.
    pub fn weigh_by_score(&self, tracks: &mut [Track], unexplained: f64) {
        let eaten_by_each: Vec<[f64; 3]> = tracks.iter().map(mean_eaten).collect();
        for (index, track) in tracks.iter_mut().enumerate() {
            let others = eaten_by_each[..index].iter().chain(&eaten_by_each[index + 1..]);
            let by_others = total_eaten(others);
            // If this enemy ate 0, 1 or 2, the chance that the others ate the rest.
            let fits = [0, 1, 2].map(|own| {
                let rest = self.eaten.checked_sub(own);
                rest.and_then(|rest| by_others.get(rest).copied()).unwrap_or(0.0)
            });
            let floor = unexplained * fits.iter().sum::<f64>() + 1e-9;
            track.weigh(|particle| {
                let joint = particle.eaten.iter().zip(fits).map(|(chance, fit)| chance * fit);
                floor + joint.sum::<f64>()
            });
        }
    }

    /// Favours the particles that explain a missing pellet, the more so the less any other enemy
    /// does.
    pub fn weigh_missing(&self, tracks: &mut [Track]) {
        for &(cell, explained) in &self.missing {
            let passed = |track: &Track| track.chance(|particle| particle.trail.contains(cell));
            let mut chances: Vec<f64> = tracks.iter().map(passed).collect();
            // One enemy at a time, so that a second does not explain the same corridor again.
            for (index, track) in tracks.iter_mut().enumerate() {
                if std::mem::take(&mut chances[index]) > 0.0 {
                    let spared: f64 = chances.iter().map(|chance| 1.0 - chance).product();
                    let otherwise = 1.0 - spared * (1.0 - explained);
                    track.weigh(
                        |particle| if particle.trail.contains(cell) { 1.0 } else { otherwise },
                    );
                    chances[index] = passed(track);
                }
            }
        }
    }
}

/// The chance that the enemy of `track` ate 0, 1 and 2 pellets on the last turn.
fn mean_eaten(track: &Track) -> [f64; 3] {
    [0, 1, 2].map(|count| {
        track.particles.iter().map(|particle| particle.weight * particle.eaten[count]).sum()
    })
}

/// The chance of each total of the pellets that several enemies ate independently.
fn total_eaten<'a>(eaten_by_each: impl Iterator<Item = &'a [f64; 3]>) -> [f64; 2 * MAX_PACS + 1] {
    let nothing = std::array::from_fn(|total| f64::from(total == 0));
    eaten_by_each.fold(nothing, |joint, eaten| {
        std::array::from_fn(|total| {
            (0..=total.min(2)).map(|size| eaten[size] * joint[total - size]).sum()
        })
    })
}
