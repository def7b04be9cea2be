//! Detects turns that a pac wasted: by standing, dithering, dawdling, or walking towards nothing.

use super::{Kind, Mark};
use crate::analysis::explain::cause::Cause;
use crate::analysis::explain::verdict::{self, own_decision};
use crate::analysis::misbeliefs::believed_pellets;
use crate::analysis::pac_turn::{CommandResult, PacTurn};
use crate::analysis::study::Study;
use crate::game::turn::Turn;

pub fn marks(study: &Study, turn: Turn) -> Vec<Mark> {
    let detectors = [standing, back_and_forth, half_speed, phantom_chase];
    let marks_of = |pac_turn| detectors.into_iter().filter_map(move |detect| detect(study, turn, pac_turn));
    study.pac_turns(turn).iter().flat_map(marks_of).collect()
}

fn standing(study: &Study, turn: Turn, pac_turn: &PacTurn) -> Option<Mark> {
    // Without its command or a next input, nothing says that the pac stayed.
    let is_unknown = pac_turn.result == CommandResult::Unrecorded
        && study.replay.observation(study.side, turn.next()).is_none();
    if !pac_turn.walked.is_empty() || matches!(pac_turn.result, CommandResult::Used(_)) || is_unknown {
        return None;
    }
    let verdict = verdict::of_turn(study, turn, pac_turn.pac.id)?;
    let kind = match verdict.cause {
        Cause::BlockedByMate => Kind::MateBlock,
        Cause::BlockedByEnemy | Cause::Duel => Kind::DuelLock,
        Cause::Held => Kind::LongWait,
        cause if cause.is_freeze() => Kind::Freeze,
        _ => return None,
    };
    Some(Mark { pac: Some(pac_turn.pac.id), kind, cause: verdict.cause.name(), text: verdict.sentence.text })
}

fn back_and_forth(study: &Study, turn: Turn, pac_turn: &PacTurn) -> Option<Mark> {
    let id = pac_turn.pac.id;
    let undoes =
        !pac_turn.walked.is_empty() && pac_turn.end() == study.pac_turn(turn.previous()?, id)?.pac.cell;
    undoes.then(|| {
        let [from, to] = [pac_turn.pac.cell, pac_turn.end()].map(|cell| study.tables.maze.pos(cell));
        let text = format!("Pac {id} walked back and forth between {from} and {to}.");
        Mark { pac: Some(id), kind: Kind::BackAndForth, cause: "reversal", text }
    })
}

fn half_speed(_: &Study, turn: Turn, pac_turn: &PacTurn) -> Option<Mark> {
    let PacTurn { pac, result, walked, death, .. } = pac_turn;
    (pac.is_fast()
        && *result == CommandResult::Moved
        && walked.len() == 1
        && death.is_none()
        && turn < Turn::LAST)
        .then(|| {
            let text = format!("Pac {} was fast, but moved only one cell a turn.", pac.id);
            Mark { pac: Some(pac.id), kind: Kind::HalfSpeed, cause: "short_move", text }
        })
}

fn phantom_chase(study: &Study, turn: Turn, pac_turn: &PacTurn) -> Option<Mark> {
    let (board, memory) = (study.replay.true_turn(turn)?.game.board(), &study.rerun(turn)?.memory);
    let route = &own_decision(study, turn, pac_turn)?.route.cells;
    let believed = believed_pellets(memory);
    let first_hope = route.iter().find(|&&cell| believed.contains(cell))?;
    route.iter().all(|&cell| board.points[cell] == 0).then(|| {
        let (id, place) = (pac_turn.pac.id, study.tables.maze.pos(*first_hope));
        let text = format!("Pac {id} walked towards pellets that were all gone, the first at {place}.");
        Mark { pac: Some(id), kind: Kind::PhantomChase, cause: "stale_belief", text }
    })
}
