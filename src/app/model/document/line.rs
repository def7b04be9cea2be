//! One way that a match went, with what has been worked out about each side.

use std::cmp::Ordering;
use std::sync::Arc;

use crate::analysis::activity::{lanes, Lane};
use crate::analysis::incidents::{self, Incident};
use crate::analysis::review::win_chance;
use crate::analysis::study::{Reproduction, Study};
use crate::analysis::trails::Trails;
use crate::analysis::what_if::changes::{changes_by_engine, Change};
use crate::app::model::shared::Shared;
use crate::bot::geometry::maze_tables::MazeTables;
use crate::game::board::Board;
use crate::game::pac::{PerPlayer, Player};
use crate::game::referee::Game;
use crate::game::turn::Turn;
use crate::replay::match_file::Fork;
use crate::replay::Replay;

pub struct Line {
    pub replay: Arc<Replay>,
    pub outline: Outline,
    home: Side,
    away: Option<Side>,
}

pub struct Side {
    pub study: Shared<Study>,
    pub reproduction: Reproduction,
    pub incidents: Vec<Incident>,
    pub engine_changes: Vec<Change>,
    pub lanes: Vec<Lane>,
    pub trails: Trails,
}

/// How a line went, as far as the timeline and the list of lines show it.
pub struct Outline {
    pub scores: PerPlayer<u16>,
    /// Whether the file shows the end of the game.
    pub is_over: bool,
    /// Whether a preset plays in place of an opponent that cannot be run.
    pub has_stand_in: bool,
    pub last_turn: Turn,
    /// Red's lead at the start of each known turn, and then at the end.
    pub leads: Vec<(Turn, i32)>,
    /// Red's at the start of each turn that is known, and then the result if there is one.
    win_chances: Vec<Option<f64>>,
}

impl Line {
    /// Searches every turn again, which is slow. `home` is the user's side, and must have a view.
    pub fn new(replay: Replay, home: Player) -> Self {
        let replay = Arc::new(replay);
        let away =
            replay.views[home.opponent()].is_some().then(|| Side::new(&replay, home.opponent()));
        let home = Side::new(&replay, home);
        Self { outline: Outline::of_study(&home.study), home, away, replay }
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
        self.replay.true_game(turn).map(Game::board)
    }

    /// Whether this is the `earlier` line with more turns, or the same ones.
    pub fn continues(&self, earlier: &Self) -> bool {
        let side = earlier.home();
        self.replay.maze == earlier.replay.maze
            && earlier.replay.turns().all(|turn| {
                let before = earlier.replay.observation(side, turn);
                before.is_none() || before == self.replay.observation(side, turn)
            })
    }
}

impl Side {
    fn new(replay: &Arc<Replay>, player: Player) -> Self {
        let study = Study::new(replay.clone(), player);
        let incidents = incidents::find(&study);
        Self {
            reproduction: study.reproduction(),
            lanes: lanes(&study, &incidents),
            incidents,
            trails: Trails::new(&study),
            engine_changes: changes_by_engine(&study),
            study: Shared::new(study),
        }
    }
}

impl Outline {
    fn of_study(study: &Study) -> Self {
        let chances = win_chance::win_chances(study).into_iter();
        let for_red = chances.map(|chance| Some(for_side(study.side, chance?)));
        Self::new(&study.replay, for_red.collect())
    }

    /// Quicker than a study, for a replay that has the truth.
    pub fn of_truth(replay: &Replay) -> Self {
        let tables = MazeTables::new(replay.maze.clone());
        let mut chances = Vec::new();
        for turn in replay.turns() {
            let board = replay.true_turn(turn).map(|true_turn| true_turn.game.board());
            let chance =
                board.map(|board| win_chance::win_chance(&tables, board, turn, Player::Red));
            chances.push(chance);
        }
        Self::new(replay, chances)
    }

    fn new(replay: &Replay, mut win_chances: Vec<Option<f64>>) -> Self {
        let end = replay.truth.as_ref().map(|truth| &truth.end).filter(|end| end.is_over());
        if let Some(end) = end {
            win_chances.push(Some(win_chance::result(end.board(), Player::Red)));
        }
        let fork = replay.truth.as_ref().and_then(|truth| truth.record.fork.as_ref());
        let rival = fork.and_then(|fork| fork.takeovers[fork.player.opponent()].as_ref());
        Self {
            has_stand_in: replay.drawn_start().is_some()
                || rival.is_some_and(|it| it.is_stand_in()),
            scores: replay.scores(),
            is_over: end.is_some(),
            last_turn: replay.last_turn(),
            leads: replay.leads().collect(),
            win_chances,
        }
    }

    /// At the start of each turn that is known, and then the result if there is one.
    pub fn win_chances(&self, side: Player) -> impl Iterator<Item = (Turn, f64)> + '_ {
        let turns = (0..).map(Turn::from_index).zip(&self.win_chances);
        turns.filter_map(move |(turn, &chance)| Some((turn, for_side(side, chance?))))
    }

    pub fn margin(&self, side: Player) -> i32 {
        i32::from(self.scores[side]) - i32::from(self.scores[side.opponent()])
    }

    /// `Greater` is a win for `side`. `None` if the file does not show the end.
    pub fn result(&self, side: Player) -> Option<Ordering> {
        self.is_over.then(|| self.margin(side).cmp(&0))
    }
}

/// Turns red's win chance into that of `side`, or back.
fn for_side(side: Player, chance: f64) -> f64 {
    match side {
        Player::Red => chance,
        Player::Blue => 1.0 - chance,
    }
}
