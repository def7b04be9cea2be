//! One way that a match went, with what has been worked out about each side.

use std::sync::Arc;

use super::shared::Shared;
use crate::analysis::activity::{lanes, Lane};
use crate::analysis::incidents::{self, Incident};
use crate::analysis::review::win_chance;
use crate::analysis::study::{Reproduction, Study};
use crate::analysis::trails::Trails;
use crate::analysis::what_if::changes::{changes_by_engine, Change};
use crate::game::board::Board;
use crate::game::pac::Player;
use crate::game::referee::Game;
use crate::game::turn::Turn;
use crate::replay::match_file::Fork;
use crate::replay::Replay;

pub struct Line {
    pub replay: Arc<Replay>,
    home: Side,
    away: Option<Side>,
}

pub struct Side {
    pub study: Shared<Study>,
    pub reproduction: Reproduction,
    pub incidents: Vec<Incident>,
    pub engine_changes: Vec<Change>,
    pub lanes: Vec<Lane>,
    /// At the start of each turn, and then the result if the match has one.
    pub win_chances: Vec<f64>,
    pub trails: Trails,
}

impl Line {
    /// Searches every turn again, which is slow. `home` is the user's side, and must have a view.
    pub fn new(replay: Replay, home: Player) -> Self {
        let replay = Arc::new(replay);
        let away =
            replay.views[home.opponent()].is_some().then(|| Side::new(&replay, home.opponent()));
        Self { home: Side::new(&replay, home), away, replay }
    }

    pub fn from_home_side(replay: Replay) -> Self {
        let home = replay.home_side();
        Self::new(replay, home)
    }

    /// The user's side.
    pub fn home(&self) -> Player {
        self.home.study.side
    }

    /// That player's side, or the only one that a log has.
    pub fn side(&self, player: Player) -> &Side {
        self.away.as_ref().filter(|away| away.study.side == player).unwrap_or(&self.home)
    }

    pub fn fork(&self) -> Option<&Fork> {
        self.replay.truth.as_ref()?.record.fork.as_ref()
    }

    /// The furthest that the cursor can go: to the final position where that is known, else to the
    /// last turn.
    pub fn end(&self) -> Turn {
        let last = self.replay.last_turn();
        if self.true_board(last.next()).is_some() {
            last.next()
        } else {
            last
        }
    }

    /// The board at the start of `turn`, or the final position for the turn after the last.
    pub fn true_board(&self, turn: Turn) -> Option<&Board> {
        let truth = self.replay.truth.as_ref()?;
        let end = (turn.index() == truth.turns.len()).then_some(&truth.end);
        truth.turns.get(turn.index()).map(|true_turn| &true_turn.game).or(end).map(Game::board)
    }

    /// The first turn on which the position or an answer is not as in `other`.
    pub fn first_difference(&self, other: &Self) -> Turn {
        let differs = |&turn: &Turn| {
            let answer = |line: &Self, side| {
                line.replay.view_turn(side, turn).map(|entry| entry.answer.clone())
            };
            self.true_board(turn) != other.true_board(turn)
                || Player::BOTH.into_iter().any(|side| answer(self, side) != answer(other, side))
        };
        self.replay.turns().find(differs).unwrap_or(self.replay.last_turn())
    }

    /// Whether this is the `earlier` line with more turns, or the same ones.
    pub fn continues(&self, earlier: &Self) -> bool {
        let side = earlier.home();
        let is_kept = |turn| {
            let before = earlier.replay.observation(side, turn);
            before.is_none() || before == self.replay.observation(side, turn)
        };
        self.replay.maze == earlier.replay.maze && earlier.replay.turns().all(is_kept)
    }
}

impl Side {
    fn new(replay: &Arc<Replay>, player: Player) -> Self {
        let study = Study::new(replay.clone(), player);
        let incidents = incidents::find(&study);
        let end = replay.truth.as_ref().map(|truth| &truth.end).filter(|end| end.is_over());
        let result = end.map(|end| win_chance::result(end.board(), player));
        Self {
            win_chances: win_chance::win_chances(&study).into_iter().chain(result).collect(),
            reproduction: study.reproduction(),
            lanes: lanes(&study, &incidents),
            incidents,
            trails: Trails::new(&study),
            engine_changes: changes_by_engine(&study),
            study: Shared::new(study),
        }
    }
}
