//! The stand-off that follows when a pac is blocked by an enemy, which must be of its own type.
//!
//! Whoever switches first loses, because the other answers. So the pac keeps its ability, steps up
//! to the enemy, and answers its switch. If the enemy is just as patient, the pac leaves.

use crate::bot::belief::blocks::{Duel, Phase};
use crate::bot::belief::memory::Memory;
use crate::game::cell::Cell;
use crate::game::pac::{Pac, PacType};

/// What the duel rule tells a pac to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DuelMove {
    StepUp,
    /// The enemy is on the contested cell, and would switch and kill a pac that walked in.
    Wait,
    /// The enemy has switched, or is assumed to have.
    Answer(PacType),
}

impl Duel {
    /// The cell that the pac must keep off this turn.
    pub fn keep_off(&self) -> Option<Cell> {
        matches!(self.phase, Phase::Leaving { turns_left: 1.. }).then_some(self.contested)
    }

    /// What `pac` does about this duel, if anything.
    pub fn next_move(&self, memory: &Memory, pac: &Pac) -> Option<DuelMove> {
        let distance = |enemy: &Pac| memory.tables.distance(self.contested, enemy.cell);
        let rival =
            memory.enemies_in_sight().filter(|enemy| distance(enemy) <= 1).min_by_key(distance);
        let answer =
            if pac.ability_ready() { pac.kind.counter().and_then(PacType::counter) } else { None };
        match (self.phase, rival) {
            (Phase::Leaving { .. }, _) => None,
            (_, Some(rival)) if rival.kind.beats(pac.kind) => answer.map(DuelMove::Answer),
            (_, Some(rival)) if rival.kind != pac.kind => None,
            (Phase::Advanced, None) => answer.map(DuelMove::Answer),
            // The answer would lose to a rival that is plainly still of our own type.
            (Phase::Advanced, Some(_)) => None,
            (_, Some(rival)) if rival.cell == self.contested && rival.ability_ready() => {
                Some(DuelMove::Wait)
            }
            (Phase::Facing { .. }, _) => Some(DuelMove::StepUp),
        }
    }
}
