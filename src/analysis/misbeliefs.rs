//! Where the bot's memory is wrong, which only a match file can tell.

use super::study::Study;
use crate::bot::belief::memory::Memory;
use crate::game::board::Board;
use crate::game::cell::{Cell, CellSet};
use crate::game::pac::{Pac, Player};
use crate::game::turn::Turn;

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
}

/// The cells on which the bot holds an ordinary pellet to be at least as likely as not.
pub fn believed_pellets(memory: &Memory) -> CellSet {
    let chances = memory.pellet_chances();
    memory.tables.maze.cells().filter(|&cell| chances[cell] >= 0.5).collect()
}
