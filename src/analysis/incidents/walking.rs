//! Detects turns that a pac wasted: by standing, dithering, dawdling, or walking towards nothing.

use super::{Kind, Mark};
use crate::analysis::belief::believed_pellets;
use crate::analysis::cause::Cause;
use crate::analysis::fate::{Fate, Outcome};
use crate::analysis::study::Study;
use crate::analysis::verdict::{self, own_decision};
use crate::game::LAST_TURN;

pub fn marks(study: &Study, turn: usize) -> Vec<Mark> {
    let detectors = [standing, back_and_forth, half_speed, phantom_chase];
    let marks_of = |outcome| detectors.into_iter().filter_map(move |detect| detect(study, turn, outcome));
    study.outcomes(turn).iter().flat_map(marks_of).collect()
}

fn standing(study: &Study, turn: usize, outcome: &Outcome) -> Option<Mark> {
    // Without its command or a next input, nothing says that the pac stayed.
    let is_unknown =
        outcome.fate == Fate::Unrecorded && study.replay.observation(study.side, turn + 1).is_none();
    if !outcome.walked.is_empty() || matches!(outcome.fate, Fate::Used(_)) || is_unknown {
        return None;
    }
    let verdict = verdict::of_turn(study, turn, outcome.pac.id)?;
    let kind = match verdict.cause {
        Cause::BlockedByMate => Kind::MateBlock,
        Cause::BlockedByEnemy | Cause::Duel => Kind::DuelLock,
        Cause::Held => Kind::LongWait,
        cause if cause.is_freeze() => Kind::Freeze,
        _ => return None,
    };
    Some(Mark { pac: Some(outcome.pac.id), kind, cause: verdict.cause.name(), text: verdict.sentence.text })
}

fn back_and_forth(study: &Study, turn: usize, outcome: &Outcome) -> Option<Mark> {
    let id = outcome.pac.id;
    let undoes = !outcome.walked.is_empty() && outcome.end() == study.outcome(turn - 1, id)?.pac.cell;
    undoes.then(|| {
        let [from, to] = [outcome.pac.cell, outcome.end()].map(|cell| study.atlas.maze.pos(cell));
        let text = format!("Pac {id} walked back and forth between {from} and {to}.");
        Mark { pac: Some(id), kind: Kind::BackAndForth, cause: "reversal", text }
    })
}

fn half_speed(_: &Study, turn: usize, outcome: &Outcome) -> Option<Mark> {
    let Outcome { pac, fate, walked, death, .. } = outcome;
    (pac.is_fast() && *fate == Fate::Moved && walked.len() == 1 && death.is_none() && turn < LAST_TURN).then(
        || {
            let text = format!("Pac {} was fast, but moved only one cell a turn.", pac.id);
            Mark { pac: Some(pac.id), kind: Kind::HalfSpeed, cause: "short_move", text }
        },
    )
}

fn phantom_chase(study: &Study, turn: usize, outcome: &Outcome) -> Option<Mark> {
    let (board, memory) = (&study.replay.true_turn(turn)?.board, &study.rerun(turn)?.memory);
    let route = &own_decision(study, turn, outcome)?.route.cells;
    let believed = believed_pellets(memory);
    let first_hope = route.iter().find(|&&cell| believed.contains(cell))?;
    route.iter().all(|&cell| board.points[cell] == 0).then(|| {
        let (id, place) = (outcome.pac.id, study.atlas.maze.pos(*first_hope));
        let text = format!("Pac {id} walked towards pellets that were all gone, the first at {place}.");
        Mark { pac: Some(id), kind: Kind::PhantomChase, cause: "stale_belief", text }
    })
}
