//! The stand-off that follows when a pac is blocked by an enemy, which must be of its own type.
//!
//! Whoever switches first loses, because the other answers. So the pac keeps its ability, steps up to the
//! enemy, and answers its switch. If the enemy is just as patient, the pac leaves.

use super::memory::{Duel, Memory, Phase};
use super::params::Params;
use crate::game::cell::Cell;
use crate::game::command::{Command, Orders};
use crate::game::maze::Maze;
use crate::game::pac::{Pac, PacType, PerPac};
use crate::game::path::Stride;

/// What the duel rule tells a pac to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DuelMove {
    StepUp,
    /// The enemy is on the contested cell, and would switch and kill a pac that walked in.
    Wait,
    /// The enemy has switched, or is assumed to have.
    Answer(PacType),
}

/// A move of ours that failed, and not because of a team-mate.
#[derive(Clone, Copy, Debug)]
pub struct Block {
    pub pac: Pac,
    pub at: Cell,
}

/// The blocks of a turn that took the team from `before` to `after`.
pub fn blocks(maze: &Maze, before: &[Pac], after: &[Pac], sent: &Orders) -> Vec<Block> {
    let strides: Vec<Stride> = before.iter().map(|pac| Stride::of(maze, pac, sent[pac.id])).collect();
    let block = |(old, stride): (&Pac, &Stride)| {
        let pac = *after.iter().find(|pac| pac.id == old.id)?;
        let at = stride.next_after(old.cell, pac.cell)?;
        let mut mates = before.iter().zip(&strides).filter(|(mate, _)| mate.id != pac.id);
        let mate_explains = mates.any(|(mate, stride)| mate.cell == at || stride.cells().contains(&at));
        (!mate_explains).then_some(Block { pac, at })
    };
    before.iter().zip(&strides).filter_map(block).collect()
}

/// Each pac's duel after a turn with these `blocks`.
pub fn follow_duels(
    memory: &Memory,
    blocks: &[Block],
    sent: &Orders,
    params: &Params,
) -> PerPac<Option<Duel>> {
    let mut duels = PerPac::default();
    for pac in memory.pacs.iter().filter(|_| params.duel) {
        let blocked_at = blocks.iter().find(|block| block.pac.id == pac.id).map(|block| block.at);
        duels[pac.id] = next_duel(memory, pac, sent[pac.id], blocked_at, params);
    }
    duels
}

fn next_duel(
    memory: &Memory,
    pac: &Pac,
    sent: Command,
    blocked_at: Option<Cell>,
    params: &Params,
) -> Option<Duel> {
    let face = |contested, blocked_turns| {
        let phase = if blocked_turns < params.duel_patience {
            Phase::Facing { blocked_turns }
        } else {
            Phase::Leaving { turns_left: params.duel_keep_off }
        };
        Some(Duel { contested, phase })
    };
    let Some(Duel { contested, phase }) = memory.duels[pac.id] else { return face(blocked_at?, 1) };
    let is_occupied = memory.enemies_in_sight().any(|enemy| enemy.cell == contested);
    match (phase, blocked_at) {
        (Phase::Facing { blocked_turns }, Some(cell)) => face(cell, blocked_turns + 1),
        (_, Some(cell)) => face(cell, 1),
        (Phase::Facing { .. }, None) if pac.cell == contested => {
            Some(Duel { contested, phase: Phase::Advanced })
        }
        (Phase::Facing { blocked_turns }, None) if sent == Command::Wait && is_occupied => {
            face(contested, blocked_turns + 1)
        }
        (Phase::Leaving { turns_left }, None) if turns_left > 1 => {
            Some(Duel { contested, phase: Phase::Leaving { turns_left: turns_left - 1 } })
        }
        _ => None,
    }
}

impl Duel {
    /// The cell that the pac must keep off this turn.
    pub fn keep_off(&self) -> Option<Cell> {
        matches!(self.phase, Phase::Leaving { turns_left: 1.. }).then_some(self.contested)
    }

    /// What `pac` does about this duel, if anything.
    pub fn next_move(&self, memory: &Memory, pac: &Pac) -> Option<DuelMove> {
        let distance = |enemy: &Pac| memory.atlas.distance(self.contested, enemy.cell);
        let rival = memory.enemies_in_sight().filter(|enemy| distance(enemy) <= 1).min_by_key(distance);
        let answer = pac.kind.counter().and_then(PacType::counter).filter(|_| pac.ability_ready());
        match (self.phase, rival) {
            (Phase::Leaving { .. }, _) => None,
            (_, Some(rival)) if rival.kind.beats(pac.kind) => answer.map(DuelMove::Answer),
            (_, Some(rival)) if rival.kind != pac.kind => None,
            (Phase::Advanced, None) => answer.map(DuelMove::Answer),
            // The answer would lose to a rival that is plainly still of our own type.
            (Phase::Advanced, Some(_)) => None,
            (_, Some(rival)) if rival.cell == self.contested && rival.ability_ready() => Some(DuelMove::Wait),
            (Phase::Facing { .. }, _) => Some(DuelMove::StepUp),
        }
    }
}
