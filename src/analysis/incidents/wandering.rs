//! Detects walking that gets a pac nowhere: in circles, to and fro, at half speed, or towards
//! nothing.

use super::incident::{how_long, Incident, Kind};
use super::streaks::Streaks;
use crate::analysis::explain::verdict::own_decision;
use crate::analysis::misbeliefs::believed_pellets;
use crate::analysis::pac_turn::{CommandResult, PacTurn};
use crate::analysis::study::Study;
use crate::analysis::words::{count, Phrase};
use crate::game::cell::{Cell, CellSet};
use crate::game::pac::PacId;
use crate::game::turn::Turn;

/// A step is a repeat if the pac has made it, in the same direction, within so many turns.
const REPEAT_TURNS: usize = 30;
/// A loop lasts at least so many turns.
const SHORTEST_LOOP: usize = 8;

/// Whether a turn on which a pac walks shows some trouble.
type Symptom = fn(&Study, Turn, &PacTurn) -> bool;

/// A lesser trouble than a loop.
struct Trouble {
    kind: Kind,
    cause: &'static str,
    /// It counts once it has lasted so many turns.
    shortest: usize,
    symptom: Symptom,
    /// What the pac did.
    words: &'static str,
}

const TROUBLES: [Trouble; 3] = [
    Trouble {
        kind: Kind::BackAndForth,
        cause: "reversal",
        shortest: 3,
        symptom: turns_back,
        words: "walked back and forth",
    },
    Trouble {
        kind: Kind::HalfSpeed,
        cause: "short_move",
        shortest: 3,
        symptom: is_at_half_speed,
        words: "was fast, but moved only one cell a turn,",
    },
    Trouble {
        kind: Kind::PhantomChase,
        cause: "stale_belief",
        shortest: 6,
        symptom: chases_phantoms,
        words: "walked towards pellets that were all gone",
    },
];

pub(super) fn find(study: &Study, pac: PacId) -> Vec<Incident> {
    let mut incidents = Vec::new();
    let loops = streaks(study, pac, SHORTEST_LOOP, repeats_itself);
    for turns in loops.found() {
        let walked = walked(study, pac, turns);
        let cells: CellSet = walked.iter().copied().collect();
        let text = format!(
            "Pac {pac} went in circles, taking {} on the same {}.",
            count(walked.len(), "step"),
            count(cells.iter().count(), "cell")
        );
        let words = Phrase::new(text, cells.iter());
        incidents.push(Incident::lasting(
            study,
            turns,
            Some(pac),
            Kind::Loop,
            "repeated_steps",
            words,
        ));
    }
    let looping_turns = loops.found().concat();
    for Trouble { kind, cause, shortest, symptom, words } in TROUBLES {
        for turns in streaks(study, pac, shortest, symptom).found() {
            // A loop is made of these, and says it all.
            let in_loop = turns.iter().filter(|turn| looping_turns.contains(turn)).count();
            if 2 * in_loop >= turns.len() {
                continue;
            }
            let cells: CellSet = walked(study, pac, turns).into_iter().collect();
            let words =
                Phrase::new(format!("Pac {pac} {words} {}.", how_long(turns)), cells.iter());
            incidents.push(Incident::lasting(study, turns, Some(pac), kind, cause, words));
        }
    }
    incidents
}

fn walked(study: &Study, pac: PacId, turns: &[Turn]) -> Vec<Cell> {
    let pac_turns = turns.iter().filter_map(|&turn| study.pac_turn(turn, pac));
    pac_turns.flat_map(|pac_turn| pac_turn.walked.iter().copied()).collect()
}

/// The streaks in which the turns on which the pac walks have the `symptom`.
fn streaks(study: &Study, pac: PacId, shortest: usize, symptom: Symptom) -> Streaks {
    let mut streaks = Streaks::default();
    for turn in study.replay.turns() {
        match study.pac_turn(turn, pac).filter(|pac_turn| !pac_turn.is_predicted) {
            Some(pac_turn) if pac_turn.walked.is_empty() => {}
            Some(pac_turn) => streaks.watch(turn, symptom(study, turn, pac_turn), shortest),
            None => streaks.watch(turn, false, shortest),
        }
    }
    streaks
}

fn repeats_itself(study: &Study, turn: Turn, pac_turn: &PacTurn) -> bool {
    let recent_turns = Turn::first(turn.index()).rev().take(REPEAT_TURNS);
    let recent = recent_turns.filter_map(|turn| study.pac_turn(turn, pac_turn.pac.id));
    let recent_steps: Vec<(Cell, Cell)> = recent.flat_map(PacTurn::steps).collect();
    pac_turn.steps().all(|step| recent_steps.contains(&step))
}

fn turns_back(study: &Study, turn: Turn, pac_turn: &PacTurn) -> bool {
    let before = turn.previous().and_then(|before| study.pac_turn(before, pac_turn.pac.id));
    before.is_some_and(|before| before.pac.cell == pac_turn.end())
}

fn is_at_half_speed(_: &Study, turn: Turn, pac_turn: &PacTurn) -> bool {
    let PacTurn { pac, result, walked, death, .. } = pac_turn;
    pac.is_fast()
        && *result == CommandResult::Moved
        && walked.len() == 1
        && death.is_none()
        && turn < Turn::LAST
}

fn chases_phantoms(study: &Study, turn: Turn, pac_turn: &PacTurn) -> bool {
    let Some(truth) = study.replay.true_turn(turn) else { return false };
    let Some(rerun) = study.rerun(turn) else { return false };
    let Some(decision) = own_decision(study, turn, pac_turn) else { return false };
    let route = &decision.route.cells;
    let believed = believed_pellets(&rerun.memory);
    route.iter().any(|&cell| believed.contains(cell))
        && route.iter().all(|&cell| truth.game.board().points[cell] == 0)
}
