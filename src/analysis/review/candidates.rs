//! The moves that were not played and are worth a first look.

use anyhow::Result;

use super::playout::Playouts;
use crate::analysis::pac_turn::{possible_commands, CommandResult, PacTurn};
use crate::analysis::study::Study;
use crate::bot::forced_move::Move;
use crate::bot::plan::decision::Decision;
use crate::bot::plan::team::quick_plan;
use crate::bot::search::route::Query;
use crate::bot::search::searcher::Searcher;
use crate::game::command::Command;
use crate::game::pac::PacId;
use crate::game::path::Stride;
use crate::game::turn::Turn;
use crate::replay::preset::default_weights;

/// A match is as good as decided while one side's chance stays below this for so many turns.
const HOPELESS: f64 = 0.02;
const TURNS_AHEAD: usize = 8;
/// Every kind of move is tried so many turns before a death, and this near to an enemy in sight.
const TURNS_BEFORE_DEATH: isize = 2;
const FIGHT_DISTANCE: usize = 3;
/// Another way is plausible if its best route scores this share of that of the way taken.
const PLAUSIBLE_SHARE: f64 = 0.75;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Candidate {
    pub turn: Turn,
    pub pac: PacId,
    pub better: Move,
}

/// Those of the turns with most at stake come first. No move is tried where `is_excluded` says so.
pub fn find(
    playouts: &Playouts<'_>,
    win_chance: &[Option<f64>],
    is_excluded: impl Fn(Turn, PacId) -> bool,
) -> Result<Vec<Candidate>> {
    let study = playouts.study;
    let weights = default_weights();
    let has_forfeit = [study.side, study.side.opponent()].map(|side| study.replay.forfeit(side));
    let mut candidates: Vec<(f64, Candidate)> = Vec::new();
    for turn in study.replay.turns() {
        playouts.progress.check()?;
        if turn == study.replay.last_turn() && has_forfeit != [None, None] {
            break;
        }
        let Some(stake) = stake(&win_chance[turn.index()..]) else { continue };
        let Some(belief) = playouts.belief(turn) else { continue };
        for decision in &quick_plan(&belief.memory, &weights).decisions {
            let pac = decision.pac.id;
            let Some(pac_turn) = study.pac_turn(turn, pac) else { continue };
            if is_excluded(turn, pac) && pac_turn.death.is_none() {
                continue;
            }
            let own_choice = Move::of(&study.tables.maze, &decision.pac, decision.command);
            for better in alternatives(study, turn, pac_turn, decision) {
                let priority = if better == own_choice { 2.0 * stake } else { stake };
                candidates.push((priority, Candidate { turn, pac, better }));
            }
        }
    }
    candidates.sort_by(|a, b| b.0.total_cmp(&a.0));
    Ok(candidates.into_iter().map(|(_, candidate)| candidate).collect())
}

/// How open the match is, and how far the chance is about to fall. `None` if it is decided.
fn stake(from_now_on: &[Option<f64>]) -> Option<f64> {
    let now = from_now_on[0]?;
    let ahead = from_now_on.iter().take(TURNS_AHEAD).flatten();
    let lowest = ahead.clone().fold(now, |lowest, &chance| lowest.min(chance));
    let highest = ahead.fold(now, |highest, &chance| highest.max(chance));
    let is_open = highest > HOPELESS && lowest < 1.0 - HOPELESS;
    is_open.then_some(now * (1.0 - now) + now - lowest)
}

/// The default engine's own choice and the other plausible ways. In trouble, every other move too.
fn alternatives(study: &Study, turn: Turn, pac_turn: &PacTurn, decision: &Decision) -> Vec<Move> {
    let maze = &study.tables.maze;
    let pac = &pac_turn.pac;
    let played = match (pac_turn.result, pac_turn.given_command(maze)) {
        (_, None) => return Vec::new(),
        (CommandResult::Ignored(_), _) => Command::Wait,
        (_, Some(command)) => command,
    };
    // The team-mates need not have done what the engine would, so their reservations do not count.
    let mut problem = decision.problem.clone();
    problem.barriers.clear();
    let mut searcher = Searcher::new(&study.tables, &problem);
    let mut route_score = |command| {
        let stride = Stride::of(maze, pac, command);
        let route = searcher.search(Query { starting_with: stride.cells(), ..Query::default() });
        route.map_or(0.0, |route| route.score)
    };
    let least_score = PLAUSIBLE_SHARE * route_score(played);
    let is_in_trouble = is_in_trouble(study, turn, pac_turn);

    let mut moves = Vec::new();
    for command in possible_commands(&study.tables, pac) {
        let action = alternative_to(study, pac_turn, played, command);
        let is_whole_move = Stride::of(maze, pac, command).cells().len() == pac.stride();
        let is_worth_trying = is_in_trouble
            || Move::Command(command).is_made_by(maze, pac, decision.command)
            || (is_whole_move && !played.is_ability() && route_score(command) >= least_score);
        if is_worth_trying && !action.is_made_by(maze, pac, played) && !moves.contains(&action) {
            moves.push(action);
        }
    }
    moves
}

/// `command` as a direction, unless that is the direction played. A fast pac passes half of its
/// junctions in mid-move, and then only the command tells the two apart.
fn alternative_to(study: &Study, pac_turn: &PacTurn, played: Command, command: Command) -> Move {
    let maze = &study.tables.maze;
    match Move::of(maze, &pac_turn.pac, command) {
        way @ Move::Go(_) if way.is_made_by(maze, &pac_turn.pac, played) => Move::Command(command),
        action => action,
    }
}

fn is_in_trouble(study: &Study, turn: Turn, pac_turn: &PacTurn) -> bool {
    let pac = &pac_turn.pac;
    let soon = turn.through(turn.offset(TURNS_BEFORE_DEATH));
    let mut outcomes = soon.filter_map(|later| study.pac_turn(later, pac.id));
    let mut enemies =
        study.replay.observation(study.side, turn).into_iter().flat_map(|seen| seen.enemies());
    outcomes.any(|outcome| outcome.death.is_some())
        || enemies.any(|enemy| study.tables.distance(pac.cell, enemy.cell) <= FIGHT_DISTANCE)
}
