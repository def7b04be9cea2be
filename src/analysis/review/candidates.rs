//! The moves that were not played and are worth a first look.

use super::misfortune::Misfortune;
use super::moment::faces_same_choice;
use super::price::Prices;
use super::rollout::{Continuation, MOST_REPEATED_TURNS};
use super::second_opinion::Rating;
use crate::analysis::pac_turn::PacTurn;
use crate::analysis::study::Study;
use crate::bot::forced_move::Move;
use crate::game::command::Command;
use crate::game::pac::PacId;
use crate::game::path::Stride;
use crate::game::turn::Turn;

/// A match is as good as decided while one side's chance stays below this.
const HOPELESS: f64 = 0.03;
/// Every kind of move is tried so many turns before a death, and this near to an enemy in sight.
const TURNS_BEFORE_DEATH: usize = 2;
const FIGHT_DISTANCE: usize = 3;
/// Another way is plausible if it loses at most so many steps more than the way taken.
const PLAUSIBLE_STEPS: f64 = 1.3;
/// How much a coming fall in win chance counts for trying a candidate, against its price so far.
const FALL_SHARE: f64 = 0.2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Candidate {
    pub turn: Turn,
    pub pac: PacId,
    pub better: Move,
    /// The part of its price that needs no rollouts.
    pub price_so_far: f64,
    pub misfortune: Option<Misfortune>,
    /// The pac died of a danger that was in plain sight, and this move was safe from it.
    pub avoids_plain_death: bool,
    /// How long rollouts repeat the match: to the end of the slips that start here, or up to the
    /// misfortune.
    repeated_turns: usize,
}

impl Candidate {
    pub fn as_played(&self) -> Continuation {
        Continuation { turn: self.turn, repeated_turns: self.repeated_turns, change: None }
    }

    pub fn as_advised(&self) -> Continuation {
        Continuation { change: Some((self.pac, self.better)), ..self.as_played() }
    }

    pub fn is_same_decision(&self, other: &Self) -> bool {
        (self.turn, self.pac) == (other.turn, other.pac)
    }

    pub fn is_same_slip(&self, other: &Self, study: &Study) -> bool {
        let is_close = self.turn.index().abs_diff(other.turn.index()) < MOST_REPEATED_TURNS;
        self.pac == other.pac
            && (is_close || faces_same_choice(study, self.pac, self.turn, other.turn))
    }
}

/// The most promising first: by their price so far, and by how far the win chance was about to
/// fall.
pub fn find(prices: &Prices<'_>, win_chance: &[f64]) -> Vec<Candidate> {
    let study = prices.rollouts.study;
    let mut candidates: Vec<(f64, Candidate)> = Vec::new();
    for turn in study.replay.turns() {
        let ahead = || win_chance[turn.index()..].iter().take(2 * MOST_REPEATED_TURNS);
        if ahead().all(|&chance| chance < HOPELESS)
            || ahead().all(|&chance| chance > 1.0 - HOPELESS)
        {
            continue;
        }
        let fall = ahead().map(|chance| win_chance[turn.index()] - chance).fold(0.0, f64::max);
        for pac_turn in study.pac_turns(turn) {
            let pac = pac_turn.pac.id;
            let misfortune = Misfortune::after(prices.rollouts, &prices.opinion, turn, pac);
            let repeated_turns = match misfortune {
                Some(_) => prices.opinion.turns_until_blunder(turn, pac).count(),
                None => prices.opinion.slips_from(turn, pac).len().max(1),
            };
            for better in alternatives(prices, turn, pac_turn).unwrap_or_default() {
                let price_so_far =
                    prices.of_gains(turn, prices.gains(turn, pac, better).unwrap_or_default());
                let avoids_plain_death = pac_turn.death.is_some()
                    && prices.opinion.of_played(turn, pac).is_some_and(|played| played.is_deadly)
                    && prices
                        .opinion
                        .of_move(turn, pac, better)
                        .is_some_and(|better| !better.is_deadly);
                let candidate = Candidate {
                    turn,
                    pac,
                    better,
                    price_so_far,
                    misfortune,
                    avoids_plain_death,
                    repeated_turns,
                };
                candidates.push((price_so_far + FALL_SHARE * fall, candidate));
            }
        }
    }
    candidates.sort_by(|a, b| b.0.total_cmp(&a.0));
    candidates.into_iter().map(|(_, candidate)| candidate).collect()
}

/// The default engine's own choice and the other plausible ways. In trouble, every other move too.
fn alternatives(prices: &Prices<'_>, turn: Turn, pac_turn: &PacTurn) -> Option<Vec<Move>> {
    let (study, pac) = (prices.rollouts.study, &pac_turn.pac);
    let (tables, maze) = (&study.tables, &study.tables.maze);
    let (ratings, played) =
        (prices.opinion.ratings(turn, pac.id), prices.opinion.of_played(turn, pac.id)?);
    let dies_soon = turn
        .through(turn.offset(TURNS_BEFORE_DEATH as isize))
        .any(|later| study.pac_turn(later, pac.id).is_some_and(|later| later.death.is_some()));
    let mut enemies = study.replay.observation(study.side, turn)?.enemies();
    let is_fighting = enemies.any(|enemy| tables.distance(pac.cell, enemy.cell) <= FIGHT_DISTANCE);
    let stride = Stride::of(maze, pac, played.command);

    let is_worth_trying = |rating: &&Rating| match *Stride::of(maze, pac, rating.command).cells() {
        _ if dies_soon || rating.command == ratings[0].command => true,
        [] => is_fighting,
        // A fast pac passes half of its junctions in mid-move.
        [first] if stride.cells().first() == Some(&first) => false,
        _ => {
            is_fighting
                || played.command != Command::Speed
                    && rating.lost_steps <= played.lost_steps + PLAUSIBLE_STEPS
        }
    };
    let mut moves: Vec<Move> = Vec::new();
    for &Rating { command, .. } in ratings.iter().filter(is_worth_trying) {
        let action = match Move::of(maze, pac, command) {
            way @ Move::Go(_) if way.is_made_by(maze, pac, played.command) => {
                Move::Command(command)
            }
            action => action,
        };
        if !action.is_made_by(maze, pac, played.command) && !moves.contains(&action) {
            moves.push(action);
        }
    }
    Some(moves)
}
