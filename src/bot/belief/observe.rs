//! How each turn's input changes the memory.

use std::sync::Arc;

use super::assumptions::Assumptions;
use super::blocks::find_blocks;
use super::duels::follow_duels;
use super::memory::{Enemy, Memory};
use super::track::Tracker;
use crate::bot::weights::Weights;
use crate::game::cell::CellSet;
use crate::game::command::Orders;
use crate::game::observation::{Observation, SUPER_POINTS};
use crate::game::pac::{Pac, PerPac};
use crate::game::turn::Turn;

/// Pellet values saturate here, so that no sum of them is infinite.
const MAX_PELLET_VALUE: f64 = 1e90;
/// Every generated maze starts with this many super pellets.
const SUPERS_AT_START: usize = 4;

impl Memory {
    /// Takes in the input of `turn`, given the commands that were `sent` on the turn before.
    ///
    /// A damaged log may lack turns. Nothing is then inferred from what was last seen.
    pub fn observe(
        &mut self,
        turn: Turn,
        observation: &Observation,
        sent: &Orders,
        weights: &Weights,
    ) {
        if self.turn.is_none() {
            self.total_points = total_points(turn, observation, self.tables.maze.cell_count());
        }
        if turn != self.next_turn() {
            self.pacs.clear();
            self.enemies.clear();
            self.duels = PerPac::default();
            self.tracker = None;
        }
        self.turn = Some(turn);
        self.assumptions = Assumptions::of(weights);
        let mut pacs: Vec<Pac> = observation.my_pacs().collect();
        pacs.sort_by_key(|pac| pac.id);
        let blocks = find_blocks(&self.tables.maze, &self.pacs, &pacs, sent);
        let mut tracker: Option<Tracker> = None;
        if weights.guesses > 0 {
            let old = self.tracker.clone().unwrap_or_else(|| Arc::new(Tracker::new(&self.tables)));
            tracker = Some(old.next(self, observation, &blocks, weights));
        }
        self.pacs = pacs;
        self.update_counts(observation);

        if weights.clear_enemy_path {
            self.clear_enemy_paths(observation);
        }
        self.look_at_pellets(observation, weights);
        self.remember_enemies(observation, weights);
        self.duels = follow_duels(self, &blocks, sent, weights);
        if let Some(tracker) = &mut tracker {
            tracker.count_pellets(self, observation);
            if weights.enemy_foresight > 0 {
                tracker.find_attractions(self, weights);
            }
        }
        self.tracker = tracker.map(Arc::new);
    }

    fn update_counts(&mut self, observation: &Observation) {
        self.scored = usize::from(observation.my_score) + usize::from(observation.enemy_score);
        self.enemies_left =
            team_size(observation).saturating_sub(observation.dead_enemies().count());
    }

    /// Our own paths need no such care: the middle cell of a fast move is beside the pac, and so in
    /// sight.
    fn clear_enemy_paths(&mut self, observation: &Observation) {
        for new in observation.enemies() {
            let Some(old) = self.enemies_in_sight().find(|old| old.id == new.id) else { continue };
            for cell in self.tables.path(old.cell, new.cell) {
                self.pellets[cell] = 0.0;
            }
        }
    }

    fn look_at_pellets(&mut self, observation: &Observation, weights: &Weights) {
        let is_late = self.is_late(weights);
        if is_late && weights.late_retention < 1.0 {
            for value in self.pellets.iter_mut().filter(|value| **value > 1.0) {
                *value = 1.0 + (*value - 1.0) * weights.late_retention;
            }
        }
        let factor = if is_late { weights.late_factor } else { 1.0 };
        let listed: CellSet = observation.pellets.iter().copied().collect();
        for cell in observation.sight(&self.tables.maze) {
            let value = &mut self.pellets[cell];
            *value = if listed.contains(cell) {
                (value.max(1.0) * factor).min(MAX_PELLET_VALUE)
            } else {
                0.0
            };
        }
        // No ordinary pellet lies under a super pellet, so the cell is empty once that is gone.
        self.supers.clone_from(&observation.supers);
        for &cell in &self.supers {
            self.pellets[cell] = 0.0;
        }
    }

    fn remember_enemies(&mut self, observation: &Observation, weights: &Weights) {
        self.enemies.retain_mut(|enemy| {
            enemy.turns_unseen += 1;
            enemy.pac.tick();
            let is_listed =
                observation.pacs.iter().any(|seen| !seen.mine && seen.pac.id == enemy.pac.id);
            !is_listed && enemy.turns_unseen <= weights.ghost_turns
        });
        self.enemies.extend(observation.enemies().map(|pac| Enemy { pac, turns_unseen: 0 }));
        self.enemies.sort_by_key(|enemy| enemy.pac.id);
    }
}

/// Every floor cell starts with a pellet, except those under the pacs of either team.
fn total_points(turn: Turn, observation: &Observation, cell_count: usize) -> usize {
    let supers = if turn == Turn::FIRST { observation.supers.len() } else { SUPERS_AT_START };
    (cell_count + supers * usize::from(SUPER_POINTS - 1)).saturating_sub(2 * team_size(observation))
}

fn team_size(observation: &Observation) -> usize {
    observation.pacs.iter().map(|seen| seen.pac.id.index() + 1).max().unwrap_or(0)
}
