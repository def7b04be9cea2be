//! Detects answers that were slow, invalid or never came.

use super::incident::{how_long, Incident, Kind};
use super::streaks::Streaks;
use crate::analysis::study::Study;
use crate::analysis::words::Phrase;
use crate::game::turn::Turn;
use crate::game::{FIRST_TURN_MS, TURN_MS};
use crate::replay::forfeit::Forfeit;

/// A turn is slow when it takes this share of its time limit.
const SLOW_SHARE: f64 = 0.8;

pub(super) fn find(study: &Study) -> Vec<Incident> {
    let mut streaks = Streaks::default();
    for turn in study.replay.turns() {
        streaks.watch(turn, share_of_limit(study, turn) >= SLOW_SHARE, 1);
    }
    let slow = streaks.found().iter().filter_map(|turns| slow_turns(study, turns));
    slow.chain(forfeit(study)).collect()
}

fn limit_ms(turn: Turn) -> f64 {
    (if turn == Turn::FIRST { FIRST_TURN_MS } else { TURN_MS }) as f64
}

fn share_of_limit(study: &Study, turn: Turn) -> f64 {
    study.view_turn(turn).and_then(|entry| entry.millis).unwrap_or(0.0) / limit_ms(turn)
}

fn slow_turns(study: &Study, turns: &[Turn]) -> Option<Incident> {
    let share = |turn: Turn| share_of_limit(study, turn);
    let slowest = turns.iter().copied().max_by(|&a, &b| share(a).total_cmp(&share(b)))?;
    let millis = study.view_turn(slowest)?.millis?;
    let limit = limit_ms(slowest);
    let text = match turns.len() {
        1 => format!("The bot took {millis:.0} ms, with {limit} allowed."),
        _ => format!(
            "The bot was slow {}, taking up to {millis:.0} ms with {limit} allowed.",
            how_long(turns)
        ),
    };
    Some(Incident::lasting(study, turns, None, Kind::SlowTurn, "near_limit", Phrase::new(text, [])))
}

fn forfeit(study: &Study) -> Option<Incident> {
    let forfeit = study.replay.forfeit(study.side)?;
    let (kind, cause) = match forfeit {
        Forfeit::Invalid(_) => (Kind::InvalidAnswer, "disqualified"),
        Forfeit::Crash(_) => (Kind::Crash, "crashed"),
        Forfeit::Timeout(_) => (Kind::SlowTurn, "timeout"),
    };
    let words = Phrase::new(format!("The bot {forfeit}."), []);
    Some(Incident::lasting(study, &[study.replay.last_turn()], None, kind, cause, words))
}
