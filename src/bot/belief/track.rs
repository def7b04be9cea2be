//! Each enemy's track: weighted particles, each a guess at what it has done since it was last seen.

use super::enemy_model::EnemyModel;
use crate::bot::branchless::smaller;
use crate::bot::geometry::maze_tables::MazeTables;
use crate::game::cell::{Cell, CellMap, CellSet};
use crate::game::pac::Pac;

/// One possible history.
#[derive(Clone, Copy, Debug)]
pub struct Particle {
    pub pac: Pac,
    /// The cell that it last left.
    pub from: Cell,
    /// The cells that it has entered since it was last seen.
    pub trail: CellSet,
    /// The chance that it ate 0, 1 and 2 ordinary pellets on the last turn.
    pub eaten: [f64; 3],
    pub weight: f64,
}

#[derive(Clone, Debug)]
pub struct Track {
    /// The enemy as it was last seen, or as it started.
    pub last_seen: Pac,
    pub turns_unseen: usize,
    /// Never empty. Between turns, the weights add up to 1.
    pub particles: Vec<Particle>,
    /// The chance that it has entered each cell since it was last seen.
    pub passed: CellMap<f64>,
    /// How much distant food draws it to each cell. `None` without foresight.
    pub attraction: Option<CellMap<f64>>,
}

/// The tracks of all the enemies, and what they mean for the pellets.
#[derive(Clone, Debug)]
pub struct Tracker {
    /// One for each living enemy whose start or a sighting is known.
    pub tracks: Vec<Track>,
    /// The chance that a pellet believed in is still there; 1 on every other cell.
    pub chance: CellMap<f64>,
    /// The chance that each pellet survived all that happened before the present tracks began.
    pub(super) untouched: CellMap<f64>,
    /// How far the enemy may still count on each pellet that we have eaten.
    pub(super) false_hopes: CellMap<f64>,
    pub(super) enemy_score: u16,
    pub(super) reaction_turns: usize,
}

impl Tracker {
    /// A tracker that knows nothing.
    pub fn new(tables: &MazeTables) -> Self {
        let certain = tables.maze.filled(1.0);
        Self {
            tracks: Vec::new(),
            chance: certain.clone(),
            untouched: certain,
            false_hopes: tables.maze.filled(0.0),
            enemy_score: 0,
            reaction_turns: 0,
        }
    }

    /// Whether the enemy of `track` was seen so lately that it reacts to a pac of ours nearby.
    pub fn reacts(&self, track: &Track) -> bool {
        track.turns_unseen <= self.reaction_turns
    }
}

impl Particle {
    pub fn at(pac: Pac) -> Self {
        Self { pac, from: pac.cell, trail: CellSet::default(), eaten: [1.0, 0.0, 0.0], weight: 1.0 }
    }

    /// Lets the pac take the `cells` of one turn's walk, with the food that it may find there.
    pub fn walk(&mut self, cells: &[Cell], enemy_model: &EnemyModel<'_>) {
        self.eaten = [1.0, 0.0, 0.0];
        for &cell in cells {
            let food = enemy_model.food_on(cell);
            let [none, one, _] = self.eaten;
            self.eaten = [none * (1.0 - food), none * food + one * (1.0 - food), one * food];
            self.enter(cell);
        }
    }

    pub fn enter(&mut self, cell: Cell) {
        self.from = self.pac.cell;
        self.pac.cell = cell;
        self.trail.insert(cell);
    }
}

impl Track {
    /// The track of an enemy that is known to be `pac`.
    pub fn starting(tables: &MazeTables, pac: Pac, from: Cell) -> Self {
        let particles = vec![Particle { from, ..Particle::at(pac) }];
        Self {
            last_seen: pac,
            turns_unseen: 0,
            particles,
            passed: tables.maze.filled(0.0),
            attraction: None,
        }
    }

    pub fn likeliest(&self) -> &Particle {
        let mut best = &self.particles[0];
        for particle in &self.particles {
            if particle.weight > best.weight {
                best = particle;
            }
        }
        best
    }

    /// The joint weight of the particles for which `holds`.
    pub fn chance(&self, holds: impl Fn(&Particle) -> bool) -> f64 {
        self.particles
            .iter()
            .filter(|particle| holds(particle))
            .map(|particle| particle.weight)
            .sum()
    }

    /// Multiplies each weight by a `likelihood` above 0, and scales them to add up to 1 again.
    pub fn weigh(&mut self, likelihood: impl Fn(&Particle) -> f64) {
        let mut total = 0.0;
        for particle in &mut self.particles {
            particle.weight = (particle.weight * likelihood(particle)).max(f64::MIN_POSITIVE);
            total += particle.weight;
        }
        for particle in &mut self.particles {
            particle.weight /= total;
        }
    }

    /// Resamples down to about `width` particles, and sums up where they have been.
    ///
    /// Keeping only the heaviest would lose whole regions. So heavy particles stay as they are, and
    /// light ones are resampled systematically: one is kept each time that their running weight
    /// passes the threshold.
    pub fn resample(&mut self, width: usize) {
        if self.particles.len() > width {
            let least = self.resampling_threshold(width);
            let mut pool = least / 2.0;
            let mut kept = Vec::with_capacity(width + width / 4);
            for particle in &mut self.particles {
                if particle.weight < least {
                    pool += particle.weight;
                    particle.weight = least;
                    if pool < least {
                        continue;
                    }
                    pool -= least;
                }
                kept.push(*particle);
            }
            self.particles = kept;
            self.weigh(|_| 1.0);
        }
        self.passed.fill(0.0);
        for particle in &self.particles {
            for cell in particle.trail.iter() {
                self.passed[cell] += particle.weight;
            }
        }
    }

    /// The threshold weight that leaves about `width` particles, and at least one.
    fn resampling_threshold(&self, width: usize) -> f64 {
        let weights: Vec<f64> = self.particles.iter().map(|particle| particle.weight).collect();
        let mut least = 1.0 / width as f64;
        for _ in 0..4 {
            let survivors: f64 = weights.iter().map(|&weight| smaller(weight / least, 1.0)).sum();
            least = least * survivors / width as f64;
        }
        least
    }
}
