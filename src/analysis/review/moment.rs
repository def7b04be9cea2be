//! A decision or a stretch of turns that cost a side some of its chance of winning.

use std::cmp::Ordering;

use anyhow::{Context, Result};
use serde::Serialize;

use super::candidates::Candidate;
pub use super::effect::Theme;
use super::playout::{last_turn_of_move, Basis, Playouts};
use super::price::{could_be_known, price_moves, Price, PricedMove, LEAST_COST};
use super::win_chance::result;
use crate::analysis::pac_turn::{CommandResult, PacTurn};
use crate::analysis::study::Study;
use crate::analysis::words::{count, doing, sentence, steps};
use crate::bot::forced_move::Move;
use crate::game::cell::Cell;
use crate::game::command::Command;
use crate::game::maze::Maze;
use crate::game::pac::{Pac, PacId};
use crate::game::path::Stride;
use crate::game::turn::Turn;

/// Moments this many turns apart that have the same death, kill or race are one.
const SAME_EVENT_TURNS: usize = 5;

#[derive(Clone, Debug, PartialEq)]
pub struct Moment {
    pub turn: Turn,
    /// Later than `turn` for a standstill and for waste.
    pub last_turn: Turn,
    /// `None` if it is about several pacs.
    pub pac: Option<PacId>,
    pub kind: MomentKind,
    pub theme: Theme,
    pub cost: Cost,
    /// The cells after the pac's own that the better move leads over, or else those that it wasted
    /// its time on.
    pub cells: Vec<Cell>,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Cost {
    /// What a better move gains.
    Move(PricedMove),
    /// What an answer would have gained.
    Forfeit(Price),
    /// Waste that has no price.
    Steps(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum MomentKind {
    /// Another move was better, both as things stood and by what the side could know.
    Mistake,
    /// A pac stood or got nowhere for several turns.
    Waste,
    /// Another move was better as things stood, but not clearly so by what the side could know.
    BadLuck,
}

impl MomentKind {
    pub fn label(self) -> &'static str {
        match self {
            Self::Mistake => "Mistake",
            Self::Waste => "Waste",
            Self::BadLuck => "Bad luck",
        }
    }
}

impl Moment {
    /// The moment, if fresh playouts confirm that the candidate's move was better.
    pub(super) fn confirm(playouts: &Playouts<'_>, candidate: Candidate) -> Result<Option<Self>> {
        let Candidate { turn, pac, better } = candidate;
        let study = playouts.study;
        let priced = price_moves(playouts, turn, pac, &[better])?.pop().context("no price")?;
        if !priced.price.is_clearly_better() || priced.price.gain.mean < LEAST_COST {
            return Ok(None);
        }
        let pac_turn = study.living_pac(turn, pac)?;
        let stands = pac_turn.walked.is_empty();
        let last_turn = if stands { last_turn_of_move(study, turn, pac) } else { turn };
        let is_known =
            priced.price.basis == Basis::Belief || could_be_known(playouts, turn, pac, better)?;
        let kind = match priced.effect.theme {
            _ if !is_known => MomentKind::BadLuck,
            Theme::Standing | Theme::StandOff if last_turn > turn => MomentKind::Waste,
            _ => MomentKind::Mistake,
        };

        let maze = &study.tables.maze;
        let did = what_it_did(maze, pac_turn, better, last_turn.since(turn) + 1);
        let advice = move_as_noun(maze, &pac_turn.pac, better);
        let excuse = if is_known { "" } else { ", though not clearly by what it could know" };
        let verdict = priced.price.verdict();
        let text = format!("Pac {pac} {did}; {advice} {verdict}{excuse}. {}", priced.explanation());
        Ok(Some(Self {
            turn,
            last_turn,
            pac: Some(pac),
            kind,
            theme: priced.effect.theme,
            cells: better.cells(maze, &pac_turn.pac),
            cost: Cost::Move(priced),
            text,
        }))
    }

    /// A crash, a timeout or an invalid answer.
    pub(super) fn forfeit(playouts: &Playouts<'_>) -> Result<Option<Self>> {
        let Study { replay, side, .. } = playouts.study;
        let Some(forfeit) = replay.forfeit(*side) else { return Ok(None) };
        // A bot may crash before it has logged its input.
        let mut known_turns = replay.turns().filter(|&turn| playouts.belief(turn).is_some());
        let last_known = known_turns.next_back().context("the file has no input")?;
        let result = replay.truth.as_ref().map_or(0.0, |truth| result(truth.end.board(), *side));
        Ok(Some(Self {
            turn: replay.last_turn(),
            last_turn: replay.last_turn(),
            pac: None,
            kind: MomentKind::Mistake,
            theme: Theme::Forfeit,
            cost: Cost::Forfeit(Price::of_answering(playouts, last_known, result)?),
            cells: Vec::new(),
            text: format!("The bot {forfeit}."),
        }))
    }

    pub fn price(&self) -> Option<&Price> {
        match &self.cost {
            Cost::Move(priced) => Some(&priced.price),
            Cost::Forfeit(price) => Some(price),
            Cost::Steps(_) => None,
        }
    }

    /// The win chance at the start of its turn, if playouts have measured it.
    pub(super) fn measured_chance(&self) -> Option<(Turn, f64)> {
        match &self.cost {
            Cost::Move(priced) => Some((self.turn, priced.price.played_share)),
            Cost::Forfeit(price) => Some((self.turn, price.other_share())),
            Cost::Steps(_) => None,
        }
    }

    /// The share of the points that it cost, or 0 if it has no price.
    pub fn priced_cost(&self) -> f64 {
        self.price().map_or(0.0, |price| price.gain.mean)
    }

    /// The steps that it threw away, or 0 if it has a price.
    pub fn lost_steps(&self) -> usize {
        match self.cost {
            Cost::Steps(steps) => steps,
            _ => 0,
        }
    }

    pub fn better(&self) -> Option<Move> {
        match &self.cost {
            Cost::Move(priced) => Some(priced.action),
            _ => None,
        }
    }

    /// What doing better gains, `+31 ±9`, or else what was lost, `12 steps`.
    pub fn figure(&self) -> String {
        self.price().map_or_else(|| count(self.lost_steps(), "step"), Price::figure)
    }

    pub fn covers(&self, turn: Turn) -> bool {
        (self.turn..=self.last_turn).contains(&turn)
    }

    /// A forfeit comes first, then the costlier, then the one that lost more steps.
    pub fn compare_by_gravity(&self, other: &Self) -> Ordering {
        let is_forfeit = |moment: &Self| moment.theme == Theme::Forfeit;
        let by_forfeit = is_forfeit(other).cmp(&is_forfeit(self));
        let by_cost = other.priced_cost().total_cmp(&self.priced_cost());
        by_forfeit.then(by_cost).then(other.lost_steps().cmp(&self.lost_steps()))
    }

    /// Two pacs can each have a way to the same kill, or out of the same fight.
    pub(super) fn tells_the_same_as(&self, other: &Self) -> bool {
        let (Cost::Move(one), Cost::Move(another)) = (&self.cost, &other.cost) else {
            return false;
        };
        self.theme == other.theme
            && one.effect.subject.is_some()
            && one.effect.subject == another.effect.subject
            && self.turn.index().abs_diff(other.turn.index()) <= SAME_EVENT_TURNS
    }
}

impl PricedMove {
    /// What the playouts differ in, as a sentence.
    pub fn explanation(&self) -> String {
        sentence(&format!("as played, {}", self.effect.text))
    }
}

/// `going up`, `going left then up`, `waiting`, `SPEED`.
pub fn move_as_noun(maze: &Maze, pac: &Pac, action: Move) -> String {
    match action {
        Move::Go(way) => format!("going {}", way.name()),
        Move::Command(command) => doing(maze, pac, command),
    }
}

/// In words that tell it from `better`. A pac that stood did so for `turns`.
fn what_it_did(maze: &Maze, pac_turn: &PacTurn, better: Move, turns: usize) -> String {
    let pac = &pac_turn.pac;
    let command = pac_turn.given_command(maze).unwrap_or_default();
    let how_long = if turns > 1 { format!(" for {turns} turns") } else { String::new() };
    match (pac_turn.result, Move::of(maze, pac, command)) {
        (CommandResult::Used(Command::Switch(kind)), _) => format!("switched to {kind}"),
        (CommandResult::Used(ability), _) => format!("used {ability}"),
        (_, Move::Go(way)) if pac_turn.walked.is_empty() => {
            format!("tried to go {}, and stood{how_long}", way.name())
        }
        (_, Move::Go(_)) if matches!(better, Move::Command(Command::Move(_))) => {
            format!("went {}", steps(maze, pac, Stride::of(maze, pac, command)))
        }
        (_, Move::Go(way)) => format!("went {}", way.name()),
        (_, Move::Command(_)) => format!("stood{how_long}"),
    }
}
