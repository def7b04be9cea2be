//! The chance of winning from a position: a logistic function of a few features, fitted on played
//! matches.
//!
//! It knows nothing of who is playing. It is good enough to draw and to choose what to play out,
//! but never enters a price.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use super::belief::{random, Belief};
use super::fitted::COEFFICIENTS;
use crate::analysis::study::Study;
use crate::bot::geometry::maze_tables::MazeTables;
use crate::game::board::Board;
use crate::game::observation::SUPER_POINTS;
use crate::game::pac::Player;
use crate::game::referee::Game;
use crate::game::turn::Turn;

pub const FEATURE_COUNT: usize = COEFFICIENTS.len();
/// Without the truth, a turn's chance is the mean over so many positions drawn from the side's
/// belief.
const DRAWS: u64 = 16;
/// The head start, in cells, at which a super pellet or a pellet counts as wholly a team's own.
const SUPER_HEAD_START: f64 = 4.0;
const PELLET_HEAD_START: f64 = 8.0;
/// A pellet is within a team's reach if it is nearer than this, and the more so the nearer.
const REACH: f64 = 8.0;

/// The studied side's chance of winning, at the start of each turn whose input is known.
pub fn win_chances(study: &Study) -> Vec<Option<f64>> {
    let chance = |game: &Game, turn| win_chance(&study.tables, game.board(), turn, study.side);
    let true_game = |turn| study.replay.true_game(turn);
    let is_all_true = study.replay.turns().all(|turn| true_game(turn).is_some());
    let beliefs = if is_all_true { Vec::new() } else { Belief::by_turn(study) };
    let chance_on = |turn: Turn| {
        if let Some(game) = true_game(turn) {
            return Some(chance(game, turn));
        }
        let belief = beliefs[turn.index()].as_ref()?;
        let draws = (0..DRAWS).map(|seed| chance(&belief.draw(&mut random(seed)), turn));
        Some(draws.sum::<f64>() / DRAWS as f64)
    };
    study.replay.turns().map(chance_on).collect()
}

/// Bends a `curve` so that it passes through the chances that were `measured` on some turns.
///
/// The fitted function does not know the players, and playouts do. Its error, in log-odds, is taken
/// to change evenly between those turns, and to be 0 at the two ends of the match.
pub fn pass_through(curve: &mut [Option<f64>], measured: &[(Turn, f64)]) {
    let mut errors = BTreeMap::from([(0, 0.0), (curve.len().saturating_sub(1), 0.0)]);
    for &(turn, chance) in measured {
        if let Some(fitted) = curve[turn.index()] {
            errors.insert(turn.index(), log_odds(chance) - log_odds(fitted));
        }
    }
    for ((&first, &first_error), (&last, &last_error)) in errors.iter().zip(errors.iter().skip(1)) {
        if first_error == 0.0 && last_error == 0.0 {
            continue;
        }
        for (index, chance) in curve.iter_mut().enumerate().take(last).skip(first + 1) {
            let along = (index - first) as f64 / (last - first) as f64;
            let error = first_error + along * (last_error - first_error);
            *chance = chance.map(|fitted| logistic(log_odds(fitted) + error));
        }
    }
    for &(turn, chance) in measured {
        curve[turn.index()] = curve[turn.index()].and(Some(chance));
    }
}

/// No number of playouts makes a result certain.
fn log_odds(chance: f64) -> f64 {
    let chance = chance.clamp(0.01, 0.99);
    (chance / (1.0 - chance)).ln()
}

/// The chance that `side` wins from `board`, at the start of `turn`. A draw counts as half a win.
pub fn win_chance(tables: &MazeTables, board: &Board, turn: Turn, side: Player) -> f64 {
    let terms = features(tables, board, turn, side).into_iter().zip(COEFFICIENTS);
    logistic(terms.map(|(feature, coefficient)| feature * coefficient).sum())
}

pub fn logistic(log_odds: f64) -> f64 {
    1.0 / (1.0 + (-log_odds).exp())
}

/// 1 for a win, 0.5 for a draw and 0 for a loss.
pub fn result(board: &Board, side: Player) -> f64 {
    match board.scores[side].cmp(&board.scores[side.opponent()]) {
        Ordering::Greater => 1.0,
        Ordering::Equal => 0.5,
        Ordering::Less => 0.0,
    }
}

/// Each is our figure less the enemy's, so the two sides' chances add up to 1. The first two are
/// the lead alone.
pub fn features(
    tables: &MazeTables,
    board: &Board,
    turn: Turn,
    side: Player,
) -> [f64; FEATURE_COUNT] {
    let living = |player: Player| board.teams[player].iter().filter(|pac| pac.is_alive());
    let mut supers = 0.0;
    let mut territory = 0.0;
    let mut in_reach = 0.0;
    for (cell, &points) in board.points.entries().filter(|(_, &points)| points > 0) {
        let [ours, theirs] = [side, side.opponent()].map(|player| {
            let nearest = living(player).map(|pac| tables.distance(pac.cell, cell)).min();
            nearest.unwrap_or(tables.maze.cell_count()) as f64
        });
        if points == SUPER_POINTS {
            supers += f64::from(points) * ((theirs - ours) / SUPER_HEAD_START).clamp(-1.0, 1.0);
        } else {
            territory += ((theirs - ours) / PELLET_HEAD_START).clamp(-1.0, 1.0);
            in_reach += (theirs.min(REACH) - ours.min(REACH)) / REACH;
        }
    }
    let our_pacs = living(side).count() as f64;
    let their_pacs = living(side.opponent()).count() as f64;
    // Near the turn limit, what cannot be eaten in time no longer counts.
    let edible = (our_pacs + their_pacs) * (Turn::LAST.since(turn) + 1) as f64;
    let open = edible.min(board.points_left().into());
    let pac_balance = open * (our_pacs - their_pacs) / (our_pacs + their_pacs).max(1.0);

    let lead = f64::from(board.scores[side]) - f64::from(board.scores[side.opponent()]);
    let spread = (open + 10.0).sqrt();
    [lead, lead * spread / (open + 1.0), pac_balance, supers, territory, in_reach]
        .map(|points| points / spread)
}
