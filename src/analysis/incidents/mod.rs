//! Finds the moments of a match that deserve a look.
//!
//! Each detector marks single turns. Consecutive marks of one kind on one pac become one incident, and runs
//! that are shorter than ordinary play produces are dropped.

mod deaths;
mod wasted_turns;

use std::collections::BTreeMap;

use serde::Serialize;

use super::pac_turn::CommandResult;
use super::study::Study;
use super::words::count;
use crate::game::cell::Cell;
use crate::game::observation::SUPER_POINTS;
use crate::game::pac::{PacId, Player};
use crate::game::turn::Turn;
use crate::game::{FIRST_TURN_MS, TURN_MS};

/// A turn is slow when it takes this share of its time limit.
const SLOW_SHARE: f64 = 0.8;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Incident {
    pub turn: Turn,
    pub last_turn: Turn,
    pub player: Player,
    /// `None` if it is about the whole team.
    pub pac: Option<PacId>,
    pub kind: Kind,
    /// A finer class than the kind, for totals.
    pub cause: &'static str,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    Death,
    Kill,
    Freeze,
    DuelLock,
    MateBlock,
    LongWait,
    BackAndForth,
    HalfSpeed,
    PhantomChase,
    LostSuper,
    SlowTurn,
}

impl Kind {
    pub fn label(self) -> &'static str {
        match self {
            Self::Death => "Death",
            Self::Kill => "Kill",
            Self::Freeze => "Freeze",
            Self::DuelLock => "Duel lock",
            Self::MateBlock => "Team-mate block",
            Self::LongWait => "Long wait",
            Self::BackAndForth => "Back and forth",
            Self::HalfSpeed => "Half-used SPEED",
            Self::PhantomChase => "Pellets already gone",
            Self::LostSuper => "Lost super pellet",
            Self::SlowTurn => "Slow turn",
        }
    }

    /// The fewest consecutive turns that are worth an entry.
    fn shortest_run(self) -> usize {
        match self {
            Self::MateBlock => 2,
            Self::DuelLock | Self::LongWait | Self::BackAndForth | Self::HalfSpeed => 3,
            Self::PhantomChase => 6,
            Self::Death | Self::Kill | Self::Freeze | Self::LostSuper | Self::SlowTurn => 1,
        }
    }
}

/// What a detector has to say about one turn.
struct Mark {
    pac: Option<PacId>,
    kind: Kind,
    cause: &'static str,
    text: String,
}

/// The incidents of the studied side, by turn.
pub fn find(study: &Study) -> Vec<Incident> {
    let mut runs: BTreeMap<(Kind, Option<PacId>), Vec<Incident>> = BTreeMap::new();
    for turn in Turn::first(study.view_turns().len()) {
        let marks = wasted_turns::marks(study, turn).into_iter().chain(deaths::marks(study, turn));
        for Mark { pac, kind, cause, text } in
            marks.chain(lost_supers(study, turn)).chain(slow_turn(study, turn))
        {
            let earlier = runs.entry((kind, pac)).or_default();
            match earlier.last_mut() {
                Some(run) if run.goes_on_at(study, turn) => run.last_turn = turn,
                _ => earlier.push(Incident {
                    turn,
                    last_turn: turn,
                    player: study.side,
                    pac,
                    kind,
                    cause,
                    text,
                }),
            }
        }
    }
    let mut incidents: Vec<Incident> =
        runs.into_values().flatten().filter(|run| run.length() >= run.kind.shortest_run()).collect();
    for run in incidents.iter_mut().filter(|run| run.length() > 1) {
        run.text += &format!(" That lasted {}.", count(run.length(), "turn"));
    }
    incidents.sort_by_key(|incident| (incident.turn, incident.kind, incident.pac));
    incidents
}

impl Incident {
    pub fn length(&self) -> usize {
        self.last_turn.since(self.turn) + 1
    }

    /// Whether a mark on `turn` belongs to this run. A turn spent on an ability does not end it.
    fn goes_on_at(&self, study: &Study, turn: Turn) -> bool {
        let is_ability = |turn| {
            self.pac
                .and_then(|pac| study.pac_turn(turn, pac))
                .is_some_and(|pac_turn| matches!(pac_turn.result, CommandResult::Used(_)))
        };
        let is_momentary = matches!(self.kind, Kind::Kill | Kind::LostSuper);
        !is_momentary && self.last_turn.next().through(turn.offset(-1)).all(is_ability)
    }

    pub fn covers(&self, turn: Turn) -> bool {
        (self.turn..=self.last_turn).contains(&turn)
    }
}

/// The enemy is expected to take its own two. A super pellet is lost if we started nearer to it.
fn lost_supers(study: &Study, turn: Turn) -> Vec<Mark> {
    let seen = |turn| study.replay.observation(study.side, turn);
    let (Some(first), Some(now), Some(next)) = (seen(Turn::FIRST), seen(turn), seen(turn.next())) else {
        return Vec::new();
    };
    let enemy_gain = next.enemy_score.saturating_sub(now.enemy_score);
    let nearest =
        |cell: Cell| first.my_pacs().map(|pac| (study.tables.distance(pac.cell, cell), pac.id)).min();
    let we_ate = |cell: &Cell| {
        study
            .pac_turns(turn)
            .iter()
            .any(|pac_turn| pac_turn.walked.contains(cell) && pac_turn.death.is_none())
    };
    let lost = |&cell: &Cell| {
        // The enemy starts on our mirror cells.
        let ((ours, pac), (theirs, _)) = (nearest(cell)?, nearest(study.tables.maze.mirror(cell)?)?);
        let place = study.tables.maze.pos(cell);
        let text = format!("The enemy took the super pellet at {place}, though pac {pac} started {ours} from it and the enemy {theirs}.");
        (ours < theirs).then_some(Mark {
            pac: Some(pac),
            kind: Kind::LostSuper,
            cause: "started_nearer",
            text,
        })
    };
    let taken = now.supers.iter().filter(|cell| !next.supers.contains(cell) && !we_ate(cell));
    taken.filter(|_| enemy_gain >= SUPER_POINTS.into()).filter_map(lost).collect()
}

fn slow_turn(study: &Study, turn: Turn) -> Option<Mark> {
    let entry = study.view_turn(turn)?;
    let limit = if turn == Turn::FIRST { FIRST_TURN_MS } else { TURN_MS } as f64;
    let (cause, text) = if study.replay.truth.is_some() && entry.answer.is_none() {
        ("timeout", format!("The bot {}.", study.replay.why_out(study.side)?))
    } else {
        let millis = entry.millis.filter(|&millis| millis >= SLOW_SHARE * limit)?;
        ("near_limit", format!("The bot took {millis:.0} ms, with {limit} allowed."))
    };
    Some(Mark { pac: None, kind: Kind::SlowTurn, cause, text })
}
