//! What a side could know on each turn, and positions drawn from that. Our tracker reads anybody's
//! input.

use crate::analysis::study::Study;
use crate::bot::belief::forecast::{enemy_states, EnemyState};
use crate::bot::belief::memory::Memory;
use crate::bot::weights::Weights;
use crate::game::board::Board;
use crate::game::cell::{Cell, CellMap};
use crate::game::observation::{Observation, SUPER_POINTS};
use crate::game::pac::{Pac, PacId, PacType, PerPlayer, Player};
use crate::game::random::{Random, Seed};
use crate::game::turn::Turn;
use crate::replay::preset::default_weights;

pub struct Belief<'a> {
    /// As the default engine has it, after the turn's input.
    pub memory: Memory,
    pub seen: &'a Observation,
    side: Player,
    team_size: usize,
    enemy_states: Vec<EnemyState>,
    pub pellet_chances: CellMap<f64>,
}

/// Random numbers that have nothing in common with those of a neighbouring seed.
pub fn random(seed: u64) -> Random {
    Random::new((seed + 1).wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(29) as Seed)
}

/// A number from 0 up to 1.
pub fn fraction(random: &mut Random) -> f64 {
    const STEPS: usize = 1 << 24;
    random.below(STEPS) as f64 / STEPS as f64
}

impl<'a> Belief<'a> {
    /// One for each turn of the match whose input is known.
    pub fn by_turn(study: &'a Study) -> Vec<Option<Self>> {
        let inputs = study.view_turns().iter().filter_map(|entry| entry.observation.as_ref());
        let team_size = inputs
            .flat_map(|seen| &seen.pacs)
            .map(|listed| listed.pac.id.index() + 1)
            .max()
            .unwrap_or(0);
        let (weights, mut memory): (Weights, _) =
            (default_weights(), Memory::new(study.tables.clone()));
        let belief = |turn: Turn| {
            study.observe(&mut memory, turn, &weights);
            Some(Self {
                seen: study.replay.observation(study.side, turn)?,
                side: study.side,
                team_size,
                enemy_states: enemy_states(&memory),
                pellet_chances: memory.pellet_chances(),
                memory: memory.clone(),
            })
        };
        study.replay.turns().map(belief).collect()
    }

    /// One position that fits what the side knows.
    pub fn draw(&self, random: &mut Random) -> Board {
        let dead =
            |id| Pac { id, cell: Cell::default(), kind: PacType::Dead, boost: 0, cooldown: 0 };
        let ids = || PacId::ALL.into_iter().take(self.team_size);
        let ours = ids().map(|id| self.memory.pac(id).unwrap_or(dead(id))).collect();
        let theirs = ids().map(|id| self.draw_enemy(id, random).unwrap_or(dead(id))).collect();
        let mut board = Board {
            teams: PerPlayer::by_side(self.side, ours, theirs),
            points: self
                .pellet_chances
                .iter()
                .map(|&chance| u8::from(fraction(random) < chance))
                .collect(),
            scores: PerPlayer::by_side(self.side, self.seen.my_score, self.seen.enemy_score),
        };
        self.seen.supers.iter().for_each(|&cell| board.points[cell] = SUPER_POINTS);
        for pac in board.teams.0.iter().flatten().filter(|pac| pac.is_alive()) {
            board.points[pac.cell] = 0;
        }
        board
    }

    /// `None` if it is known to be dead.
    fn draw_enemy(&self, id: PacId, random: &mut Random) -> Option<Pac> {
        if self.seen.dead_enemies().any(|dead| dead.id == id) {
            return None;
        }
        let mut rest = fraction(random);
        let drawn = self.enemy_states.iter().filter(|state| state.pac.id == id).find(|state| {
            rest -= state.chance;
            rest < 1e-9
        });
        // After a gap in a log the tracker has lost it, and it may be anywhere out of sight.
        drawn.map(|state| state.pac).or_else(|| {
            let maze = &self.memory.tables.maze;
            let sight = self.seen.sight(maze);
            let hidden: Vec<Cell> = maze.cells().filter(|cell| !sight.contains(cell)).collect();
            let cell = *hidden.get(random.below(hidden.len().max(1)))?;
            Some(Pac { id, cell, kind: PacType::HANDS[random.below(3)], boost: 0, cooldown: 0 })
        })
    }
}
