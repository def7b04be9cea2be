//! Moves one track on by a turn: every guess branches, and those that contradict what is in sight are dropped.

use super::clues::Clues;
use crate::bot::atlas::Atlas;
use crate::bot::duel::Block;
use crate::bot::habits::{faced_by, Act, Habits};
use crate::bot::memory::Memory;
use crate::bot::track::{Guess, Track, Tracker};
use crate::game::cell::{Cell, CellMap};
use crate::game::pac::Pac;

/// How much likelier a guess becomes by explaining why one of our pacs was blocked.
const EXPLAINS_BLOCK: f64 = 100.0;

impl Tracker {
    pub(super) fn advance(
        &self,
        memory: &Memory,
        track: &Track,
        clues: &Clues<'_>,
        blocks: &[Block],
    ) -> Track {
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
        // The beam may lack the true history, so a near miss is walked the rest of the way.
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
