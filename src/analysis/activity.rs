//! What each pac's turns came to, one word a turn, for the lanes of a timeline.

use serde::Serialize;

use super::incidents::Incident;
use super::pac_turn::CommandResult;
use super::study::Study;
use super::trails::meals;
use crate::game::pac::{PacId, PacRef};
use crate::game::turn::Turn;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Activity {
    Eating,
    EmptyStep,
    Ability,
    /// It stood, was blocked or died, or it ate nothing during an incident.
    Trouble,
    Dead,
    /// The file lacks the turn, or its outcome.
    Unknown,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Lane {
    pub pac: PacId,
    /// One for each turn of the match.
    pub turns: Vec<Activity>,
}

/// A lane for each pac of the studied side, given that side's `incidents`.
pub fn lanes(study: &Study, incidents: &[Incident]) -> Vec<Lane> {
    let turns = study.replay.turns();
    let mut lanes = Vec::new();
    for pac in PacId::ALL {
        if turns.clone().any(|turn| study.pac_turn(turn, pac).is_some()) {
            let activities = turns.clone().map(|turn| activity(study, incidents, turn, pac));
            lanes.push(Lane { pac, turns: activities.collect() });
        }
    }
    lanes
}

fn activity(study: &Study, incidents: &[Incident], turn: Turn, id: PacId) -> Activity {
    let is_known = study.replay.observation(study.side, turn).is_some();
    let is_own = |incident: &&Incident| incident.player == study.side && incident.pac == Some(id);
    let mut own_incidents = incidents.iter().filter(is_own);
    let is_troubled = own_incidents.any(|found| found.kind.is_lasting() && found.covers(turn));
    let name = PacRef { player: study.side, id };
    match study.pac_turn(turn, id) {
        None if is_known => Activity::Dead,
        None => Activity::Unknown,
        Some(pac_turn) if pac_turn.is_predicted => Activity::Unknown,
        Some(pac_turn) if pac_turn.death.is_some() => Activity::Trouble,
        Some(pac_turn) if matches!(pac_turn.result, CommandResult::Used(_)) => Activity::Ability,
        Some(_) if meals(study, turn).iter().any(|meal| meal.pac == name) => Activity::Eating,
        Some(pac_turn) if pac_turn.walked.is_empty() || is_troubled => Activity::Trouble,
        Some(_) => Activity::EmptyStep,
    }
}
