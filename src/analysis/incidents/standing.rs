//! Detects pacs that stand: frozen, locked in a duel, or blocked by their own team.
//!
//! Only what the referee reports decides which it is, so the arena counts exactly the freezes that
//! `inspect` lists.

use super::incident::{how_long, Incident, Kind};
use super::streaks::Streaks;
use crate::analysis::explain::verdict::{self, Verdict};
use crate::analysis::pac_turn::{Blocker, CommandResult, PacTurn};
use crate::analysis::study::Study;
use crate::analysis::words::Phrase;
use crate::game::pac::{PacId, PerPac, PerPlayer, Player, COOLDOWN_TURNS};
use crate::game::referee::{Game, Out, TurnReport};
use crate::game::step::EventKind;
use crate::game::turn::Turn;

/// An incident's text gives at most so many of its causes.
const MOST_CAUSES: usize = 3;

/// What a pac's turn came to. Of several on one turn, the last variant counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Conduct {
    Idle,
    BlockedByMate,
    BlockedByEnemy,
    Ability,
    Moved,
}

/// Follows one pac through a match.
#[derive(Clone, Default)]
struct Watch {
    /// When an enemy last blocked it, if it has not moved since.
    blocked_on: Option<Turn>,
    freezes: Streaks,
    duels: Streaks,
    mate_blocks: Streaks,
}

impl Watch {
    fn see(&mut self, turn: Turn, conduct: Conduct) {
        match conduct {
            Conduct::Ability => return,
            Conduct::BlockedByEnemy => self.blocked_on = Some(turn),
            Conduct::Moved | Conduct::BlockedByMate => self.blocked_on = None,
            Conduct::Idle => {}
        }
        // Waiting for the rival's ability to come round is a part of the duel.
        let is_duel =
            self.blocked_on.is_some_and(|blocked| turn.since(blocked) <= COOLDOWN_TURNS.into());
        self.freezes.watch(turn, conduct == Conduct::Idle && !is_duel, 2);
        self.duels.watch(turn, is_duel, 3);
        self.mate_blocks.watch(turn, conduct == Conduct::BlockedByMate, 2);
    }
}

/// Counts both players' freezes while a match is played.
#[derive(Clone, Default)]
pub struct FreezeCounter {
    turn: Turn,
    watches: PerPlayer<PerPac<Watch>>,
    before_last_turn: PerPlayer<u16>,
}

impl FreezeCounter {
    pub fn watch(&mut self, report: &TurnReport) {
        self.before_last_turn = PerPlayer::from_fn(|player| self.so_far(player));
        // Every living pac has an event on every turn, and no dead one has.
        let mut conducts: PerPlayer<PerPac<Option<Conduct>>> = PerPlayer::default();
        for event in report.events() {
            let conduct = match event.what {
                EventKind::Moved { .. } => Conduct::Moved,
                EventKind::Used(_) => Conduct::Ability,
                EventKind::Blocked { by, .. } if by.player == event.pac.player => {
                    Conduct::BlockedByMate
                }
                EventKind::Blocked { .. } => Conduct::BlockedByEnemy,
                _ => Conduct::Idle,
            };
            let so_far = &mut conducts[event.pac.player][event.pac.id];
            *so_far = Some(conduct).max(*so_far);
        }
        for player in Player::BOTH {
            for (watch, conduct) in self.watches[player].0.iter_mut().zip(conducts[player].0) {
                if let Some(conduct) = conduct {
                    watch.see(self.turn, conduct);
                }
            }
        }
        self.turn = self.turn.next();
    }

    /// Its freezes in a game that came to this `end`. The turn of a forfeit is no part of one.
    pub fn freezes(&self, player: Player, end: &Game) -> u16 {
        match end.out(player) {
            Some(Out::Timeout | Out::Invalid(_)) => self.before_last_turn[player],
            _ => self.so_far(player),
        }
    }

    fn so_far(&self, player: Player) -> u16 {
        self.watches[player].0.iter().map(|watch| watch.freezes.found().len() as u16).sum()
    }
}

pub(super) fn find(study: &Study, pac: PacId) -> Vec<Incident> {
    let mut watch = Watch::default();
    let has_forfeited = study.replay.forfeit(study.side).is_some();
    for turn in study.replay.turns() {
        // The pacs of a bot that fails to answer stand for that reason alone.
        if has_forfeited && turn == study.replay.last_turn() {
            break;
        }
        // Nothing lasts across a turn of which nothing is known.
        watch.see(turn, study.pac_turn(turn, pac).and_then(conduct).unwrap_or(Conduct::Moved));
    }
    let kinds = [
        (Kind::Freeze, &watch.freezes),
        (Kind::DuelLock, &watch.duels),
        (Kind::MateBlock, &watch.mate_blocks),
    ];
    let mut incidents = Vec::new();
    for (kind, streaks) in kinds {
        for turns in streaks.found() {
            incidents.extend(incident(study, pac, kind, turns));
        }
    }
    incidents
}

fn conduct(pac_turn: &PacTurn) -> Option<Conduct> {
    Some(match pac_turn.result {
        // A command with no effect has none, however the turn ends.
        CommandResult::Ignored(_) if pac_turn.walked.is_empty() => Conduct::Idle,
        _ if pac_turn.is_predicted => return None,
        _ if !pac_turn.walked.is_empty() => Conduct::Moved,
        CommandResult::Used(_) => Conduct::Ability,
        CommandResult::Blocked { by: Blocker::Mate(_), .. } => Conduct::BlockedByMate,
        CommandResult::Blocked { .. } => Conduct::BlockedByEnemy,
        _ => Conduct::Idle,
    })
}

/// One of the reasons why a pac stood.
struct FoundCause {
    first_turn: Turn,
    verdict: Verdict,
    turn_count: usize,
}

/// The incident has the cause of most of its turns, and its text gives each cause from its first
/// turn.
fn incident(study: &Study, pac: PacId, kind: Kind, turns: &[Turn]) -> Option<Incident> {
    let mut causes: Vec<FoundCause> = Vec::new();
    for &turn in turns {
        let verdict = verdict::of_turn(study, turn, pac)?;
        match causes.iter_mut().find(|found| found.verdict.cause == verdict.cause) {
            Some(found) => found.turn_count += 1,
            None => causes.push(FoundCause { first_turn: turn, verdict, turn_count: 1 }),
        }
    }
    // Of equals, the earliest counts.
    let cause = causes.iter().rev().max_by_key(|found| found.turn_count)?.verdict.cause.name();
    let place = study.pac_turn(turns[0], pac)?.pac.cell;
    let mut clauses = vec![Phrase::new(format!("pac {pac} stood {}", how_long(turns)), [place])];
    let is_mixed = causes.len() > 1;
    for FoundCause { first_turn, verdict, .. } in causes.into_iter().take(MOST_CAUSES) {
        if is_mixed {
            clauses.push(verdict.reason.reworded(|reason| format!("turn {first_turn}: {reason}")));
        } else {
            clauses.push(verdict.reason);
        }
    }
    Some(Incident::lasting(study, turns, Some(pac), kind, cause, Phrase::sentences(clauses)))
}
