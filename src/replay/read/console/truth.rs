//! Works out a paste's start from its first input, and checks the referee's game against every
//! later one.

use anyhow::{bail, ensure, Context, Result};

use super::paste::Paste;
use crate::game::board::Board;
use crate::game::cell::{Cell, CellSet};
use crate::game::league::League;
use crate::game::maze::Maze;
use crate::game::observation::{Observation, SUPER_POINTS};
use crate::game::pac::{Pac, PacType, PerPlayer, Player};
use crate::game::turn::Turn;
use crate::replay::match_file::{answers, Match, Start};
use crate::replay::position::Position;
use crate::replay::Replay;

/// The match that gives every input that `logged` has. The error says why there is none.
pub fn find_match(paste: &Paste, logged: &Replay, league: Option<League>) -> Result<Match> {
    ensure!(!paste.turns.is_empty(), "the paste has no finished turn");
    let side = logged.home_side();
    let first = logged.observation(side, Turn::FIRST).context("the first input is missing")?;
    let board = start_board(&logged.maze, side, first)?;
    let leagues = match (league, &board.teams[side][..]) {
        (Some(league), _) => vec![league],
        (None, [Pac { kind: PacType::Neutral, .. }]) => vec![League::Wood2],
        (None, [Pac { kind: PacType::Neutral, .. }, ..]) => vec![League::Wood1],
        // These differ only in listing dead pacs.
        (None, _) => vec![League::Silver, League::Bronze],
    };
    let start = Start::Position(Position { maze: logged.maze.clone(), board });
    let mut record = Match::new(start, League::default(), logged.names.clone());
    record.turns = paste.turns.clone();
    record.unfinished = paste.unfinished.clone();

    let mut furthest = Turn::FIRST;
    for league in leagues {
        record.league = league;
        match first_difference(&record, logged) {
            Some(turn) => furthest = furthest.max(turn),
            None => return Ok(record),
        }
    }
    bail!("the referee's game differs from the paste on turn {furthest}")
}

/// Enemies out of sight stand opposite their twins, and every other cell out of sight has a pellet.
fn start_board(maze: &Maze, side: Player, first: &Observation) -> Result<Board> {
    let mut ours: Vec<Pac> = first.my_pacs().collect();
    ours.sort_by_key(|pac| pac.id);
    let is_whole_team =
        !ours.is_empty() && ours.iter().enumerate().all(|(index, pac)| pac.id.index() == index);
    let has_no_score = first.my_score == 0 && first.enemy_score == 0;
    ensure!(is_whole_team && has_no_score, "the first input is not that of turn 1");
    let mut theirs = Vec::new();
    for pac in &ours {
        if let Some(twin) = first.enemies().find(|enemy| enemy.id == pac.id) {
            theirs.push(twin);
        } else {
            let cell = maze.mirror(pac.cell).context("the maze is not symmetric")?;
            theirs.push(Pac { cell, ..*pac });
        }
    }

    let mut points = maze.filled(1);
    // A log may leave the pellets out.
    if !first.pellets.is_empty() {
        for cell in first.sight(maze) {
            points[cell] = u8::from(first.pellets.contains(&cell));
        }
    }
    for &cell in &first.supers {
        points[cell] = SUPER_POINTS;
    }
    for pac in ours.iter().chain(&theirs) {
        points[pac.cell] = 0;
    }
    Ok(Board {
        teams: PerPlayer::by_side(side, ours, theirs),
        points,
        scores: PerPlayer::default(),
    })
}

/// The first turn whose logged input is not the referee's, or before which the referee ends the
/// game.
fn first_difference(record: &Match, logged: &Replay) -> Option<Turn> {
    let mut game = record.new_game();
    for (turn, replies) in Turn::all().zip(record.turns.iter().chain(&record.unfinished)) {
        if game.is_over() {
            return Some(turn);
        }
        for side in logged.sides() {
            let Some(seen) = logged.observation(side, turn) else { continue };
            if !agrees(seen, &game.observe(side)) {
                return Some(turn);
            }
        }
        game.play_turn(answers(replies));
    }
    None
}

/// A bot may log its input in any order, and may leave the pellets out.
fn agrees(logged: &Observation, real: &Observation) -> bool {
    logged.my_score == real.my_score
        && logged.enemy_score == real.enemy_score
        && logged.pacs.len() == real.pacs.len()
        && logged.pacs.iter().all(|seen| real.pacs.contains(seen))
        && is_same_or_left_out(&logged.pellets, &real.pellets)
        && is_same_or_left_out(&logged.supers, &real.supers)
}

fn is_same_or_left_out(logged: &[Cell], real: &[Cell]) -> bool {
    let as_set = |cells: &[Cell]| cells.iter().copied().collect::<CellSet>();
    logged.is_empty() || as_set(logged) == as_set(real)
}
