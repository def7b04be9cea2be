//! What is kept of an arena game: enough to count it, and to play it again.

use std::cmp::Ordering;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::arena::match_runner::MatchRunner;
use crate::arena::players::player_spec::PlayerSpec;
use crate::game::pac::{PerPac, PerPlayer, Player};
use crate::game::random::Seed;
use crate::game::referee::{Out, TurnReport};
use crate::game::step::EventKind;
use crate::game::MAX_TURNS;
use crate::replay::json::as_text;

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
    pub timeout: Option<String>,
    /// What was wrong with its last answer.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub invalid: Option<String>,
    /// A program's answers. Our engine's follow from the seed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub answers: Option<Arc<[String]>>,
}

/// A name, and the games that it keeps.
pub type Filter = (&'static str, fn(&GameResult) -> bool);

pub const FILTERS: [Filter; 6] = [
    ("All games", |_| true),
    ("Lost", |game| game.margin() < 0),
    ("With a death", |game| game.ours.deaths > 0),
    ("With a freeze", |game| game.ours.freezes > 0),
    ("Reached turn 200", GameResult::reached_turn_limit),
    ("With a timeout", GameResult::has_timeout),
];

impl GameResult {
    pub fn margin(&self) -> i32 {
        i32::from(self.ours.score) - i32::from(self.theirs.score)
    }

    /// `Greater` is a win.
    pub fn result(&self) -> Ordering {
        self.margin().cmp(&0)
    }

    /// 2 for a win, 1 for a draw and 0 for a loss.
    pub fn half_points(&self) -> u64 {
        (self.margin().signum() + 1) as u64
    }

    pub fn reached_turn_limit(&self) -> bool {
        self.turns == MAX_TURNS
    }

    /// Whether either side timed out.
    pub fn has_timeout(&self) -> bool {
        self.ours.timeout.is_some() || self.theirs.timeout.is_some()
    }
}

impl SideResult {
    /// How the player did as `player` in the finished game at `runner`.
    pub(super) fn of(runner: &MatchRunner, player: Player, player_spec: &PlayerSpec, freezes: u16) -> Self {
        let replies = || runner.record.turns.iter().map(|replies| &replies[player]);
        let (board, is_program) = (runner.game.board(), matches!(player_spec, PlayerSpec::Program { .. }));
        Self {
            score: board.scores[player],
            deaths: board.teams[player].iter().filter(|pac| !pac.is_alive()).count() as u16,
            freezes,
            slowest_ms: replies().skip(1).filter_map(|reply| reply.ms).fold(0.0, f64::max),
            timeout: replies().next_back().and_then(|reply| reply.reason.clone()),
            invalid: match runner.game.out(player) {
                Some(Out::Invalid(part)) => Some(part.to_string()),
                _ => None,
            },
            answers: is_program.then(|| replies().filter_map(|reply| reply.answer.clone()).collect()),
        }
    }
}

/// Counts the runs of two or more turns in which a living pac neither moved nor used an ability.
#[derive(Default)]
pub(super) struct FreezeCounter {
    idle_turns: PerPlayer<PerPac<usize>>,
    pub freezes: PerPlayer<u16>,
}

impl FreezeCounter {
    pub fn watch(&mut self, report: &TurnReport) {
        // Every living pac has an event on every turn, and no dead one has.
        let mut was_active: PerPlayer<PerPac<Option<bool>>> = PerPlayer::default();
        for event in report.events() {
            *was_active[event.pac.player][event.pac.id].get_or_insert(false) |=
                matches!(event.what, EventKind::Moved { .. } | EventKind::Used(_));
        }
        for player in Player::BOTH {
            for (idle_turns, was_active) in self.idle_turns[player].0.iter_mut().zip(was_active[player].0) {
                *idle_turns = if was_active == Some(false) { *idle_turns + 1 } else { 0 };
                self.freezes[player] += u16::from(*idle_turns == 2);
            }
        }
    }
}
