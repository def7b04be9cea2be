//! What the engine knows and guesses about each enemy on one turn.

use crate::analysis::study::Study;
use crate::bot::belief::forecast::{enemy_states, EnemyState};
use crate::bot::belief::memory::Memory;
use crate::game::cell::Cell;
use crate::game::observation::Observation;
use crate::game::pac::{Pac, PacId};
use crate::game::turn::Turn;

/// Places with less than this chance are left out.
const LEAST_CHANCE: f64 = 0.01;

#[derive(Clone, Debug, PartialEq)]
pub struct EnemyGuess {
    pub id: PacId,
    pub in_sight: bool,
    /// Its likeliest state, with type and timers. `None` if the engine has lost it from mind.
    pub likeliest: Option<Pac>,
    /// Likeliest first. Empty for an enemy out of sight unless the tracker is on.
    pub places: Vec<(Cell, f64)>,
    /// The last turn on which it was in sight, and how it was then.
    pub last_seen: Option<(Turn, Pac)>,
}

/// One entry for each enemy that `memory`, which is that of `turn`, does not know to be dead.
pub fn guesses(study: &Study, turn: Turn, memory: &Memory) -> Vec<EnemyGuess> {
    let mut inputs = Vec::new();
    for turn in Turn::FIRST.through(turn).rev() {
        inputs.extend(study.replay.observation(study.side, turn).map(|seen| (turn, seen)));
    }
    // The teams are equally large, so every id that either team has had is an enemy's.
    let highest_id = inputs.iter().flat_map(|(_, seen)| &seen.pacs).map(|it| it.pac.id).max();
    let states = enemy_states(memory);
    let mut guesses = Vec::new();
    for id in PacId::ALL {
        let guess = guess(id, memory, &states, &inputs);
        if guess.in_sight || Some(id) <= highest_id && !study.is_enemy_dead(turn, id) {
            guesses.push(guess);
        }
    }
    guesses
}

/// `inputs` are those so far, the newest first.
fn guess(
    id: PacId,
    memory: &Memory,
    states: &[EnemyState],
    inputs: &[(Turn, &Observation)],
) -> EnemyGuess {
    let states = states.iter().filter(|state| state.pac.id == id);
    let mut chances = memory.tables.maze.filled(0.0);
    for state in states.clone() {
        chances[state.pac.cell] += state.chance;
    }
    let likely = chances.entries().filter(|(_, &chance)| chance >= LEAST_CHANCE);
    let mut places: Vec<(Cell, f64)> =
        likely.map(|(cell, chance)| (cell, chance.min(1.0))).collect();
    places.sort_by(|a, b| b.1.total_cmp(&a.1));
    let likeliest = states.max_by(|a, b| {
        chances[a.pac.cell].total_cmp(&chances[b.pac.cell]).then(a.chance.total_cmp(&b.chance))
    });
    let remembered = memory.enemies.iter().map(|enemy| enemy.pac).find(|pac| pac.id == id);
    let last_seen = inputs.iter().find_map(|&(turn, seen)| {
        seen.enemies().find(|enemy| enemy.id == id).map(|enemy| (turn, enemy))
    });
    EnemyGuess {
        id,
        in_sight: memory.enemies_in_sight().any(|enemy| enemy.id == id),
        likeliest: likeliest.map(|state| state.pac).or(remembered),
        places,
        last_seen,
    }
}
