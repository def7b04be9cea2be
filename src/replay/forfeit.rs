//! How a player lost by its own program's fault, as far as its file tells.

use std::fmt;

use super::reply::{Failure, FailureKind};
use super::Replay;
use crate::game::answer::InvalidPart;
use crate::game::pac::Player;
use crate::game::referee::Out;
use crate::support::stack_trace::{is_only_trace, Exception};
use crate::support::text::{clip, without_colours};

/// Without an exit status, an exception explains a missing answer only if so few lines follow it.
const MOST_LINES_AFTER: usize = 20;
const MAX_EXCEPTION_CHARACTERS: usize = 300;

/// It happens on a match's last turn, and reads as the end of a sentence about the player.
#[derive(Clone, Debug, PartialEq)]
pub enum Forfeit {
    /// With its exception's own line, or else with how it ended.
    Crash(String),
    /// With the limit that it passed, if that is known.
    Timeout(Option<String>),
    Invalid(InvalidPart),
}

impl fmt::Display for Forfeit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Crash(evidence) => write!(f, "crashed ({evidence})"),
            Self::Timeout(Some(reason)) => write!(f, "timed out ({reason})"),
            Self::Timeout(None) => f.write_str("timed out"),
            Self::Invalid(part) => write!(f, "was disqualified: {part}"),
        }
    }
}

impl Replay {
    pub fn forfeit(&self, player: Player) -> Option<Forfeit> {
        if let Some(truth) = &self.truth {
            return match truth.end.out(player)? {
                Out::Wiped => None,
                Out::Invalid(part) => Some(Forfeit::Invalid(part.clone())),
                Out::Timeout => Some(self.missing_answer(player)),
            };
        }
        if let Some(console) = &self.console {
            return console.has_timed_out[player].then(|| self.missing_answer(player));
        }
        // A log does not say that an answer was missing, so it has to end in a whole stack trace.
        let exception = self.new_exception(player)?;
        exception.is_fatal.then(|| crash(&exception))
    }

    /// Why `player` is out of the game, as the end of a sentence about it.
    pub fn why_out(&self, player: Player) -> Option<String> {
        match self.forfeit(player) {
            Some(forfeit) => Some(forfeit.to_string()),
            None => self.truth.as_ref()?.end.out(player).map(Out::to_string),
        }
    }

    fn missing_answer(&self, player: Player) -> Forfeit {
        let Some(Failure { kind, reason }) = self.last_failure(player) else {
            // The site reports a crash as a timeout.
            return self.new_exception(player).as_ref().map_or(Forfeit::Timeout(None), crash);
        };
        match (kind, self.exception(player, 0).or_else(|| self.exception_after_answer(player))) {
            (FailureKind::Timeout, _) => Forfeit::Timeout(Some(reason.clone())),
            (FailureKind::Crash, Some(exception)) => crash(&exception),
            (FailureKind::Crash, None) => Forfeit::Crash(reason.clone()),
        }
    }

    fn last_failure(&self, player: Player) -> Option<&Failure> {
        let truth = self.truth.as_ref()?;
        let last = truth.end.turns_played().checked_sub(1)?;
        truth.record.turns.get(last)?[player].failure.as_ref()
    }

    /// The exception that the last turn's stderr ends with. A bot that printed one on the turn
    /// before, and played on, may just have been slow.
    fn new_exception(&self, player: Player) -> Option<Exception> {
        let (exception, turn_before) = match self.exception(player, 0) {
            Some(exception) => (exception, 1),
            None => (self.exception_after_answer(player)?, 2),
        };
        let is_habit = self.exception(player, turn_before).is_some();
        (exception.lines_after < MOST_LINES_AFTER && !is_habit).then_some(exception)
    }

    /// A bot that dies right after an answer leaves its trace on that turn, and never reads the
    /// next.
    fn exception_after_answer(&self, player: Player) -> Option<Exception> {
        let last = self.views[player].as_ref()?.turns.last()?;
        let exception = self.exception(player, 1)?;
        (exception.is_fatal && is_only_trace(&last.stderr)).then_some(exception)
    }

    fn exception(&self, player: Player, turns_before_last: usize) -> Option<Exception> {
        let turn = self.views[player].as_ref()?.turns.iter().nth_back(turns_before_last)?;
        Exception::find(&without_colours(&turn.stderr))
    }
}

fn crash(exception: &Exception) -> Forfeit {
    Forfeit::Crash(clip(&exception.text, MAX_EXCEPTION_CHARACTERS).replace('\t', " "))
}
