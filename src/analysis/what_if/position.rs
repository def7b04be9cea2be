//! Edits to the position of one turn. For the linked engine they change a copy of the memory,
//! between observing and planning. For a program they change that turn's input.

use std::sync::Arc;

use anyhow::{Context, Result};

use super::engine::Inputs;
use crate::analysis::study::Study;
use crate::bot::belief::memory::{Enemy, Memory};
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

impl EditedTurn<'_> {
    /// This turn's input, as edited.
    pub fn input(&self) -> Result<Observation> {
        let recorded = self.study.replay.observation(self.study.side, self.turn);
        let mut input = recorded.with_context(|| self.missing())?.clone();
        self.edits.iter().for_each(|edit| edit.apply_to_input(&mut input));
        Ok(input)
    }

    /// All input up to and with this turn's.
    pub fn inputs(&self) -> Result<Inputs> {
        let (edited, mut inputs) = (self.input()?, Inputs::through(self.study, self.turn));
        inputs.turns.last_mut().with_context(|| self.missing())?.observation = edited;
        Ok(inputs)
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
        let is_free = |id: &PacId| {
            let mut taken = memory.enemies.iter().map(|enemy| &enemy.pac).chain(&hidden);
            taken.all(|pac| pac.id != *id)
        };
        let id = PacId::ALL.into_iter().find(is_free)?;
        Some(Self::Enemy(Pac { id, cell, kind, boost: 0, cooldown: 0 }))
    }

    /// For each enemy that is out of sight, the edit that shows it on `cell`.
    pub fn reveals(study: &Study, memory: &Memory, cell: Cell) -> Vec<(PacId, Self)> {
        let reveal = |pac: Pac| (pac.id, Self::Enemy(Pac { cell, boost: 0, cooldown: 0, ..pac }));
        hidden_enemies(study, memory).into_iter().map(reveal).collect()
    }

    /// Makes the edit, unless it would put two pacs on one cell.
    pub fn apply(&self, memory: &mut Memory) {
        let is_taken = |memory: &Memory, mine: bool, pac: &Pac| {
            let ours = memory.pacs.iter().map(|&other| (true, other));
            let mut all = ours.chain(memory.enemies_in_sight().map(|other| (false, other)));
            all.any(|(is_mine, other)| {
                other.cell == pac.cell && (is_mine, other.id) != (mine, pac.id)
            })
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
                    None => input.pacs.extend(Some(new).filter(|new| !new.mine)),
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
                    cells.extend((contents == kind).then_some(cell));
                }
            }
        }
    }
}

/// The enemies that are out of sight on the turn of `memory` and not known to be dead, as last
/// known.
fn hidden_enemies(study: &Study, memory: &Memory) -> Vec<Pac> {
    let turns = Turn::FIRST.through(memory.turn.unwrap_or_default());
    let inputs: Vec<_> =
        turns.filter_map(|turn| study.replay.observation(study.side, turn)).collect();
    let (Some(first), Some(now)) = (inputs.first(), inputs.last()) else { return Vec::new() };
    // Each of our pacs starts with a twin of the same id and type.
    let last_known = |twin: Pac| {
        let sightings = inputs.iter().rev().flat_map(|input| &input.pacs);
        sightings
            .filter(|seen| !seen.mine)
            .map(|seen| seen.pac)
            .find(|pac| pac.id == twin.id)
            .unwrap_or(twin)
    };
    let is_hidden = |pac: &Pac| {
        pac.is_alive()
            && now.enemies().chain(memory.enemies_in_sight()).all(|seen| seen.id != pac.id)
    };
    first.my_pacs().map(last_known).filter(is_hidden).collect()
}
