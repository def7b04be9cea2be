//! Detects super pellets that the enemy took although our team started nearer to them.

use super::incident::{Incident, Kind};
use crate::analysis::study::Study;
use crate::analysis::trails::meals;
use crate::analysis::words::{count, Phrase};
use crate::game::cell::Cell;
use crate::game::pac::PacId;
use crate::game::turn::Turn;

pub(super) fn find(study: &Study, turn: Turn) -> Vec<Incident> {
    if study.replay.starts_midway() {
        return Vec::new();
    }
    taken_by_enemy(study, turn).into_iter().filter_map(|cell| lost(study, turn, cell)).collect()
}

fn lost(study: &Study, turn: Turn, cell: Cell) -> Option<Incident> {
    let (ours, pac) = nearest_at_start(study, cell)?;
    // The enemy starts on our mirror cells.
    let (theirs, _) = nearest_at_start(study, study.tables.maze.mirror(cell)?)?;
    if ours >= theirs {
        return None;
    }
    let text = format!(
        "The enemy took a super pellet, though pac {pac} started {} from it and the enemy \
         {theirs}.",
        count(ours, "step")
    );
    let words = Phrase::new(text, [cell]);
    Some(Incident::lasting(study, &[turn], Some(pac), Kind::LostSuper, "started_nearer", words))
}

/// The distance to `cell` of the pac that started nearest to it, and that pac.
fn nearest_at_start(study: &Study, cell: Cell) -> Option<(usize, PacId)> {
    let first = study.replay.observation(study.side, Turn::FIRST)?;
    first.my_pacs().map(|pac| (study.tables.distance(pac.cell, cell), pac.id)).min()
}

fn taken_by_enemy(study: &Study, turn: Turn) -> Vec<Cell> {
    let Some(now) = study.replay.observation(study.side, turn) else { return Vec::new() };
    let next = study.replay.observation(study.side, turn.next());
    let mut taken = now.supers.clone();
    taken.retain(|cell| match meals(study, turn).iter().find(|meal| meal.cell == *cell) {
        Some(meal) => meal.pac.player != study.side,
        None => next.is_some_and(|next| !next.supers.contains(cell)),
    });
    taken
}
