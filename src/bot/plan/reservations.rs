//! The cells that a pac's route must keep off: those reserved by team-mates, and that of a duel it
//! gave up.

use super::decision::Decision;
use crate::bot::evaluation::situation::Situation;
use crate::bot::geometry::maze_tables::MAX_DEPTH;
use crate::bot::search::barrier::{Barrier, Reason};

/// The barriers that a pac faces, given what its `mates` have decided this turn.
pub fn barriers(situation: &Situation<'_>, mates: &[Decision]) -> Vec<Barrier> {
    let last_step = situation.weights.reserve_steps;
    let mut barriers = Vec::with_capacity(mates.len() * (last_step + 1));
    for mate in mates {
        let reason = Reason::ReservedBy(mate.pac.id);
        let walk = std::iter::once(&mate.pac.cell).chain(mate.intended_walk()).take(last_step + 1);
        for (first_step, &cell) in walk.enumerate() {
            barriers.push(Barrier { cell, first_step, last_step, reason });
        }
    }
    if let Some(cell) = situation.memory.duels[situation.pac.id].and_then(|duel| duel.keep_off()) {
        barriers.push(Barrier {
            cell,
            first_step: 1,
            last_step: MAX_DEPTH,
            reason: Reason::LeftDuel,
        });
    }
    barriers
}
