//! Where the bot's memory is wrong, which only a match file can tell.

use super::study::Study;
use crate::bot::belief::memory::Memory;
use crate::game::board::Board;
use crate::game::cell::{Cell, CellMap, CellSet};
use crate::game::pac::{Pac, Player};
use crate::game::turn::Turn;
use crate::replay::LoggedBelief;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Misbeliefs {
    /// Pellets that the bot believes in, but that are gone.
    pub phantom_pellets: Vec<Cell>,
    /// Where a remembered enemy is believed to be, and the enemy as it really is.
    pub misplaced_ghosts: Vec<(Cell, Pac)>,
    /// Living enemies of which the bot has no sighting in mind.
    pub unseen_enemies: Vec<Pac>,
}

impl Misbeliefs {
    pub fn on_turn(study: &Study, turn: Turn) -> Option<Self> {
        let memory = &study.rerun(turn)?.memory;
        let board = study.replay.true_turn(turn)?.game.board();
        Some(Self::between(memory, board, study.side))
    }

    pub fn between(memory: &Memory, board: &Board, side: Player) -> Self {
        let phantom_pellets =
            believed_pellets(memory).iter().filter(|&cell| board.points[cell] == 0).collect();
        let mut wrong = Self { phantom_pellets, ..Self::default() };
        for &real in board.teams[side.opponent()].iter().filter(|pac| pac.is_alive()) {
            match memory.enemies.iter().find(|enemy| enemy.pac.id == real.id) {
                Some(enemy) if enemy.pac.cell != real.cell => {
                    wrong.misplaced_ghosts.push((enemy.pac.cell, real))
                }
                Some(_) => {}
                None => wrong.unseen_enemies.push(real),
            }
        }
        wrong
    }

    /// Puts the errors of the belief that a bot has `logged` in place of the engine's. `memory` is
    /// the engine's on the same turn.
    pub fn take_logged(
        &mut self,
        logged: &LoggedBelief,
        memory: &Memory,
        board: &Board,
        side: Player,
    ) {
        if let Some(chances) = &logged.pellets {
            self.phantom_pellets =
                likely(chances).filter(|&cell| board.points[cell] == 0).collect();
        }
        let Some(chances) = &logged.enemies else { return };
        let mut living = board.teams[side.opponent()].clone();
        living.retain(Pac::is_alive);
        let mut hidden = living.clone();
        hidden.retain(|pac| memory.enemies_in_sight().all(|seen| seen.id != pac.id));
        self.misplaced_ghosts.clear();
        // A logged place names no enemy, so it is taken to mean the nearest hidden one.
        for cell in likely(chances).filter(|&cell| living.iter().all(|pac| pac.cell != cell)) {
            if let Some(&real) =
                hidden.iter().min_by_key(|pac| memory.tables.distance(cell, pac.cell))
            {
                self.misplaced_ghosts.push((cell, real));
            }
        }
        hidden.retain(|pac| self.misplaced_ghosts.iter().all(|(_, real)| real != pac));
        self.unseen_enemies = hidden;
    }
}

/// The cells on which the bot holds an ordinary pellet to be at least as likely as not.
pub fn believed_pellets(memory: &Memory) -> CellSet {
    likely(&memory.pellet_chances()).collect()
}

fn likely(chances: &CellMap<f64>) -> impl Iterator<Item = Cell> + '_ {
    chances.entries().filter(|(_, &chance)| chance >= 0.5).map(|(cell, _)| cell)
}
