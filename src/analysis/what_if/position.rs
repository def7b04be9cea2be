//! Edits to the position of one turn. For the linked engine they change a copy of the memory,
//! between observing and planning. For a program they change that turn's input.

use std::sync::Arc;

use anyhow::{Context, Result};

use crate::analysis::study::{Rerun, Study};
use crate::bot::belief::memory::{Enemy, Memory};
use crate::bot::weights::Weights;
use crate::game::cell::Cell;
use crate::game::observation::{Observation, Sighting};
use crate::game::pac::{Pac, PacId, PacType};
use crate::game::turn::Turn;
pub use crate::replay::position_edit::{Contents, PositionEdit};

/// One turn of one side, with any edits to its position.
#[derive(Clone, Copy)]
pub struct EditedTurn<'a> {
    pub study: &'a Study,
    pub turn: Turn,
    pub edits: &'a [PositionEdit],
}

/// The memory on `turn` under `weights`, with `edits` made to it. `None` if the turn's input is
/// missing.
pub fn edited_memory(
    study: &Study,
    turn: Turn,
    weights: &Weights,
    edits: &[PositionEdit],
) -> Option<Memory> {
    study.rerun(turn)?;
    let mut memory = study.memory_on(turn, weights);
    for edit in edits {
        edit.apply(&mut memory);
    }
    Some(memory)
}

/// Searches one turn again.
pub fn rerun_turn(
    study: &Study,
    turn: Turn,
    weights: &Weights,
    edits: &[PositionEdit],
) -> Option<Rerun> {
    Some(Rerun::new(edited_memory(study, turn, weights, edits)?, Arc::new(weights.clone())))
}

impl EditedTurn<'_> {
    /// This turn's input, as edited.
    pub fn input(&self) -> Result<Observation> {
        let recorded = self.study.replay.observation(self.study.side, self.turn);
        let mut input = recorded.with_context(|| self.missing())?.clone();
        for edit in self.edits {
            edit.apply_to_input(&mut input);
        }
        Ok(input)
    }

    pub(super) fn missing(&self) -> String {
        let turns = self.study.view_turns().len();
        format!(
            "the match does not have the input of turn {}; its turns run from 1 to {turns}",
            self.turn
        )
    }
}

impl PositionEdit {
    /// One more enemy on `cell`, with an id that no living enemy has, seen or not. `None` if all
    /// five live.
    pub fn new_enemy(study: &Study, memory: &Memory, cell: Cell, kind: PacType) -> Option<Self> {
        let hidden = hidden_enemies(study, memory);
        let known = memory.enemies.iter().map(|enemy| &enemy.pac);
        let taken: Vec<PacId> = known.chain(&hidden).map(|pac| pac.id).collect();
        let id = PacId::ALL.into_iter().find(|id| !taken.contains(id))?;
        Some(Self::Enemy(Pac { id, cell, kind, boost: 0, cooldown: 0 }))
    }

    /// For each enemy that is out of sight, the edit that shows it on `cell`.
    pub fn reveals(study: &Study, memory: &Memory, cell: Cell) -> Vec<(PacId, Self)> {
        let reveal = |pac: Pac| (pac.id, Self::Enemy(Pac { cell, boost: 0, cooldown: 0, ..pac }));
        hidden_enemies(study, memory).into_iter().map(reveal).collect()
    }

    /// Makes the edit, unless it would put two pacs on one cell.
    pub fn apply(&self, memory: &mut Memory) {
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
                if contents == Contents::SuperPellet {
                    memory.supers.push(cell);
                }
                memory.supers.sort();
            }
        }
    }

    fn apply_to_input(&self, input: &mut Observation) {
        match *self {
            Self::Mine(pac) | Self::Enemy(pac) => {
                let new = Sighting { mine: matches!(self, Self::Mine(_)), pac };
                let is_same = |seen: &Sighting| (seen.mine, seen.pac.id) == (new.mine, pac.id);
                if input
                    .pacs
                    .iter()
                    .any(|seen| seen.pac.is_alive() && seen.pac.cell == pac.cell && !is_same(seen))
                {
                    return;
                }
                match input.pacs.iter().position(is_same) {
                    Some(index) => input.pacs[index] = new,
                    None if new.mine => {}
                    None => input.pacs.push(new),
                }
                Self::Contents(pac.cell, Contents::Nothing).apply_to_input(input);
            }
            Self::RemoveEnemy(id) => input.pacs.retain(|seen| seen.mine || seen.pac.id != id),
            Self::Contents(cell, contents) => {
                for (cells, kind) in [
                    (&mut input.pellets, Contents::Pellet),
                    (&mut input.supers, Contents::SuperPellet),
                ] {
                    cells.retain(|&other| other != cell);
                    if contents == kind {
                        cells.push(cell);
                    }
                }
            }
        }
    }
}

/// Whether another pac stands where `pac` is to go.
fn is_taken(memory: &Memory, is_mine: bool, pac: &Pac) -> bool {
    let ours = memory.pacs.iter().map(|&other| (true, other));
    let theirs = memory.enemies_in_sight().map(|other| (false, other));
    let mut others =
        ours.chain(theirs).filter(|&(mine, other)| (mine, other.id) != (is_mine, pac.id));
    others.any(|(_, other)| other.cell == pac.cell)
}

/// The enemies that are out of sight on the turn of `memory` and not known to be dead, as last
/// known.
fn hidden_enemies(study: &Study, memory: &Memory) -> Vec<Pac> {
    let turns = Turn::FIRST.through(memory.turn.unwrap_or_default());
    let inputs: Vec<_> =
        turns.filter_map(|turn| study.replay.observation(study.side, turn)).collect();
    let (Some(first), Some(now)) = (inputs.first(), inputs.last()) else { return Vec::new() };
    let in_sight: Vec<Pac> = now.enemies().chain(memory.enemies_in_sight()).collect();
    let mut hidden = Vec::new();
    // Each of our pacs starts with a twin of the same id and type.
    for twin in first.my_pacs() {
        let mut sightings = inputs.iter().rev().flat_map(|input| &input.pacs);
        let last_seen = sightings.find(|seen| !seen.mine && seen.pac.id == twin.id);
        let enemy = last_seen.map_or(twin, |seen| seen.pac);
        if enemy.is_alive() && in_sight.iter().all(|seen| seen.id != enemy.id) {
            hidden.push(enemy);
        }
    }
    hidden
}
