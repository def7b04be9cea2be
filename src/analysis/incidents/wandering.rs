//! Detects walking that gets a pac nowhere: in circles, to and fro, at half speed, or towards
//! nothing.

use super::streaks::Streaks;
use super::{how_long, Incident, Kind};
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

/// Whether a turn on which a pac walks shows some trouble.
type Symptom = fn(&Study, Turn, &PacTurn) -> bool;

/// The turns of each streak, and what the pac did on those turns.
struct Streak<'a> {
    turns: Vec<Turn>,
    pac_turns: Vec<&'a PacTurn>,
}

pub(super) fn find(study: &Study, pac: PacId) -> Vec<Incident> {
    let incident = |kind, cause, streak: &Streak<'_>, deed: String| {
        let words =
            Phrase::sentences([Phrase::new(format!("pac {pac} {deed}"), streak.cells().iter())]);
        Incident::lasting(study, &streak.turns, Some(pac), kind, cause, words)
    };
    let mut incidents = Vec::new();
    let loops = streaks(study, pac, 8, repeats_itself);
    for streak in &loops {
        let steps =
            count(streak.pac_turns.iter().map(|pac_turn| pac_turn.walked.len()).sum(), "step");
        let deed = format!(
            "went in circles, taking {steps} on the same {}",
            count(streak.cells().iter().count(), "cell")
        );
        incidents.push(incident(Kind::Loop, "repeated_steps", streak, deed));
    }
    let lesser: [(_, _, _, Symptom, _); 3] = [
        (Kind::BackAndForth, "reversal", 3, turns_back, "walked back and forth"),
        (
            Kind::HalfSpeed,
            "short_move",
            3,
            is_at_half_speed,
            "was fast, but moved only one cell a turn,",
        ),
        (
            Kind::PhantomChase,
            "stale_belief",
            6,
            chases_phantoms,
            "walked towards pellets that were all gone",
        ),
    ];
    for (kind, cause, shortest, holds, deed) in lesser {
        // A loop is made of these, and says it all.
        let in_loop = |turn: &Turn| loops.iter().any(|streak| streak.turns.contains(turn));
        let is_mostly_loop = |streak: &Streak<'_>| {
            2 * streak.turns.iter().filter(|turn| in_loop(turn)).count() >= streak.turns.len()
        };
        for streak in
            streaks(study, pac, shortest, holds).iter().filter(|streak| !is_mostly_loop(streak))
        {
            incidents.push(incident(
                kind,
                cause,
                streak,
                format!("{deed} {}", how_long(&streak.turns)),
            ));
        }
    }
    incidents
}

impl Streak<'_> {
    fn cells(&self) -> CellSet {
        self.pac_turns.iter().flat_map(|pac_turn| pac_turn.walked.iter().copied()).collect()
    }
}

/// The streaks in which `holds` is true of the turns on which the pac walks.
fn streaks(study: &Study, pac: PacId, shortest: usize, holds: Symptom) -> Vec<Streak<'_>> {
    let mut streaks = Streaks::default();
    for turn in study.replay.turns() {
        match study.pac_turn(turn, pac).filter(|pac_turn| !pac_turn.is_predicted) {
            Some(pac_turn) if pac_turn.walked.is_empty() => {}
            pac_turn => streaks.watch(
                turn,
                pac_turn.is_some_and(|pac_turn| holds(study, turn, pac_turn)),
                shortest,
            ),
        }
    }
    let streak = |turns: &Vec<Turn>| Streak {
        turns: turns.clone(),
        pac_turns: turns.iter().filter_map(|&turn| study.pac_turn(turn, pac)).collect(),
    };
    streaks.found().iter().map(streak).collect()
}

fn steps(pac_turn: &PacTurn) -> impl Iterator<Item = (&Cell, &Cell)> {
    [&pac_turn.pac.cell].into_iter().chain(&pac_turn.walked).zip(&pac_turn.walked)
}

fn repeats_itself(study: &Study, turn: Turn, pac_turn: &PacTurn) -> bool {
    let earlier = Turn::first(turn.index())
        .rev()
        .take(REPEAT_TURNS)
        .filter_map(|turn| study.pac_turn(turn, pac_turn.pac.id));
    steps(pac_turn).all(|step| earlier.clone().flat_map(steps).any(|old| old == step))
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
    let known = study
        .replay
        .true_turn(turn)
        .zip(study.rerun(turn))
        .zip(own_decision(study, turn, pac_turn));
    known.is_some_and(|((truth, rerun), decision)| {
        let (route, believed) = (&decision.route.cells, believed_pellets(&rerun.memory));
        route.iter().any(|&cell| believed.contains(cell))
            && route.iter().all(|&cell| truth.game.board().points[cell] == 0)
    })
}
