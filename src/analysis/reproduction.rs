//! Whether today's engine does what a file says that our engine did.

use std::fmt;

use crate::bot::plan::decision::Decision;
use crate::bot::plan::team::Plan;
use crate::game::pac::Player;
use crate::game::turn::Turn;
use crate::replay::{Replay, ViewTurn};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reproduction {
    /// Every command was given again, with any route and score that were logged.
    Matches,
    DiffersFrom(Turn),
    /// It matches up to a gap in the input or the commands, and cannot be expected to from this
    /// turn on.
    ApproximateFrom(Turn),
    /// Another bot played, so there is nothing to reproduce.
    Foreign,
}

/// How one turn compares. Of several findings on a turn, the last variant counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Agreement {
    /// The engine gave no answer on it: another bot did, or nobody.
    NotPlayed,
    Same,
    /// The file lacks one of its commands.
    NoCommand,
    NoInput,
    Different,
}

impl fmt::Display for Reproduction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Matches => f.write_str("reproduces"),
            Self::DiffersFrom(turn) => write!(f, "differs from turn {turn}"),
            Self::ApproximateFrom(turn) => write!(f, "approximate from turn {turn}"),
            Self::Foreign => f.write_str("not this engine"),
        }
    }
}

impl Reproduction {
    /// Sums up the `turns` of a side that our engine played.
    pub fn of(turns: &[Agreement]) -> Self {
        let mut findings = Turn::all().zip(turns.iter().copied());
        match findings.find(|&(_, found)| found > Agreement::Same) {
            None => Self::Matches,
            Some((turn, Agreement::Different)) => Self::DiffersFrom(turn),
            Some((gap, Agreement::NoInput)) => {
                let after_gap = findings.find(|&(_, found)| found != Agreement::NoInput);
                Self::ApproximateFrom(after_gap.map_or(gap, |(turn, _)| turn))
            }
            Some((turn, _)) => Self::ApproximateFrom(turn),
        }
    }
}

impl Agreement {
    /// Compares `side`'s `turn` with today's `plan` for it.
    pub fn of(replay: &Replay, side: Player, turn: Turn, plan: Option<&Plan>) -> Self {
        let (Some(entry), Some(plan)) = (replay.view_turn(side, turn), plan) else {
            return Self::NoInput;
        };
        let fork = replay.truth.as_ref().and_then(|truth| truth.record.fork.as_ref());
        // In a branch the engine may have taken over from another bot, and its moves may be forced.
        let is_branch = fork.is_some();
        let has_ended = turn == replay.last_turn() && entry.answer.is_none();
        if (is_branch && entry.weights.is_none()) || (has_ended && entry.plans.is_empty()) {
            return Self::NotPlayed;
        }
        let has_sent_line = replay.truth.is_some() && entry.answer.is_some() && !is_branch;
        let compare = |decision| Self::of_decision(entry, has_sent_line, decision);
        let has_stray_plan = entry.plans.iter().any(|logged| plan.decision(logged.pac).is_none());
        if has_stray_plan {
            return Self::Different;
        }
        plan.decisions.iter().map(compare).max().unwrap_or(Self::Same)
    }

    fn of_decision(entry: &ViewTurn, has_sent_line: bool, decision: &Decision) -> Self {
        let logged = entry.plan(decision.pac.id);
        let mut commands = Vec::from_iter(logged.and_then(|logged| logged.command));
        if has_sent_line {
            commands.extend(entry.orders.map(|orders| orders[decision.pac.id]));
        }
        let route = logged.and_then(|logged| logged.route.as_ref());
        let score = logged.and_then(|logged| logged.score);
        let is_same = commands.iter().all(|&command| command == decision.command)
            && route.is_none_or(|cells| *cells == decision.route.cells)
            && score.is_none_or(|score| score == decision.route.score);
        if !is_same {
            Self::Different
        } else if commands.is_empty() {
            Self::NoCommand
        } else {
            Self::Same
        }
    }
}
