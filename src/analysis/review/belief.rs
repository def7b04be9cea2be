//! What a side could know on each turn, and positions drawn from that. Our tracker reads anybody's
//! input.

use crate::analysis::study::Study;
use crate::bot::belief::forecast::{enemy_states, EnemyState};
use crate::bot::belief::memory::Memory;
use crate::bot::weights::Weights;
use crate::bot::Bot;
use crate::game::board::Board;
use crate::game::cell::{Cell, CellMap};
use crate::game::command::Orders;
use crate::game::league::League;
use crate::game::observation::{Observation, SUPER_POINTS};
use crate::game::pac::{Pac, PacId, PacType, PerPlayer};
use crate::game::random::{Random, Seed};
use crate::game::referee::Game;
use crate::game::turn::Turn;
use crate::replay::preset::default_weights;

pub struct Belief<'a> {
    study: &'a Study,
    turn: Turn,
    /// As the default engine has it, after the turn's input.
    pub memory: Memory,
    pub seen: &'a Observation,
    team_size: usize,
    enemy_states: Vec<EnemyState>,
    pellet_chances: CellMap<f64>,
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
        let inputs = study.view_turns().iter().flat_map(|entry| &entry.observation);
        let ids = inputs.flat_map(|seen| &seen.pacs).map(|listed| listed.pac.id);
        let team_size = ids.max().map_or(0, |highest| highest.index() + 1);
        let weights = default_weights();
        let mut memory = Memory::new(study.tables.clone());
        let mut beliefs = Vec::new();
        for turn in study.replay.turns() {
            study.observe(&mut memory, turn, &weights);
            beliefs.push(study.replay.observation(study.side, turn).map(|seen| Self {
                study,
                turn,
                memory: memory.clone(),
                seen,
                team_size,
                enemy_states: enemy_states(&memory),
                pellet_chances: memory.pellet_chances(),
            }));
        }
        beliefs
    }

    /// A game in one position that fits what the side knows.
    pub fn draw(&self, random: &mut Random) -> Game {
        let side = self.study.side;
        let mut teams: PerPlayer<Vec<Pac>> = PerPlayer::default();
        for id in PacId::ALL.into_iter().take(self.team_size) {
            let dead =
                Pac { id, cell: Cell::default(), kind: PacType::Dead, boost: 0, cooldown: 0 };
            teams[side].push(self.memory.pac(id).unwrap_or(dead));
            teams[side.opponent()].push(self.draw_enemy(id, random).unwrap_or(dead));
        }
        let chances = self.pellet_chances.iter();
        let mut points: CellMap<u8> =
            chances.map(|&chance| u8::from(fraction(random) < chance)).collect();
        for &cell in &self.seen.supers {
            points[cell] = SUPER_POINTS;
        }
        for pac in teams.0.iter().flatten().filter(|pac| pac.is_alive()) {
            points[pac.cell] = 0;
        }
        let scores = PerPlayer::by_side(side, self.seen.my_score, self.seen.enemy_score);
        let has_types = self.seen.my_pacs().all(|pac| pac.kind != PacType::Neutral);
        let league = if has_types { League::Silver } else { League::Wood1 };
        Game::from_position(self.study.tables.maze.clone(), league, Board { teams, points, scores })
    }

    /// `None` if it is dead.
    fn draw_enemy(&self, id: PacId, random: &mut Random) -> Option<Pac> {
        if self.study.is_enemy_dead(self.turn, id) {
            return None;
        }
        let mut rest = fraction(random);
        for state in self.enemy_states.iter().filter(|state| state.pac.id == id) {
            rest -= state.chance;
            if rest < 1e-9 {
                return Some(state.pac);
            }
        }
        // After a gap in a log the tracker has lost it, and it may be anywhere out of sight.
        let maze = &self.study.tables.maze;
        let sight = self.seen.sight(maze);
        let hidden: Vec<Cell> = maze.cells().filter(|cell| !sight.contains(cell)).collect();
        let cell = *hidden.get(random.below(hidden.len().max(1)))?;
        Some(Pac { id, cell, kind: PacType::HANDS[random.below(3)], boost: 0, cooldown: 0 })
    }

    /// The enemy of a drawn `game`, after this turn's input. It knows the board as badly as we do:
    /// it believes in about as many pellets that are gone.
    pub fn draw_enemy_bot(&self, game: &Game, weights: Weights, random: &mut Random) -> Bot {
        let maze = game.maze();
        let points = &game.board().points;
        let known_empty = maze.cells().filter(|&cell| self.memory.pellets[cell] == 0.0).count();
        let empty = maze.cells().filter(|&cell| points[cell] == 0).count();
        let phantom_share = empty.saturating_sub(known_empty) as f64 / known_empty.max(1) as f64;

        let mut memory = self.memory.clone();
        for cell in maze.cells() {
            let is_phantom = memory.pellets[cell] == 0.0 && fraction(random) < phantom_share;
            memory.pellets[cell] = f64::from(points[cell] == 1 || is_phantom);
        }
        // Given the same turn again, a memory forgets the pacs that it knew, which were ours.
        let seen = game.observe(self.study.side.opponent());
        let sent = Orders::default();
        memory.observe(self.study.engine_turn(self.turn), &seen, &sent, &weights);
        Bot { weights, memory, sent }
    }
}
