//! Edits to the position of one turn. They change a copy of the memory, between observing and planning.

use std::sync::Arc;

use crate::bot::belief::memory::{Enemy, Memory};
use crate::game::cell::Cell;
use crate::game::pac::{Pac, PacId, PacType};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PositionEdit {
    /// Replaces our pac of that id.
    Mine(Pac),
    /// Replaces or adds an enemy, in plain sight.
    Enemy(Pac),
    RemoveEnemy(PacId),
    Contents(Cell, Contents),
}

/// What lies on a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Contents {
    Nothing,
    Pellet,
    SuperPellet,
}

impl PositionEdit {
    /// A new enemy on `cell` with the lowest free id, if the enemy's team is not full.
    pub fn new_enemy(memory: &Memory, cell: Cell, kind: PacType) -> Option<Self> {
        let id = PacId::ALL.into_iter().find(|&id| memory.enemies.iter().all(|enemy| enemy.pac.id != id))?;
        Some(Self::Enemy(Pac { id, cell, kind, boost: 0, cooldown: 0 }))
    }

    /// Makes the edit, unless it would put two pacs on one cell.
    pub fn apply(&self, memory: &mut Memory) {
        let is_taken = |memory: &Memory, mine: bool, pac: &Pac| {
            let ours = memory.pacs.iter().map(|&other| (true, other));
            let mut all = ours.chain(memory.enemies_in_sight().map(|other| (false, other)));
            all.any(|(is_mine, other)| other.cell == pac.cell && (is_mine, other.id) != (mine, pac.id))
        };
        match *self {
            Self::Mine(pac) if is_taken(memory, true, &pac) => {}
            Self::Enemy(pac) if is_taken(memory, false, &pac) => {}
            Self::Mine(pac) => {
                for old in memory.pacs.iter_mut().filter(|old| old.id == pac.id) {
                    // A duel is about the cell where it was fought.
                    memory.duels[pac.id].take_if(|_| old.cell != pac.cell);
                    *old = pac;
                }
                Self::Contents(pac.cell, Contents::Nothing).apply(memory);
            }
            Self::Enemy(pac) => {
                Self::RemoveEnemy(pac.id).apply(memory);
                memory.enemies.push(Enemy { pac, turns_unseen: 0 });
                memory.enemies.sort_by_key(|enemy| enemy.pac.id);
                Self::Contents(pac.cell, Contents::Nothing).apply(memory);
            }
            Self::RemoveEnemy(id) => memory.enemies.retain(|enemy| enemy.pac.id != id),
            Self::Contents(cell, contents) => {
                memory.pellets[cell] = f64::from(contents == Contents::Pellet);
                if let Some(tracker) = &mut memory.tracker {
                    Arc::make_mut(tracker).chance[cell] = 1.0;
                }
                memory.supers.retain(|&other| other != cell);
                memory.supers.extend((contents == Contents::SuperPellet).then_some(cell));
                memory.supers.sort();
            }
        }
    }
}
