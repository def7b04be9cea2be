//! A particle filter that follows the enemies through the fog, and so estimates which pellets are
//! left.
//!
//! Each enemy has a [`Track`] that starts on the mirror cell of our pac with the same id. Every
//! turn its particles branch by the enemy model and are reweighed by the [`Clues`] in the input.

mod advance;
mod attraction;
mod clues;

use super::blocks::Block;
use super::memory::Memory;
use super::track::{Track, Tracker};
use crate::bot::geometry::maze_tables::MazeTables;
use crate::bot::weights::Weights;
use crate::game::cell::{Cell, CellMap, CellSet};
use crate::game::observation::{Observation, SUPER_POINTS};
use crate::game::pac::Pac;
use crate::game::turn::Turn;
use clues::{Before, Clues};

/// No hidden pellet is taken to be surer than this.
const MOST_CHANCE: f64 = 1.0 - 0.002;

impl Tracker {
    /// The tracker after a turn with these `blocks`. Of `memory`, only the turn number is new yet.
    pub fn next(
        &self,
        memory: &Memory,
        observation: &Observation,
        blocks: &[Block],
        weights: &Weights,
    ) -> Self {
        let tables = &*memory.tables;
        let before = Before {
            pellets: &memory.pellets,
            supers: &memory.supers,
            enemy_score: self.enemy_score,
            untouched: &self.untouched,
            walked: walked(memory, observation),
        };
        let clues = Clues::read(tables, observation, &before);
        let mut untouched: CellMap<f64> =
            self.untouched.iter().map(|chance| chance * (1.0 - memory.assumptions.leak)).collect();
        let mut tracks = Vec::with_capacity(self.tracks.len());
        for track in &self.tracks {
            if observation.dead_enemies().any(|dead| dead.id == track.last_seen.id) {
                record_passes(&mut untouched, track);
            } else {
                tracks.push(self.advance(memory, track, &clues, blocks));
            }
        }
        clues.weigh_by_score(&mut tracks, memory.assumptions.unexplained_score);
        clues.weigh_missing(&mut tracks);
        for track in &mut tracks {
            track.resample(weights.guesses);
        }
        if memory.turn == Some(Turn::FIRST) {
            tracks = mirrored(tables, observation, &clues.sight);
            for track in &tracks {
                untouched[track.last_seen.cell] = 0.0;
            }
        }
        for enemy in observation.enemies() {
            let mut from = enemy.cell;
            if let Some(index) = tracks.iter().position(|track| track.last_seen.id == enemy.id) {
                let ended = tracks.remove(index);
                record_passes(&mut untouched, &ended);
                from = ended.likeliest().from;
            }
            tracks.push(Track::starting(tables, enemy, from));
        }
        tracks.sort_by_key(|track| track.last_seen.id);
        for cell in clues.intact.iter() {
            untouched[cell] = 1.0;
        }
        Self {
            tracks,
            chance: self.chance.clone(),
            untouched,
            false_hopes: self.next_false_hopes(memory, observation, &before.walked),
            enemy_score: observation.enemy_score,
            reaction_turns: weights.reaction_turns,
        }
    }

    /// Works out each pellet's chance, once `memory` has taken in `observation`.
    ///
    /// The scores give the exact number of pellets left, so all odds are scaled to add up to that.
    pub fn count_pellets(&mut self, memory: &Memory, observation: &Observation) {
        let listed: CellSet = observation.pellets.iter().copied().collect();
        let is_hidden = |&cell: &Cell| memory.pellets[cell] > 0.0 && !listed.contains(cell);
        let hidden: Vec<Cell> = memory.tables.maze.cells().filter(is_hidden).collect();
        let in_sight = listed.iter().count() + memory.supers.len() * usize::from(SUPER_POINTS);
        let left = memory.points_left().saturating_sub(in_sight) as f64;
        let odds: Vec<f64> = hidden.iter().map(|&cell| self.odds_on_pellet(memory, cell)).collect();
        let chances = |scale: f64| odds.iter().map(move |odds| odds * scale / (1.0 + odds * scale));
        // The sum rises with the scale, so bisection finds it.
        let mut low = 1e-4_f64;
        let mut high = 1e4;
        for _ in 0..14 {
            let middle = (low * high).sqrt();
            if chances(middle).sum::<f64>() < left {
                low = middle;
            } else {
                high = middle;
            }
        }
        self.chance.fill(1.0);
        for (&cell, chance) in hidden.iter().zip(chances(high)) {
            self.chance[cell] = chance;
        }
    }

    /// The odds that a hidden pellet is still there, by the tracks alone.
    fn odds_on_pellet(&self, memory: &Memory, cell: Cell) -> f64 {
        let spared: f64 = self.tracks.iter().map(|track| 1.0 - track.passed[cell]).product();
        let chance =
            (self.untouched[cell] * spared).clamp(memory.assumptions.least_chance, MOST_CHANCE);
        chance / (1.0 - chance)
    }

    /// The super pellets that the enemy of `track` may be fetching: no other enemy is nearer to
    /// them.
    pub fn goals(&self, memory: &Memory, track: &Track) -> Vec<Cell> {
        let distance =
            |track: &Track, cell| memory.tables.distance(cell, track.likeliest().pac.cell);
        let mut goals = memory.supers.clone();
        goals.retain(|&cell| {
            self.tracks.iter().all(|other| distance(track, cell) <= distance(other, cell))
        });
        goals
    }
}

/// Keeps what a track that ends says about the pellets.
fn record_passes(untouched: &mut CellMap<f64>, track: &Track) {
    for (cell, passed) in track.passed.entries() {
        untouched[cell] *= (1.0 - passed).max(0.0);
    }
}

/// The cells that our pacs have entered since the turn of `memory`.
fn walked(memory: &Memory, observation: &Observation) -> CellSet {
    let paths = observation.my_pacs().flat_map(|pac| {
        let old = memory.pac(pac.id).unwrap_or(pac);
        memory.tables.path(old.cell, pac.cell)
    });
    paths.collect()
}

/// The tracks of the enemies that start out of sight, each opposite its twin in our team.
fn mirrored(tables: &MazeTables, observation: &Observation, sight: &CellSet) -> Vec<Track> {
    let mut tracks = Vec::new();
    for pac in observation.my_pacs() {
        let Some(cell) = tables.maze.mirror(pac.cell) else { continue };
        if !sight.contains(cell) {
            let twin = Pac { cell, ..pac };
            tracks.push(Track { turns_unseen: 1, ..Track::starting(tables, twin, cell) });
        }
    }
    tracks
}
