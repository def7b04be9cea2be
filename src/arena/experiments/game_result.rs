//! What is kept of an arena game: enough to count it, and to play it again.

use std::cmp::Ordering;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::arena::match_runner::MatchRunner;
use crate::arena::players::player_spec::PlayerSpec;
use crate::game::pac::Player;
use crate::game::random::Seed;
use crate::game::referee::Out;
use crate::game::turn::Turn;
use crate::game::MAX_TURNS;
use crate::replay::json::as_text;
use crate::replay::match_file::{Failure, FailureKind, Reply};
use crate::support::label::end_of_stderr;

/// The most stderr that is kept of one side in one game, and of all the games of a run.
const MAX_GAME_STDERR_BYTES: usize = 1 << 20;
const MAX_RUN_STDERR_BYTES: usize = 64 << 20;

/// One game, as the player under test saw it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GameResult {
    #[serde(with = "as_text")]
    pub seed: Seed,
    /// An index into the opponents of the series.
    pub opponent: usize,
    /// The side of the player under test.
    pub side: Player,
    pub turns: usize,
    pub ours: SideResult,
    pub theirs: SideResult,
    /// The same game with the baseline in the place of the player under test.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub baseline: Option<Box<GameResult>>,
    /// The first turn on which a command differs from the baseline's game.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub parts_on: Option<Turn>,
    /// Whether the opponent answered otherwise than in the baseline's game, on the same input.
    #[serde(rename = "erratic", default, skip_serializing_if = "std::ops::Not::not")]
    pub is_opponent_erratic: bool,
}

/// How one side of a game did.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SideResult {
    pub score: u16,
    pub deaths: u16,
    pub freezes: u16,
    /// Its slowest answer after the first, which has a limit of its own.
    pub slowest_ms: f64,
    /// Why it gave no answer on the last turn.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    timeout: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    failure: Option<FailureKind>,
    /// What was wrong with its last answer.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub invalid: Option<String>,
    /// A program's answers. Our engine's follow from the seed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub answers: Option<Arc<[String]>>,
    /// A program's stderr by turn, if it did not win or the result flipped.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stderr: Option<Arc<[String]>>,
}

/// Counts the stderr that a run has kept, so that its results stay small enough to open.
#[derive(Debug, Default)]
pub struct StderrBudget {
    used_bytes: usize,
}

impl GameResult {
    pub fn margin(&self) -> i32 {
        i32::from(self.ours.score) - i32::from(self.theirs.score)
    }

    /// Its place within its seed's round.
    pub fn place(&self) -> (usize, Player) {
        (self.opponent, self.side)
    }

    /// `Greater` is a win.
    pub fn result(&self) -> Ordering {
        self.margin().cmp(&0)
    }

    /// 2 for a win, 1 for a draw and 0 for a loss.
    pub fn half_points(&self) -> u64 {
        (self.margin().signum() + 1) as u64
    }

    /// 100 for a win, 50 for a draw and 0 for a loss.
    pub fn percent(&self) -> f64 {
        50.0 * self.half_points() as f64
    }

    pub fn reached_turn_limit(&self) -> bool {
        self.turns == MAX_TURNS
    }

    /// Whether the baseline got another result from the same game.
    pub fn is_flipped(&self) -> bool {
        self.baseline.as_ref().is_some_and(|baseline| baseline.result() != self.result())
    }

    /// Keeps only the stderr that someone is likely to look at.
    pub(super) fn drop_needless_stderr(&mut self) {
        let is_flipped = self.is_flipped();
        if self.margin() > 0 && !self.ours.has_forfeited() && !is_flipped {
            self.ours.stderr = None;
        }
        if self.margin() < 0 && !self.theirs.has_forfeited() {
            self.theirs.stderr = None;
        }
        if let Some(baseline) = &mut self.baseline {
            if !is_flipped && !baseline.ours.has_forfeited() {
                baseline.ours.stderr = None;
            }
            baseline.theirs.stderr = None;
        }
    }
}

impl StderrBudget {
    /// A copy of `game`, without the stderr that no longer fits.
    pub fn admit(&mut self, game: &GameResult) -> GameResult {
        let mut game = game.clone();
        let baseline = game.baseline.as_mut().map(|baseline| &mut baseline.ours);
        for side in [&mut game.ours, &mut game.theirs].into_iter().chain(baseline) {
            // It is counted as it will be written, since a control character takes six bytes there.
            let written = side.stderr.as_ref().and_then(|turns| serde_json::to_string(turns).ok());
            self.used_bytes += written.map_or(0, |text| text.len());
            if self.used_bytes > MAX_RUN_STDERR_BYTES {
                side.stderr = None;
            }
        }
        game
    }
}

impl SideResult {
    /// How the player did as `player` in the finished game at `runner`.
    pub(super) fn of(
        runner: &MatchRunner,
        player: Player,
        player_spec: &PlayerSpec,
        freezes: u16,
    ) -> Self {
        let replies: Vec<&Reply> = runner.record.turns.iter().map(|turn| &turn[player]).collect();
        let failure = replies.last().and_then(|reply| reply.failure.as_ref());
        let board = runner.game.board();
        let mut result = Self {
            score: board.scores[player],
            deaths: board.teams[player].iter().filter(|pac| !pac.is_alive()).count() as u16,
            freezes,
            slowest_ms: replies.iter().skip(1).filter_map(|reply| reply.ms).fold(0.0, f64::max),
            timeout: failure.map(|failure| failure.reason.clone()),
            failure: failure.map(|failure| failure.kind),
            invalid: None,
            answers: None,
            stderr: None,
        };
        if let Some(Out::Invalid(part)) = runner.game.out(player) {
            result.invalid = Some(part.to_string());
        }
        if !player_spec.is_repeatable() {
            result.answers =
                Some(replies.iter().filter_map(|reply| reply.answer.clone()).collect());
        }
        if replies.iter().any(|reply| !reply.stderr.is_empty()) {
            result.stderr = Some(stderr_within_limit(&replies));
        }
        result
    }

    /// Why it gave no answer on the last turn, if it gave none.
    pub fn failure(&self) -> Option<Failure> {
        Failure::from_stored(self.failure, self.timeout.clone())
    }

    pub fn has_forfeited(&self) -> bool {
        self.timeout.is_some() || self.invalid.is_some()
    }

    /// What it wrote last, to follow a sentence about its failure.
    pub fn end_of_stderr(&self) -> String {
        let turns = self.stderr.as_deref().unwrap_or_default();
        // A bot that dies right after an answer leaves its trace in the turn before.
        end_of_stderr(&turns[turns.len().saturating_sub(2)..].concat())
    }

    pub fn never_answered(&self) -> bool {
        self.answers.as_ref().is_some_and(|answers| answers.is_empty())
    }
}

/// Keeps the first turn, which has the header, and as many of the last turns as fit.
fn stderr_within_limit(replies: &[&Reply]) -> Arc<[String]> {
    let mut turns: Vec<String> = replies.iter().map(|reply| reply.stderr.clone()).collect();
    let mut bytes = turns[0].len();
    for text in turns[1..].iter_mut().rev() {
        bytes += text.len();
        if bytes > MAX_GAME_STDERR_BYTES {
            *text = "[this turn's stderr was not kept]\n".to_owned();
        }
    }
    turns.into()
}
