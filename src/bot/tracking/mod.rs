//! Follows the enemies through the fog, and so estimates which pellets they have left.
//!
//! Each enemy has a [`Track`] that starts on the mirror cell of our pac with the same id. Every turn its
//! guesses branch by the enemy's [`Habits`] and are reweighed by the [`Clues`] in the input.

mod clues;
pub mod habits;
pub mod track;

use super::atlas::Atlas;
use super::duel::Block;
use super::memory::Memory;
use crate::game::cell::{Cell, CellMap, CellSet};
use crate::game::observation::{Observation, SUPER_POINTS};
use crate::game::pac::Pac;
use clues::{Before, Clues};
use habits::{faced_by, Act, Habits};
use track::{Guess, Track};

/// The chance, each turn, that a pellet out of sight is eaten in a way that no guess covers.
const LEAK: f64 = 0.002;
/// No pellet is written off unseen, or the last few could never be found.
const LEAST_CHANCE: f64 = 0.02;
/// How much likelier a guess becomes by explaining why one of our pacs was blocked.
const EXPLAINS_BLOCK: f64 = 100.0;

#[derive(Clone, Debug)]
pub struct Tracker {
    /// One for each living enemy whose start or a sighting is known.
    pub tracks: Vec<Track>,
    /// The chance that a pellet believed in is still there; 1 on every other cell.
    pub chance: CellMap<f64>,
    /// The chance that each pellet survived all that happened before the present tracks began.
    untouched: CellMap<f64>,
    enemy_score: u16,
}

impl Tracker {
    /// A tracker that knows nothing.
    pub fn new(atlas: &Atlas) -> Self {
        let certain = atlas.maze.filled(1.0);
        Self { tracks: Vec::new(), chance: certain.clone(), untouched: certain, enemy_score: 0 }
    }

    /// The tracker after a turn with these `blocks`. Of `memory`, only the turn number is new yet.
    pub fn next(&self, memory: &Memory, observation: &Observation, blocks: &[Block], width: usize) -> Self {
        let atlas = &*memory.atlas;
        let before = Before {
            pellets: &memory.pellets,
            supers: &memory.supers,
            enemy_score: self.enemy_score,
            untouched: &self.untouched,
            walked: walked(memory, observation),
        };
        let clues = Clues::read(atlas, observation, &before);
        let is_dead = |track: &&Track| {
            observation
                .pacs
                .iter()
                .any(|seen| !seen.mine && seen.pac.id == track.last_seen.id && !seen.pac.is_alive())
        };
        let mut untouched: CellMap<f64> = self.untouched.iter().map(|chance| chance * (1.0 - LEAK)).collect();
        self.tracks.iter().filter(is_dead).for_each(|track| settle(&mut untouched, track));

        let living = self.tracks.iter().filter(|track| !is_dead(track));
        let mut tracks: Vec<Track> =
            living.map(|track| self.advance(memory, track, &clues, blocks)).collect();
        clues.weigh_meals(&mut tracks);
        clues.weigh_missing(&mut tracks);
        tracks.iter_mut().for_each(|track| track.thin(width));
        if memory.turn == 1 {
            tracks = mirrored(atlas, observation, &clues.sight);
            tracks.iter().for_each(|track| untouched[track.last_seen.cell] = 0.0);
        }
        for enemy in observation.enemies() {
            let old = tracks
                .iter()
                .position(|track| track.last_seen.id == enemy.id)
                .map(|index| tracks.remove(index));
            old.iter().for_each(|track| settle(&mut untouched, track));
            tracks.push(Track::starting(
                atlas,
                enemy,
                old.map_or(enemy.cell, |track| track.likeliest().from),
            ));
        }
        tracks.sort_by_key(|track| track.last_seen.id);
        clues.intact.iter().for_each(|cell| untouched[cell] = 1.0);
        Self { tracks, chance: self.chance.clone(), untouched, enemy_score: observation.enemy_score }
    }

    /// Works out each pellet's chance, once `memory` has taken in `observation`.
    ///
    /// The scores give the exact number of pellets left, so all odds are scaled to add up to that.
    pub fn count_pellets(&mut self, memory: &Memory, observation: &Observation) {
        let listed: CellSet = observation.pellets.iter().copied().collect();
        let is_hidden = |&cell: &Cell| memory.pellets[cell] > 0.0 && !listed.contains(cell);
        let hidden: Vec<Cell> = memory.atlas.maze.cells().filter(is_hidden).collect();
        let in_sight = listed.iter().count() + memory.supers.len() * usize::from(SUPER_POINTS);
        let left = memory.points_left().saturating_sub(in_sight) as f64;
        let odds_on = |&cell: &Cell| {
            let spared: f64 = self.tracks.iter().map(|track| 1.0 - track.passed[cell]).product();
            let chance = (self.untouched[cell] * spared).clamp(LEAST_CHANCE, 1.0 - LEAK);
            chance / (1.0 - chance)
        };
        let odds: Vec<f64> = hidden.iter().map(odds_on).collect();
        let chances = |scale: f64| odds.iter().map(move |odds| odds * scale / (1.0 + odds * scale));
        let (mut low, mut high) = (1e-4_f64, 1e4);
        for _ in 0..14 {
            let middle = (low * high).sqrt();
            *if chances(middle).sum::<f64>() < left { &mut low } else { &mut high } = middle;
        }
        self.chance.fill(1.0);
        hidden.iter().zip(chances(high)).for_each(|(&cell, chance)| self.chance[cell] = chance);
    }

