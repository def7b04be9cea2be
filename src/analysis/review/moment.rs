//! A decision or a stretch of turns that cost a side some of its chance of winning.

use serde::Serialize;

use super::estimate::Estimate;
use super::win_chance::result;
use crate::analysis::study::Study;
use crate::bot::forced_move::Move;
use crate::game::cell::Cell;
use crate::game::pac::PacId;
use crate::game::referee::Out;
use crate::game::turn::Turn;

/// Moments of one pac that are at most so many turns apart are about the same slip.
const SAME_SLIP_TURNS: usize = 2;
/// A pac that stays this near to one cell gets nowhere.
const STUCK_DISTANCE: usize = 1;

#[derive(Clone, Debug, PartialEq)]
pub struct Moment {
    pub turn: Turn,
    /// Later than `turn` only for waste.
    pub last_turn: Turn,
    /// `None` for a forfeit.
    pub pac: Option<PacId>,
    pub theme: Theme,
    /// `None` for waste and for a forfeit.
    pub better: Option<Move>,
    /// The cells after the pac's own that the better move leads over, or for waste, those that it
    /// walked.
    pub cells: Vec<Cell>,
    /// In win chance, from 0 to 1.
    pub cost: Estimate,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum MomentKind {
    /// Another move was better, both as things stood and by what the side could know.
    Mistake,
    Waste,
    /// Something went wrong that another move would have avoided, though the side could hardly
    /// know.
    BadLuck,
}

/// What a moment is about: the classes in which moments recur from match to match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Theme {
    Danger,
    MissedKill,
    SuperRace,
    PoorRoute,
    Forfeit,
    Detour,
    SharedErrand,
    UnusedSpeed,
    StandOff,
    Standing,
    Ambush,
    EatenCorridor,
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

impl Theme {
    pub fn kind(self) -> MomentKind {
        match self {
            Self::Danger | Self::MissedKill | Self::SuperRace | Self::PoorRoute | Self::Forfeit => {
                MomentKind::Mistake
            }
            Self::Detour
            | Self::SharedErrand
            | Self::UnusedSpeed
            | Self::StandOff
            | Self::Standing => MomentKind::Waste,
            Self::Ambush | Self::EatenCorridor => MomentKind::BadLuck,
        }
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Danger => "Risking a death",
            Self::MissedKill => "Missing a kill",
            Self::SuperRace => "Losing a race for a super pellet",
            Self::PoorRoute => "Taking the poorer route",
            Self::Forfeit => "Failing to answer",
            Self::Detour => "Detours over empty cells",
            Self::SharedErrand => "Following a team-mate",
            Self::UnusedSpeed => "Unused SPEED",
            Self::StandOff => "Stand-offs",
            Self::Standing => "Standing or circling",
            Self::Ambush => "Deaths that were hard to foresee",
            Self::EatenCorridor => "Finding pellets gone",
        }
    }
}

impl Moment {
    pub fn kind(&self) -> MomentKind {
        self.theme.kind()
    }

    /// Whether the two are about the same slip.
    pub(super) fn overlaps(&self, other: &Self, study: &Study) -> bool {
        // Two pacs can each have a way to the same kill, or out of the same fight.
        let is_one_fight =
            self.theme == other.theme && matches!(self.theme, Theme::Danger | Theme::MissedKill);
        let is_close = self.turn.since(other.last_turn).max(other.turn.since(self.last_turn))
            <= SAME_SLIP_TURNS;
        let is_same_pac = self.pac == other.pac;
        is_close && (is_same_pac || is_one_fight)
            || is_same_pac
                && self.pac.is_some_and(|pac| faces_same_choice(study, pac, self.turn, other.turn))
    }

    /// A crash, a timeout or an invalid answer, which costs whatever chance the side still had.
    pub(super) fn forfeit(study: &Study, win_chance: &[f64]) -> Option<Self> {
        let (end, turn) = (&study.replay.truth.as_ref()?.end, study.replay.last_turn());
        end.out(study.side).filter(|out| **out != Out::Wiped)?;
        let cost = win_chance.last()? - result(end.board(), study.side);
        Some(Self {
            turn,
            last_turn: turn,
            pac: None,
            theme: Theme::Forfeit,
            better: None,
            cells: Vec::new(),
            cost: Estimate::exactly(cost),
            text: format!("The bot {}.", study.replay.why_out(study.side)?),
        })
    }
}

/// Whether `pac` got nowhere from one turn to the other: it hardly moved, or it went round a loop
/// for nothing.
pub(super) fn faces_same_choice(study: &Study, pac: PacId, one: Turn, other: Turn) -> bool {
    let cell_and_score = |turn| {
        let observation = study.view_turn(turn)?.observation.as_ref()?;
        Some((study.pac_turn(turn, pac)?.pac.cell, observation.my_score))
    };
    let has_looped = cell_and_score(one).is_some_and(|first| Some(first) == cell_and_score(other));
    has_looped || is_stuck_between(study, pac, one, other)
}

fn is_stuck_between(study: &Study, pac: PacId, one: Turn, other: Turn) -> bool {
    let turns = one.min(other).through(one.max(other));
    let mut cells = turns.filter_map(|turn| Some(study.pac_turn(turn, pac)?.pac.cell));
    cells
        .next()
        .is_some_and(|start| cells.all(|cell| study.tables.distance(start, cell) <= STUCK_DISTANCE))
}
