//! Detects super pellets that the enemy took although our team started nearer to them.

use super::{Incident, Kind};
use crate::analysis::study::Study;
use crate::analysis::trails::meals;
use crate::analysis::words::{count, Phrase};
use crate::game::cell::Cell;
use crate::game::turn::Turn;

pub(super) fn find(study: &Study, turn: Turn) -> Vec<Incident> {
    let Some(first) = study.replay.observation(study.side, Turn::FIRST) else { return Vec::new() };
    let nearest = |cell: Cell| {
        first.my_pacs().map(|pac| (study.tables.distance(pac.cell, cell), pac.id)).min()
    };
    let lost = |cell: Cell| {
        // The enemy starts on our mirror cells.
        let ((ours, pac), (theirs, _)) =
            (nearest(cell)?, nearest(study.tables.maze.mirror(cell)?)?);
        let text = format!(
            "The enemy took a super pellet, though pac {pac} started {} from it and the enemy {theirs}.",
            count(ours, "step")
        );
        let words = Phrase::new(text, [cell]);
        (ours < theirs).then(|| {
            Incident::lasting(study, &[turn], Some(pac), Kind::LostSuper, "started_nearer", words)
        })
    };
    taken_by_enemy(study, turn).into_iter().filter_map(lost).collect()
}

fn taken_by_enemy(study: &Study, turn: Turn) -> Vec<Cell> {
    let seen = |turn| study.replay.observation(study.side, turn);
    let Some(now) = seen(turn).filter(|now| !now.supers.is_empty()) else { return Vec::new() };
    let meals = meals(study, turn);
    let is_taken = |cell: &Cell| match meals.iter().find(|meal| meal.cell == *cell) {
        Some(meal) => meal.pac.player != study.side,
        None => seen(turn.next()).is_some_and(|next| !next.supers.contains(cell)),
    };
    now.supers.iter().copied().filter(is_taken).collect()
}
