//! The chance of winning from a position: a logistic function of a few features, fitted on played
//! matches.
//!
//! It knows nothing of who is playing. It is good enough to draw and to end a rollout, but not to
//! judge a move.

use std::cmp::Ordering;

use super::belief::{random, Belief};
use crate::analysis::study::Study;
use crate::bot::geometry::maze_tables::MazeTables;
use crate::game::board::Board;
use crate::game::observation::SUPER_POINTS;
use crate::game::pac::Player;
use crate::game::turn::Turn;

pub const FEATURE_COUNT: usize = 6;
/// One for each of [`features`]. `validate fit` prints this line.
const COEFFICIENTS: [f64; FEATURE_COUNT] = [0.835, 1.484, 1.296, 0.262, 0.212, 1.065];
/// Without the truth, a turn's chance is the mean over so many positions drawn from the side's
/// belief.
const DRAWS: u64 = 16;
/// The head start, in cells, at which a super pellet or a pellet counts as wholly a team's own.
const SUPER_HEAD_START: f64 = 4.0;
const PELLET_HEAD_START: f64 = 8.0;
/// A pellet is within a team's reach if it is nearer than this, and the more so the nearer.
const REACH: f64 = 8.0;

/// The studied side's chance of winning, at the start of each turn.
pub fn win_chances(study: &Study) -> Vec<f64> {
    Positions::new(study).win_chances()
}

/// The chance that `side` wins from `board`, at the start of `turn`. A draw counts as half a win.
pub fn win_chance(tables: &MazeTables, board: &Board, turn: Turn, side: Player) -> f64 {
    win_chance_by_forecast(tables, board, board, turn, side)
}

/// The same, if `board` is expected to lead to `forecast`. A forecast settles nothing, so as much
/// stays open.
pub(super) fn win_chance_by_forecast(
    tables: &MazeTables,
    board: &Board,
    forecast: &Board,
    turn: Turn,
    side: Player,
) -> f64 {
    logistic(log_odds(features_by_forecast(tables, board, forecast, turn, side)))
}

fn log_odds(features: [f64; FEATURE_COUNT]) -> f64 {
    features.iter().zip(COEFFICIENTS).map(|(feature, coefficient)| feature * coefficient).sum()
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
    features_by_forecast(tables, board, board, turn, side)
}

fn features_by_forecast(
    tables: &MazeTables,
    now: &Board,
    board: &Board,
    turn: Turn,
    side: Player,
) -> [f64; FEATURE_COUNT] {
    let teams = [side, side.opponent()]
        .map(|player| board.teams[player].iter().filter(|pac| pac.is_alive()));
    let (mut left, mut supers, mut territory, mut in_reach) = (0.0, 0.0, 0.0, 0.0);
    for (cell, &points) in board.points.entries().filter(|(_, &points)| points > 0) {
        let nearest =
            teams.clone().map(|team| team.map(|pac| tables.distance(pac.cell, cell)).min());
        let [ours, theirs] =
            nearest.map(|distance| distance.unwrap_or(tables.maze.cell_count()) as f64);
        left += f64::from(points);
        if points == SUPER_POINTS {
            supers += f64::from(points) * ((theirs - ours) / SUPER_HEAD_START).clamp(-1.0, 1.0);
        } else {
            territory += ((theirs - ours) / PELLET_HEAD_START).clamp(-1.0, 1.0);
            in_reach += (theirs.min(REACH) - ours.min(REACH)) / REACH;
        }
    }
    let [our_pacs, their_pacs] = teams.map(|team| team.count() as f64);
    // Near the turn limit, what cannot be eaten in time no longer counts.
    let edible = (our_pacs + their_pacs) * (Turn::LAST.since(turn) + 1) as f64;
    let open = edible.min(now.points_left().into());
    let pac_balance = edible.min(left) * (our_pacs - their_pacs) / (our_pacs + their_pacs).max(1.0);

    let lead = f64::from(board.scores[side]) - f64::from(board.scores[side.opponent()]);
    let spread = (open + 10.0).sqrt();
    [lead, lead * spread / (open + 1.0), pac_balance, supers, territory, in_reach]
        .map(|points| points / spread)
}

/// The position on each turn of a match: the true one, or several that the studied side might
/// believe in.
pub(super) struct Positions(Vec<Vec<Odds>>);

/// How one position stands, in log-odds.
struct Odds {
    now: f64,
    /// What each further point of lead adds.
    per_point: f64,
    points_left: f64,
}

impl Positions {
    pub fn new(study: &Study) -> Self {
        let boards: Vec<Vec<Board>> = match &study.replay.truth {
            Some(truth) => {
                let game =
                    |turn| study.replay.true_turn(turn).map_or(&truth.end, |played| &played.game);
                study.replay.turns().map(|turn| vec![game(turn).board().clone()]).collect()
            }
            None => {
                let draws = |belief: Belief<'_>| {
                    (0..DRAWS).map(|seed| belief.draw(&mut random(seed))).collect()
                };
                Belief::by_turn(study)
                    .into_iter()
                    .map(|belief| belief.map_or(Vec::new(), draws))
                    .collect()
            }
        };
        let odds = |turn, mut board: Board| {
            let log_odds =
                |board: &Board| log_odds(features(&study.tables, board, turn, study.side));
            let now = log_odds(&board);
            board.scores[study.side] = board.scores[study.side].saturating_add(1);
            Odds { now, per_point: log_odds(&board) - now, points_left: board.points_left().into() }
        };
        let of_turn = |(turn, boards): (Turn, Vec<Board>)| {
            boards.into_iter().map(|board| odds(turn, board)).collect()
        };
        Self(Turn::all().zip(boards).map(of_turn).collect())
    }

    /// A turn that the file lacks keeps the chance of the one before.
    pub fn win_chances(&self) -> Vec<f64> {
        let carry = |last: &mut f64, turn| {
            *last = self.chance_with(turn, 0.0).unwrap_or(*last);
            Some(*last)
        };
        Turn::first(self.0.len()).scan(0.5, carry).collect()
    }

    /// The win chance that hangs on so many `points` of lead on `turn`.
    pub fn worth(&self, turn: Turn, points: f64) -> f64 {
        let [more, fewer] =
            [points / 2.0, -points / 2.0].map(|extra| self.chance_with(turn, extra));
        more.zip(fewer).map_or(0.0, |(more, fewer)| more - fewer)
    }

    /// The points on the board on `turn`.
    pub fn points_left(&self, turn: Turn) -> f64 {
        let positions = self.0.get(turn.index()).map_or(&[][..], Vec::as_slice);
        positions.iter().map(|odds| odds.points_left).sum::<f64>() / positions.len().max(1) as f64
    }

    fn chance_with(&self, turn: Turn, extra_points: f64) -> Option<f64> {
        let positions = self.0.get(turn.index()).filter(|positions| !positions.is_empty())?;
        let chances =
            positions.iter().map(|odds| logistic(odds.now + extra_points * odds.per_point));
        Some(chances.sum::<f64>() / positions.len() as f64)
    }
}
