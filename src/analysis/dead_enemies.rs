//! Which enemies are dead on each turn. Only the highest league lists them in the input.

use crate::bot::geometry::maze_tables::MazeTables;
use crate::game::observation::Observation;
use crate::game::pac::{Pac, PacType, Player};
use crate::game::turn::Turn;
use crate::replay::Replay;

/// For each turn, the enemies of `side` that the file shows to be dead when it begins.
pub fn by_turn(replay: &Replay, tables: &MazeTables, side: Player) -> Vec<Vec<Pac>> {
    let mut by_turn = Vec::new();
    let mut dead: Vec<Pac> = Vec::new();
    for turn in replay.turns() {
        if let Some(game) = replay.true_game(turn) {
            dead = game.board().teams[side.opponent()].clone();
            dead.retain(|pac| !pac.is_alive());
        } else if let Some(now) = replay.observation(side, turn) {
            dead.extend(vanished(replay, tables, side, turn, now));
            // What the input lists is surer than what was inferred.
            dead.retain(|pac| !lists(now, pac));
            dead.extend(now.dead_enemies());
        }
        by_turn.push(dead.clone());
    }
    by_turn
}

/// The enemies that were in sight a turn ago, and are not now, though all that they could reach is.
fn vanished(
    replay: &Replay,
    tables: &MazeTables,
    side: Player,
    turn: Turn,
    now: &Observation,
) -> Vec<Pac> {
    let Some(before) = turn.previous().and_then(|before| replay.observation(side, before)) else {
        return Vec::new();
    };
    let sight = now.sight(&tables.maze);
    let mut vanished = Vec::new();
    for enemy in before.enemies().filter(|enemy| !lists(now, enemy)) {
        if tables.within(enemy.cell, enemy.stride()).iter().all(|cell| sight.contains(cell)) {
            vanished.push(Pac { kind: PacType::Dead, ..enemy });
        }
    }
    vanished
}

fn lists(observation: &Observation, enemy: &Pac) -> bool {
    observation.pacs.iter().any(|seen| !seen.mine && seen.pac.id == enemy.id)
}
