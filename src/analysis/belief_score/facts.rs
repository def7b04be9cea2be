//! What a bot's input so far makes certain.

use std::sync::Arc;

use crate::bot::geometry::maze_tables::MazeTables;
use crate::game::cell::{Cell, CellMap, CellSet};
use crate::game::observation::Observation;
use crate::game::pac::{PacId, PerPac};
use crate::game::turn::Turn;

pub struct Facts {
    pub tables: Arc<MazeTables>,
    pub sight: CellSet,
    pub is_seen_empty: CellMap<bool>,
    supers: Vec<Cell>,
    enemies: PerPac<Whereabouts>,
}

#[derive(Clone, Copy, Default)]
enum Whereabouts {
    #[default]
    Unknown,
    LastSeen(Turn, Cell),
    /// It is dead, or the teams have no pac of this id.
    Nowhere,
}

impl Facts {
    pub fn new(tables: Arc<MazeTables>) -> Self {
        Self {
            sight: CellSet::default(),
            is_seen_empty: tables.maze.filled(false),
            supers: Vec::new(),
            enemies: PerPac::default(),
            tables,
        }
    }

    /// Each enemy starts opposite its twin.
    pub fn note_starts(&mut self, seen: &Observation) {
        for id in PacId::ALL {
            self.enemies[id] = match seen.my_pacs().find(|pac| pac.id == id) {
                Some(twin) => match self.tables.maze.mirror(twin.cell) {
                    Some(cell) => Whereabouts::LastSeen(Turn::FIRST, cell),
                    None => Whereabouts::Unknown,
                },
                None => Whereabouts::Nowhere,
            };
        }
    }

    pub fn note(&mut self, turn: Turn, seen: &Observation) {
        self.sight = seen.sight(&self.tables.maze).into_iter().collect();
        for cell in self.sight.iter().chain(self.supers.iter().copied()) {
            self.is_seen_empty[cell] = true;
        }
        for &cell in seen.pellets.iter().chain(&seen.supers) {
            self.is_seen_empty[cell] = false;
        }
        self.supers.clone_from(&seen.supers);
        for enemy in seen.enemies() {
            self.enemies[enemy.id] = Whereabouts::LastSeen(turn, enemy.cell);
        }
        for enemy in seen.dead_enemies() {
            self.enemies[enemy.id] = Whereabouts::Nowhere;
        }
    }

    /// Whether some enemy could be on `cell`, had it run there at two cells a turn.
    pub fn is_in_reach(&self, turn: Turn, cell: Cell) -> bool {
        self.enemies.0.iter().any(|&enemy| match enemy {
            Whereabouts::Unknown => true,
            Whereabouts::LastSeen(when, at) => {
                self.tables.distance(at, cell) <= 2 * turn.since(when)
            }
            Whereabouts::Nowhere => false,
        })
    }
}
