//! What the bot believes about the board.

use std::sync::Arc;

use super::assumptions::Assumptions;
use super::blocks::Duel;
use super::track::Tracker;
use crate::bot::geometry::maze_tables::MazeTables;
use crate::bot::weights::Weights;
use crate::game::cell::{Cell, CellMap};
use crate::game::pac::{Pac, PacId, PerPac};
use crate::game::turn::Turn;

/// What a pac is worth even when little is left, since the last points decide a close game.
const SPARE_WORTH: f64 = 2.0;

/// Everything that a plan may depend on, apart from the weights.
#[derive(Clone, Debug)]
pub struct Memory {
    pub tables: Arc<MazeTables>,
    /// The turn last observed.
    pub turn: Option<Turn>,
    /// Our living pacs, in id order.
    pub pacs: Vec<Pac>,
    /// The enemies in sight or remembered, in id order.
    pub enemies: Vec<Enemy>,
    /// The believed value of the ordinary pellet on each cell; 0 where there is none.
    pub pellets: CellMap<f64>,
    pub supers: Vec<Cell>,
    pub duels: PerPac<Option<Duel>>,
    /// `None` while tracking is off. It is shared, so that a memory is cheap to copy.
    pub tracker: Option<Arc<Tracker>>,
    pub(super) assumptions: &'static Assumptions,
    /// The two scores together.
    pub(super) scored: usize,
    /// The enemies not known to be dead.
    pub(super) enemies_left: usize,
    /// All the points that were on the board at the start.
    pub(super) total_points: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Enemy {
    /// Where it was last seen, with its timers run down since.
    pub pac: Pac,
    pub turns_unseen: usize,
}

impl Enemy {
    pub fn is_ghost(&self) -> bool {
        self.turns_unseen > 0
    }
}

impl Memory {
    /// Before the first turn, every floor cell is believed to hold a pellet.
    pub fn new(tables: Arc<MazeTables>) -> Self {
        Self {
            turn: None,
            pacs: Vec::new(),
            enemies: Vec::new(),
            pellets: tables.maze.filled(1.0),
            supers: Vec::new(),
            duels: PerPac::default(),
            tracker: None,
            assumptions: &Assumptions::ESTIMATED,
            scored: 0,
            enemies_left: 0,
            total_points: 0,
            tables,
        }
    }

    /// The turn whose input is due.
    pub fn next_turn(&self) -> Turn {
        self.turn.map_or(Turn::FIRST, Turn::next)
    }

    pub fn pac(&self, id: PacId) -> Option<Pac> {
        self.pacs.iter().copied().find(|pac| pac.id == id)
    }

    pub fn enemies_in_sight(&self) -> impl Iterator<Item = Pac> + '_ {
        self.enemies.iter().filter(|enemy| !enemy.is_ghost()).map(|enemy| enemy.pac)
    }

    /// The chance of an ordinary pellet on each cell.
    pub fn pellet_chances(&self) -> CellMap<f64> {
        let chance = |cell| self.tracker.as_ref().map_or(1.0, |tracker| tracker.chance[cell]);
        self.pellets.entries().map(|(cell, &value)| value.min(1.0) * chance(cell)).collect()
    }

    pub fn points_left(&self) -> usize {
        self.total_points.saturating_sub(self.scored)
    }

    pub fn is_late(&self, weights: &Weights) -> bool {
        self.scored as f64 > weights.late_share * self.total_points as f64
    }

    /// By how many points the lead changes with the death of one pac, if those left share the board
    /// evenly.
    pub fn pac_worth(&self) -> f64 {
        let survivors = (self.pacs.len() + self.enemies_left).saturating_sub(1).max(1);
        SPARE_WORTH + self.points_left() as f64 / survivors as f64
    }
}
