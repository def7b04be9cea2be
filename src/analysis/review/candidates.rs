//! The moves that were not played and are worth a first look.

use anyhow::Result;

use super::rollout::{Continuation, Rollouts, REPEATED_TURNS};
use crate::analysis::pac_turn::{possible_commands, PacTurn};
use crate::bot::forced_move::Move;
use crate::bot::plan::decision::Decision;
use crate::bot::plan::team::quick_plan;
use crate::bot::search::route::Query;
use crate::game::cell::Cell;
use crate::game::command::Command;
use crate::game::pac::PacId;
use crate::game::path::Stride;
use crate::game::turn::Turn;
use crate::replay::preset::default_weights;

/// A match is as good as decided while one side's chance stays below this.
const HOPELESS: f64 = 0.03;
/// Every kind of move is tried so many turns before a death, and this near to an enemy in sight.
const TURNS_BEFORE_DEATH: usize = 2;
const FIGHT_DISTANCE: usize = 3;

/// Another way is plausible if the default engine gives it this share of the score of the way taken.
const PLAUSIBLE_SHARE: f64 = 0.85;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Candidate {
    pub turn: Turn,
    pub pac: PacId,
    pub better: Move,
    /// Whether it is what the default engine would have done.
    pub is_advised: bool,
}

impl Candidate {
    pub fn continuation(&self) -> Continuation {
        Continuation { turn: self.turn, change: Some((self.pac, self.better)) }
    }

    pub fn is_same_decision(&self, other: &Self) -> bool {
        (self.turn, self.pac) == (other.turn, other.pac)
    }

    /// Rollouts repeat the match for a while, so a slip also shows on the turns before it.
    pub fn is_same_slip(&self, other: &Self) -> bool {
        self.pac == other.pac && self.turn.index().abs_diff(other.turn.index()) < REPEATED_TURNS
    }
}

/// The default engine's own choices first, then by how far the win chance was about to fall.
pub fn find(rollouts: &Rollouts<'_>, win_chance: &[f64]) -> Result<Vec<Candidate>> {
    let (study, weights) = (rollouts.study, default_weights());
    let mut candidates: Vec<(f64, Candidate)> = Vec::new();
    for turn in study.replay.turns() {
        rollouts.progress.check()?;
        let ahead = || win_chance[turn.index()..].iter().take(2 * REPEATED_TURNS);
        let is_decided =
            ahead().all(|&chance| chance < HOPELESS) || ahead().all(|&chance| chance > 1.0 - HOPELESS);
        let Some(belief) = rollouts.belief(turn).filter(|_| !is_decided) else { continue };
        let second_opinion = quick_plan(&belief.memory, &weights);
        let fall = ahead().map(|chance| win_chance[turn.index()] - chance).fold(0.0, f64::max);
        for pac_turn in study.pac_turns(turn) {
            let (maze, pac) = (&study.tables.maze, &pac_turn.pac);
            let Some((played, advice)) = pac_turn.given_command(maze).zip(second_opinion.decision(pac.id))
            else {
                continue;
            };

            for better in alternatives(rollouts, turn, pac_turn, played, advice) {
                let is_advised = better.is_made_by(maze, pac, advice.command);
                candidates.push((
                    fall + f64::from(is_advised),
                    Candidate { turn, pac: pac.id, better, is_advised },
                ));
            }
        }
    }
    candidates.sort_by(|a, b| b.0.total_cmp(&a.0));
    Ok(candidates.into_iter().map(|(_, candidate)| candidate).collect())
}

/// The other plausible ways, and the default engine's `advice`. In trouble, every other move too.
fn alternatives(
    rollouts: &Rollouts<'_>,
    turn: Turn,
    pac_turn: &PacTurn,
    played: Command,
    advice: &Decision,
) -> Vec<Move> {
    let (study, pac) = (rollouts.study, &pac_turn.pac);
    let (tables, maze) = (&study.tables, &study.tables.maze);
    let dies_soon = turn
        .through(turn.offset(TURNS_BEFORE_DEATH as isize))
        .any(|later| study.pac_turn(later, pac.id).is_some_and(|later| later.death.is_some()));
    let enemies = study.replay.observation(study.side, turn).into_iter().flat_map(|seen| seen.enemies());
    let is_fighting =
        enemies.into_iter().any(|enemy| tables.distance(pac.cell, enemy.cell) <= FIGHT_DISTANCE);
    let stride = Stride::of(maze, pac, played);

    let score = |cells: &[Cell]| {
        let query = Query { starting_with: cells, ..Query::default() };
        advice.problem.search(tables, query).map_or(f64::MIN, |route| route.score)
    };
    let least_score = PLAUSIBLE_SHARE * score(stride.cells());
    let is_worth_trying = |command: &Command| match *Stride::of(maze, pac, *command).cells() {
        _ if dies_soon || *command == advice.command => true,
        [] => is_fighting,
        // A fast pac passes half of its junctions in mid-move.
        [first] if stride.cells().first() == Some(&first) => false,
        ref cells => is_fighting || !played.is_ability() && score(cells) >= least_score,
    };
    let mut moves: Vec<Move> = Vec::new();
    for command in possible_commands(tables, pac).into_iter().filter(is_worth_trying) {
        let action = match Move::of(maze, pac, command) {
            way @ Move::Go(_) if way.is_made_by(maze, pac, played) => Move::Command(command),
            action => action,
        };
        if !action.is_made_by(maze, pac, played) && !moves.contains(&action) {
            moves.push(action);
        }
    }
    moves
}
