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
    let has_played =
        |&pac: &PacId| study.replay.turns().any(|turn| study.pac_turn(turn, pac).is_some());
    let lane = |pac| Lane {
        pac,
        turns: study.replay.turns().map(|turn| activity(study, incidents, turn, pac)).collect(),
    };
    PacId::ALL.into_iter().filter(has_played).map(lane).collect()
}

fn activity(study: &Study, incidents: &[Incident], turn: Turn, id: PacId) -> Activity {
    let is_known = study.replay.observation(study.side, turn).is_some();
    let is_troubled = |incident: &Incident| {
        (incident.player, incident.pac) == (study.side, Some(id))
            && incident.kind.is_lasting()
            && incident.covers(turn)
    };
    let name = PacRef { player: study.side, id };
    match study.pac_turn(turn, id) {
        None if is_known => Activity::Dead,
        None => Activity::Unknown,
        Some(pac_turn) if pac_turn.is_predicted => Activity::Unknown,
        Some(pac_turn) if pac_turn.death.is_some() => Activity::Trouble,
        Some(pac_turn) if matches!(pac_turn.result, CommandResult::Used(_)) => Activity::Ability,
        Some(_) if meals(study, turn).iter().any(|meal| meal.pac == name) => Activity::Eating,
        Some(pac_turn) if pac_turn.walked.is_empty() || incidents.iter().any(is_troubled) => {
            Activity::Trouble
        }
        Some(_) => Activity::EmptyStep,
    }
}
