//! What the engine knows and guesses about each enemy on one turn.

use crate::analysis::study::Study;
use crate::bot::belief::forecast::enemy_states;
use crate::bot::belief::memory::Memory;
use crate::game::cell::Cell;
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
    let inputs = || {
        Turn::FIRST
            .through(turn)
            .rev()
            .filter_map(|turn| Some((turn, study.replay.observation(study.side, turn)?)))
    };
    let states = enemy_states(memory);
    let guess = |id: PacId| {
        let own_states = || states.iter().filter(move |state| state.pac.id == id);
        let mut chances = memory.tables.maze.filled(0.0);
        own_states().for_each(|state| chances[state.pac.cell] += state.chance);
        let likely = chances.entries().filter(|(_, &chance)| chance >= LEAST_CHANCE);
        let mut places: Vec<(Cell, f64)> =
            likely.map(|(cell, chance)| (cell, chance.min(1.0))).collect();
        places.sort_by(|a, b| b.1.total_cmp(&a.1));
        let likeliest = own_states().max_by(|a, b| {
            chances[a.pac.cell].total_cmp(&chances[b.pac.cell]).then(a.chance.total_cmp(&b.chance))
        });
        let remembered =
            memory.enemies.iter().find(|enemy| enemy.pac.id == id).map(|enemy| enemy.pac);
        EnemyGuess {
            id,
            in_sight: memory.enemies_in_sight().any(|enemy| enemy.id == id),
            likeliest: likeliest.map(|state| state.pac).or(remembered),
            places,
            last_seen: inputs().find_map(|(turn, seen)| {
                Some((turn, seen.enemies().find(|enemy| enemy.id == id)?))
            }),
        }
    };
    // The teams are equally large, so every id that either team has had is an enemy's.
    let exists = |id| inputs().any(|(_, seen)| seen.pacs.iter().any(|listed| listed.pac.id >= id));
    let is_dead = |id| study.is_enemy_dead(turn, id);
    let all = PacId::ALL.into_iter().map(guess);
    all.filter(|guess| guess.in_sight || exists(guess.id) && !is_dead(guess.id)).collect()
}
