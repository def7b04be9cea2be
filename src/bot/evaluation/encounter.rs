//! How a pac regards each enemy, and the ring of values that this puts around the enemy.

use crate::bot::belief::memory::{Enemy, Memory};
use crate::bot::combat::chase::{likely_kill, Chase, Runner};
use crate::bot::geometry::maze_tables::MazeTables;
use crate::bot::weights::Weights;
use crate::game::cell::Cell;
use crate::game::pac::Pac;

/// One enemy from one pac's point of view.
#[derive(Clone, Debug, PartialEq)]
pub struct Encounter {
    pub enemy: Enemy,
    pub stance: Stance,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Stance {
    /// It beats this pac.
    Predator,
    Equal,
    /// This pac beats it, but it can get away or switch.
    Prey,
    LikelyKill(Chase),
}

/// Every enemy in memory, as `pac` regards it.
pub fn encounters(memory: &Memory, pac: &Pac, weights: &Weights) -> Vec<Encounter> {
    let enemies = memory.enemies.iter();
    enemies
        .map(|&enemy| Encounter { enemy, stance: stance(&memory.tables, pac, &enemy.pac, weights) })
        .collect()
}

fn stance(tables: &MazeTables, pac: &Pac, enemy: &Pac, weights: &Weights) -> Stance {
    if pac.kind.beats(enemy.kind) {
        likely_kill(tables, Runner::now(pac), enemy, weights)
            .map_or(Stance::Prey, Stance::LikelyKill)
    } else if enemy.kind.beats(pac.kind) {
        Stance::Predator
    } else {
        Stance::Equal
    }
}

impl Encounter {
    /// The values that this enemy adds to the map of `pac`.
    pub fn ring(&self, tables: &MazeTables, pac: &Pac, weights: &Weights) -> Vec<(Cell, f64)> {
        let values = match self.stance {
            Stance::Predator => {
                [weights.predator_0, weights.predator_1, weights.predator_2, weights.predator_3]
            }
            Stance::Equal => [weights.equal_0, weights.equal_1, weights.equal_2, weights.equal_3],
            Stance::Prey => [weights.prey_0, weights.prey_1, weights.prey_2, weights.prey_3],
            Stance::LikelyKill(_) => {
                [weights.kill_0, weights.kill_1, weights.kill_2, weights.kill_3]
            }
        };
        let strength = if self.enemy.is_ghost() { weights.ghost_strength } else { 1.0 };
        let cells = tables.flood(self.enemy.pac.cell, |cell, distance| {
            let is_stopped = weights.ring_stops_at_pac && cell == pac.cell;
            distance + 1 < values.len() && !is_stopped
        });
        cells.into_iter().map(|(cell, distance)| (cell, values[distance] * strength)).collect()
    }
}
