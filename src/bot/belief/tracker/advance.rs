//! Moves one track on by a turn: every particle branches, and those that contradict what is in
//! sight are dropped.

use super::clues::Clues;
use crate::bot::belief::blocks::Block;
use crate::bot::belief::enemy_model::{faced_by, EnemyModel, PacAction};
use crate::bot::belief::memory::Memory;
use crate::bot::belief::track::{Particle, Track, Tracker};
use crate::bot::geometry::maze_tables::MazeTables;
use crate::game::cell::{Cell, CellMap};
use crate::game::pac::{Pac, Player};

/// How much likelier a particle becomes by explaining why one of our pacs was blocked.
const EXPLAINS_BLOCK: f64 = 100.0;

impl Tracker {
    pub(super) fn advance(
        &self,
        memory: &Memory,
        track: &Track,
        clues: &Clues<'_>,
        blocks: &[Block],
    ) -> Track {
        let tables = &*memory.tables;
        let food = self.food_for(memory, track);
        let goals = self.goals(memory, track);
        let seen = clues.sighting(track);
        let reacts_to: &[Pac] = if self.reacts(track) { &memory.pacs } else { &[] };
        let mut particles: Vec<Particle> = Vec::with_capacity(4 * track.particles.len());
        for particle in &track.particles {
            // Nobody has been where a pellet still lies.
            if particle.trail.intersects(&clues.intact) {
                continue;
            }
            let enemy_model = EnemyModel {
                tables,
                assumptions: memory.assumptions,
                food: &food,
                eaten: &particle.trail,
                attraction: track.attraction.as_ref(),
                goal: tables.nearest(particle.pac.cell, &goals),
                facing: faced_by(tables, &particle.pac, reacts_to),
            };
            enemy_model.actions(&particle.pac, particle.from, |action: PacAction, chance| {
                let stride = action.stride();
                let walked = before_block(stride.cells(), &particle.pac, blocks);
                if walked.iter().any(|&cell| clues.intact.contains(cell)) {
                    return;
                }
                let mut pac = action.begin(Player::Blue, particle.pac).pac;
                pac.tick();
                let end = Pac { cell: walked.last().copied().unwrap_or(pac.cell), ..pac };
                let explains =
                    if walked.len() < stride.cells().len() { EXPLAINS_BLOCK } else { 1.0 };
                let weight = particle.weight * (chance * clues.fit(tables, &end, seen) * explains);
                if weight > 0.0 {
                    // A particle is large, so it is copied once and changed in place.
                    let index = particles.len();
                    particles.extend_from_slice(std::slice::from_ref(particle));
                    let next = &mut particles[index];
                    next.pac = pac;
                    next.weight = weight;
                    next.walk(walked, &enemy_model);
                }
            });
        }
        let mut next = Track {
            particles,
            turns_unseen: track.turns_unseen + 1,
            passed: track.passed.clone(),
            attraction: None,
            ..*track
        };
        if next.particles.is_empty() {
            next.particles = scatter(tables, &next, track.likeliest().pac, clues);
        }
        // The filter may lack the true history, so a near miss is walked the rest of the way.
        if let Some(seen) = seen {
            for particle in &mut next.particles {
                for cell in tables.path(particle.pac.cell, seen.cell) {
                    particle.enter(cell);
                }
            }
        }
        next.weigh(|_| 1.0);
        next
    }

    /// The chance of each pellet, were it not for the enemy of `track`.
    fn food_for(&self, memory: &Memory, track: &Track) -> CellMap<f64> {
        let believed = memory.pellets.iter().zip(self.untouched.iter());
        let mut food: CellMap<f64> = believed
            .map(|(&value, &untouched)| if value > 0.0 { untouched } else { 0.0 })
            .collect();
        for other in self.tracks.iter().filter(|other| other.last_seen.id != track.last_seen.id) {
            for (chance, passed) in food.iter_mut().zip(other.passed.iter()) {
                *chance *= 1.0 - passed;
            }
        }
        food
    }
}

/// The `cells` that `enemy` enters before it runs into one of our blocked pacs of its own type.
fn before_block<'a>(cells: &'a [Cell], enemy: &Pac, blocks: &[Block]) -> &'a [Cell] {
    let blocked = cells.iter().position(|&cell| {
        blocks.iter().any(|block| block.at == cell && block.pac.kind == enemy.kind)
    });
    &cells[..blocked.unwrap_or(cells.len())]
}

/// Fresh particles for a track whose own were all wrong: every hidden cell that its enemy can have
/// reached.
fn scatter(tables: &MazeTables, track: &Track, mut pac: Pac, clues: &Clues<'_>) -> Vec<Particle> {
    pac.tick();
    let start = track.last_seen.cell;
    let reached = tables.flood(start, |cell, distance| {
        distance < 2 * track.turns_unseen && (cell == start || !clues.intact.contains(cell))
    });
    let hidden = reached
        .into_iter()
        .filter(|&(cell, _)| !clues.sight.contains(cell) && !clues.intact.contains(cell));
    let particles: Vec<Particle> =
        hidden.map(|(cell, _)| Particle::at(Pac { cell, ..pac })).collect();
    if particles.is_empty() {
        return vec![Particle::at(pac)];
    }
    particles
}
