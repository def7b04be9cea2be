//! Where the bot's memory is wrong, which only a match file can tell.

use super::study::Study;
use crate::bot::memory::Memory;
use crate::game::board::Board;
use crate::game::cell::Cell;
use crate::game::pac::{Pac, Player};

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
    pub fn on_turn(study: &Study, turn: usize) -> Option<Self> {
        Some(Self::between(&study.rerun(turn)?.memory, &study.replay.true_turn(turn)?.board, study.side))
    }

    pub fn between(memory: &Memory, board: &Board, side: Player) -> Self {
        let is_phantom = |&cell: &Cell| believes_in_pellet(memory, cell) && board.points[cell] == 0;
        let mut wrong = Self {
            phantom_pellets: memory.atlas.maze.cells().filter(is_phantom).collect(),
            ..Self::default()
        };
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

pub fn believes_in_pellet(memory: &Memory, cell: Cell) -> bool {
    memory.pellets[cell] > 0.0
}
