//! Moves one track on by a turn: every particle branches, and those that contradict what is in
//! sight are dropped.

use super::clues::Clues;
use super::track::{Particle, Track, Tracker};
use crate::bot::belief::blocks::Block;
use crate::bot::belief::enemy_model::{faced_by, EnemyModel, PacAction};
use crate::bot::belief::memory::Memory;
use crate::bot::geometry::maze_tables::MazeTables;
use crate::game::cell::CellMap;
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
        let (food, goals, seen) =
            (self.food_for(memory, track), self.goals(memory, track), clues.sighting(track));
        let mut particles: Vec<Particle> = Vec::with_capacity(4 * track.particles.len());
        // Nobody has been where a pellet still lies.
        for particle in
            track.particles.iter().filter(|particle| !particle.trail.intersects(&clues.intact))
        {
            let goal = tables.nearest(particle.pac.cell, &goals);
            let facing =
                self.reacts(track).then(|| faced_by(tables, &particle.pac, &memory.pacs)).flatten();
            let enemy_model = EnemyModel {
                tables,
                assumptions: memory.assumptions,
                food: &food,
                eaten: &particle.trail,
                attraction: track.attraction.as_ref(),
                goal,
                facing,
            };
            let is_blocked = |cell| {
                blocks.iter().any(|block| block.at == cell && block.pac.kind == particle.pac.kind)
            };
            enemy_model.actions(&particle.pac, particle.from, |action: PacAction, chance| {
                let stride = action.stride();
                let walked =
                    stride.cells().split(|&cell| is_blocked(cell)).next().unwrap_or_default();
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
                    (next.pac, next.weight) = (pac, weight);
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
                tables.path(particle.pac.cell, seen.cell).for_each(|cell| particle.enter(cell));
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
            food.iter_mut()
                .zip(other.passed.iter())
                .for_each(|(chance, passed)| *chance *= 1.0 - passed);
        }
        food
    }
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