    /// The super pellets that the enemy of `track` may be fetching: those that no team-mate of its is nearer to.
    pub fn goals(&self, memory: &Memory, track: &Track) -> Vec<Cell> {
        let distance = |track: &Track, cell| memory.atlas.distance(cell, track.likeliest().pac.cell);
        let is_its_own =
            |&cell: &Cell| self.tracks.iter().all(|other| distance(track, cell) <= distance(other, cell));
        memory.supers.iter().copied().filter(is_its_own).collect()
    }

    /// `track` one turn on, with only the guesses that fit what is in sight.
    fn advance(&self, memory: &Memory, track: &Track, clues: &Clues<'_>, blocks: &[Block]) -> Track {
        let atlas = &*memory.atlas;
        let (food, goals, seen) =
            (self.food_for(memory, track), self.goals(memory, track), clues.sighting(track));
        let facing = faced_by(atlas, &track.last_seen, &memory.pacs).filter(|_| track.turns_unseen == 0);
        let mut guesses = Vec::with_capacity(4 * track.guesses.len());
        for guess in &track.guesses {
            let goal = atlas.nearest(guess.pac.cell, &goals);
            let habits = Habits { atlas, food: &food, eaten: &guess.trail, goal, facing };
            let is_blocked =
                |cell| blocks.iter().any(|block| block.at == cell && block.pac.kind == guess.pac.kind);
            habits.acts(&guess.pac, guess.from, |act: Act, chance| {
                let mut next = guess.after(act, &habits, is_blocked);
                let explains = act.stride().cells().iter().any(|&cell| is_blocked(cell));
                next.weight *=
                    chance * clues.fit(atlas, &next, seen) * if explains { EXPLAINS_BLOCK } else { 1.0 };
                if next.weight > 0.0 {
                    guesses.push(next);
                }
            });
        }
        let mut next =
            Track { guesses, turns_unseen: track.turns_unseen + 1, passed: track.passed.clone(), ..*track };
        if next.guesses.is_empty() {
            next.guesses = scatter(atlas, &next, track.likeliest().pac, clues);
        }
        if let Some(seen) = seen {
            for guess in &mut next.guesses {
                atlas.path(guess.pac.cell, seen.cell).for_each(|cell| guess.enter(cell));
            }
        }
        next.weigh(|_| 1.0);
        next
    }

    /// The chance of each pellet, were it not for the enemy of `track`.
    fn food_for(&self, memory: &Memory, track: &Track) -> CellMap<f64> {
        let others = || self.tracks.iter().filter(|other| other.last_seen.id != track.last_seen.id);
        let food = |(cell, &value): (Cell, &f64)| match value > 0.0 {
            true => others().fold(self.untouched[cell], |chance, other| chance * (1.0 - other.passed[cell])),
            false => 0.0,
        };
        memory.pellets.entries().map(food).collect()
    }
}

/// Keeps what a track that ends says about the pellets.
fn settle(untouched: &mut CellMap<f64>, track: &Track) {
    untouched
        .iter_mut()
        .zip(track.passed.iter())
        .for_each(|(chance, passed)| *chance *= (1.0 - passed).max(0.0));
}

/// The cells that our pacs have entered since the turn of `memory`.
fn walked(memory: &Memory, observation: &Observation) -> CellSet {
    let path = |pac: Pac| memory.atlas.path(memory.pac(pac.id).map_or(pac.cell, |old| old.cell), pac.cell);
    observation.my_pacs().flat_map(path).collect()
}

/// The tracks of the enemies that start out of sight, each opposite its twin in our team.
fn mirrored(atlas: &Atlas, observation: &Observation, sight: &CellSet) -> Vec<Track> {
    let twin = |pac: Pac| {
        let cell = atlas.maze.mirror(pac.cell).filter(|&cell| !sight.contains(cell))?;
        Some(Track { turns_unseen: 1, ..Track::starting(atlas, Pac { cell, ..pac }, cell) })
    };
    observation.my_pacs().filter_map(twin).collect()
}

/// Fresh guesses for a track whose own were all wrong: every hidden cell that its enemy can have reached.
fn scatter(atlas: &Atlas, track: &Track, mut pac: Pac, clues: &Clues<'_>) -> Vec<Guess> {
    pac.tick();
    let start = track.last_seen.cell;
    let reached = atlas.flood(start, |cell, distance| {
        distance < 2 * track.turns_unseen && (cell == start || !clues.intact.contains(cell))
    });
    let hidden =
        reached.into_iter().filter(|&(cell, _)| !clues.sight.contains(cell) && !clues.intact.contains(cell));
    let guesses: Vec<Guess> = hidden.map(|(cell, _)| Guess::at(Pac { cell, ..pac })).collect();
    if guesses.is_empty() {
        return vec![Guess::at(pac)];
    }
    guesses
}
