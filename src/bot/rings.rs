//! How a pac regards each enemy, and the ring of values that this puts around the enemy.

use super::atlas::Atlas;
use super::chase::{certain_kill, Chase, Runner};
use super::memory::{Enemy, Memory};
use super::params::Params;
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
    CertainKill(Chase),
}

/// Every enemy in memory, as `pac` regards it.
pub fn encounters(memory: &Memory, pac: &Pac, params: &Params) -> Vec<Encounter> {
    let stance = |enemy: &Pac| {
        if pac.kind.beats(enemy.kind) {
            certain_kill(&memory.atlas, Runner::now(pac), enemy, params)
                .map_or(Stance::Prey, Stance::CertainKill)
        } else if enemy.kind.beats(pac.kind) {
            Stance::Predator
        } else {
            Stance::Equal
        }
    };
    memory.enemies.iter().map(|&enemy| Encounter { enemy, stance: stance(&enemy.pac) }).collect()
}

impl Encounter {
    /// The values that this enemy adds to the map of `pac`.
    pub fn ring(&self, atlas: &Atlas, pac: &Pac, params: &Params) -> Vec<(Cell, f64)> {
        let values = match self.stance {
            Stance::Predator => [params.predator_0, params.predator_1, params.predator_2, params.predator_3],
            Stance::Equal => [params.equal_0, params.equal_1, params.equal_2, params.equal_3],
            Stance::Prey => [params.prey_0, params.prey_1, params.prey_2, params.prey_3],
            Stance::CertainKill(_) => [params.kill_0, params.kill_1, params.kill_2, params.kill_3],
        };
        let strength = if self.enemy.is_ghost() { params.ghost_strength } else { 1.0 };
        let spreads =
            |cell, distance| distance + 1 < values.len() && !(params.ring_stops_at_pac && cell == pac.cell);
        let cells = atlas.flood(self.enemy.pac.cell, spreads);
        cells.into_iter().map(|(cell, distance)| (cell, values[distance] * strength)).collect()
    }
}
