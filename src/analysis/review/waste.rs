//! Stretches of turns in which pacs got nowhere. Each is one moment, at its start.
//!
//! If a better move at its start is confirmed, that is its price. Otherwise it is listed in steps.

use super::moment::{Cost, Moment, MomentKind, Theme};
use crate::analysis::incidents::{self, Incident, Kind};
use crate::analysis::pac_turn::CommandResult;
use crate::analysis::study::Study;
use crate::analysis::words::{count, listed};
use crate::game::cell::Cell;
use crate::game::pac::{PacId, BOOST_TURNS, COOLDOWN_TURNS};
use crate::game::turn::Turn;

/// Fewer lost steps than this are ordinary play, unless playouts show otherwise.
const LEAST_STEPS: usize = 4;
const MOST_LISTED: usize = 3;

struct Stretch {
    turn: Turn,
    last_turn: Turn,
    pacs: Vec<PacId>,
    theme: Theme,
    lost_steps: usize,
    cells: Vec<Cell>,
    text: String,
}

/// The waste of one side.
pub struct Waste<'a> {
    study: &'a Study,
    stretches: Vec<Stretch>,
}

impl<'a> Waste<'a> {
    pub fn find(study: &'a Study) -> Self {
        let mut stretches: Vec<Stretch> = Vec::new();
        for stretch in incidents::find(study).into_iter().filter_map(Stretch::of_incident) {
            match stretches.iter_mut().find(|known| known.is_one_standstill_with(&stretch)) {
                Some(known) => known.join(study, stretch),
                None => stretches.push(stretch),
            }
        }
        for pac in PacId::ALL {
            stretches.extend(unused_speed(study, pac));
        }
        Self { study, stretches }
    }

    /// Whether this decision is only a part of a stretch, and so no moment of its own. No one pac's
    /// move mends a standstill of the whole team, so that has no decision at all.
    pub fn is_within_stretch(&self, turn: Turn, pac: PacId) -> bool {
        let stands = self.study.pac_turn(turn, pac).is_some_and(|done| done.walked.is_empty());
        self.stretches.iter().filter(|stretch| stretch.covers(turn, pac)).any(|stretch| {
            let is_later = turn > stretch.turn;
            match stretch.theme {
                Theme::Standing | Theme::StandOff => {
                    stands && (is_later || stretch.is_whole_team(self.study))
                }
                Theme::Loop => is_later,
                _ => false,
            }
        })
    }

    /// The longest stretches at whose start none of the `priced` moments is.
    pub fn into_unpriced(mut self, priced: &[Moment]) -> Vec<Moment> {
        self.stretches.retain(|stretch| stretch.lost_steps >= LEAST_STEPS);
        self.stretches.retain(|stretch| !priced.iter().any(|moment| stretch.starts_with(moment)));
        self.stretches.sort_by_key(|stretch| std::cmp::Reverse(stretch.lost_steps));
        self.stretches.into_iter().take(MOST_LISTED).map(Stretch::into_moment).collect()
    }
}

impl Stretch {
    fn of_incident(incident: Incident) -> Option<Self> {
        let theme = match incident.kind {
            Kind::DuelLock => Theme::StandOff,
            Kind::Freeze | Kind::MateBlock => Theme::Standing,
            Kind::Loop | Kind::BackAndForth => Theme::Loop,
            Kind::HalfSpeed => Theme::UnusedSpeed,
            _ => return None,
        };
        let Incident { turn, last_turn, turn_count, pac, text, cells, .. } = incident;
        Some(Self { turn, last_turn, pacs: vec![pac?], theme, lost_steps: turn_count, cells, text })
    }

    /// Pacs that stop on one turn block each other, or have one cause.
    fn is_one_standstill_with(&self, other: &Self) -> bool {
        self.theme == Theme::Standing && other.theme == Theme::Standing && self.turn == other.turn
    }

    fn join(&mut self, study: &Study, other: Self) {
        self.pacs.extend(other.pacs);
        self.pacs.sort();
        self.cells.extend(other.cells);
        self.lost_steps += other.lost_steps;
        self.last_turn = self.last_turn.max(other.last_turn);
        let ids: Vec<String> = self.pacs.iter().map(PacId::to_string).collect();
        let who = if self.is_whole_team(study) {
            "The whole team".to_owned()
        } else {
            format!("Pacs {}", listed(&ids, " and "))
        };
        let turns = self.last_turn.since(self.turn) + 1;
        let limit = if self.lost_steps == turns * ids.len() { "" } else { "up to " };
        self.text = format!("{who} stood still for {limit}{}.", count(turns, "turn"));
    }

    fn is_whole_team(&self, study: &Study) -> bool {
        self.pacs.len() > 1 && self.pacs.len() == study.pac_turns(self.turn).len()
    }

    fn covers(&self, turn: Turn, pac: PacId) -> bool {
        (self.turn..=self.last_turn).contains(&turn) && self.pacs.contains(&pac)
    }

    fn starts_with(&self, moment: &Moment) -> bool {
        moment.covers(self.turn) && moment.pac.is_some_and(|pac| self.pacs.contains(&pac))
    }

    fn into_moment(self) -> Moment {
        Moment {
            turn: self.turn,
            last_turn: self.last_turn,
            pac: (self.pacs.len() == 1).then_some(self.pacs[0]),
            kind: MomentKind::Waste,
            theme: self.theme,
            cost: Cost::Steps(self.lost_steps),
            cells: self.cells,
            text: self.text,
        }
    }
}

/// Each run of turns on which `pac` walked with its ability ready.
fn unused_speed(study: &Study, pac: PacId) -> Vec<Stretch> {
    let mut turns = Vec::new();
    for turn in study.replay.turns() {
        let Some(done) = study.pac_turn(turn, pac) else { continue };
        if done.pac.ability_ready() && done.result == CommandResult::Moved {
            turns.push(turn);
        }
    }
    let mut stretches = Vec::new();
    for run in turns.chunk_by(|a, b| a.next() == *b) {
        let how_long = count(run.len(), "turn");
        stretches.push(Stretch {
            turn: run[0],
            last_turn: run[run.len() - 1],
            pacs: vec![pac],
            theme: Theme::UnusedSpeed,
            // In each cooldown, SPEED takes one turn and doubles those of its boost.
            lost_steps: run.len() * usize::from(BOOST_TURNS - 1) / usize::from(COOLDOWN_TURNS),
            cells: Vec::new(),
            text: format!("Pac {pac} walked for {how_long} with its ability ready and unused."),
        });
    }
    stretches
}
