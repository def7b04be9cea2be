//! Detects deaths and kills, and works out whether a death could have been avoided.

use super::{Incident, Kind};
use crate::analysis::pac_turn::{possible_commands, Death, PacTurn};
use crate::analysis::study::Study;
use crate::analysis::words::{count, doing, listed, Phrase};
use crate::bot::forced_move::Move;
use crate::game::command::{answer_line, Command};
use crate::game::pac::{Pac, PacId, PacRef};
use crate::game::step::EventKind;
use crate::game::turn::Turn;
use crate::replay::match_file::answers;

pub(super) fn find(study: &Study, turn: Turn) -> Vec<Incident> {
    let deaths = study
        .pac_turns(turn)
        .iter()
        .filter_map(|pac_turn| Some(death(study, turn, pac_turn, pac_turn.death?)));
    let kill = |(killer, prey): (Option<PacId>, Pac)| {
        let killer_name = killer.map_or("The team".to_owned(), |id| format!("Pac {id}"));
        let words = Phrase::new(format!("{killer_name} killed enemy {}.", prey.id), [prey.cell]);
        Incident::lasting(study, &[turn], killer, Kind::Kill, "caught", words)
    };
    deaths.chain(kills(study, turn).into_iter().map(kill)).collect()
}

fn death(study: &Study, turn: Turn, pac_turn: &PacTurn, Death { at, killer }: Death) -> Incident {
    let pac = pac_turn.pac;
    // A log may not name the killer. It was then seen if anything in sight could have done it.
    let is_killer = |enemy: Pac| {
        killer.map_or(study.tables.distance(enemy.cell, at) <= enemy.stride(), |id| id == enemy.id)
    };
    let saw_killer = |&turn: &Turn| {
        study.replay.observation(study.side, turn).is_some_and(|seen| seen.enemies().any(is_killer))
    };
    let (cause, sighting) = match Turn::FIRST.through(turn).rev().find(saw_killer) {
        Some(last) if last == turn => ("killer_seen", "in plain sight".to_owned()),
        Some(last) if killer.is_some() => {
            ("killer_unseen", format!("last seen {} before", count(turn.since(last), "turn")))
        }
        None if killer.is_some() => ("killer_unseen", "never seen before".to_owned()),
        _ => ("killer_unseen", "out of sight".to_owned()),
    };
    let escapes = escapes(study, turn, &pac);
    let way_out = match escapes.as_deref() {
        None => String::new(),
        Some([]) => " No command would have survived that turn.".to_owned(),
        Some(commands) => {
            format!(
                " It would have survived that turn by {}.",
                escapes_in_words(study, &pac, commands)
            )
        }
    };
    let killer = killer.map_or("an enemy".to_owned(), |id| format!("enemy {id}"));
    let words =
        Phrase::new(format!("Pac {} was killed by {killer}, {sighting}.{way_out}", pac.id), [at]);
    Incident {
        escapes,
        ..Incident::lasting(study, &[turn], Some(pac.id), Kind::Death, cause, words)
    }
}

/// Names them all. A direction stands for its commands if every one of them survives.
fn escapes_in_words(study: &Study, pac: &Pac, escapes: &[Command]) -> String {
    let (maze, possible) = (&study.tables.maze, possible_commands(&study.tables, pac));
    let is_safe = |way: Move| {
        possible.iter().all(|&other| !way.is_made_by(maze, pac, other) || escapes.contains(&other))
    };
    let mut names: Vec<String> = Vec::new();
    for &command in escapes {
        let name = match Move::of(maze, pac, command) {
            way @ Move::Go(_) if is_safe(way) => format!("going {way}"),
            _ => doing(maze, pac, command),
        };
        if !names.contains(&name) {
            names.push(name);
        }
    }
    listed(&names, " or ")
}

/// The commands with which `pac` lives through `turn`, all others being as recorded. Needs the
/// truth.
fn escapes(study: &Study, turn: Turn, pac: &Pac) -> Option<Vec<Command>> {
    let record = &study.replay.truth.as_ref()?.record;
    let game = &study.replay.true_turn(turn)?.game;
    let mut orders = study.view_turn(turn)?.orders?;
    let survives = |&command: &Command| {
        orders[pac.id] = command;
        let line =
            answer_line(study.pac_turns(turn).iter().map(|pac_turn| pac_turn.pac.id), &orders);
        let mut lines = answers(&record.turns[turn.index()]);
        lines[study.side] = Some(&line);
        let mut game = game.clone();
        game.play_turn(lines);
        game.board()
            .pac(PacRef { player: study.side, id: pac.id })
            .is_some_and(|pac| pac.is_alive())
    };
    Some(possible_commands(&study.tables, pac).into_iter().filter(survives).collect())
}

/// The enemies that died on `turn`, each with its killer if that is known.
fn kills(study: &Study, turn: Turn) -> Vec<(Option<PacId>, Pac)> {
    if let Some(truth) = study.replay.true_turn(turn) {
        let kills = truth.report.events().filter_map(|event| match event.what {
            EventKind::Killed { by, at } if by.player == study.side => {
                Some((Some(by.id), Pac { cell: at, ..truth.game.board().pac(event.pac)? }))
            }
            _ => None,
        });
        return kills.collect();
    }
    // A log tells only where the dead are listed.
    let dead = |turn| {
        Some(study.replay.observation(study.side, turn)?.dead_enemies().collect::<Vec<Pac>>())
    };
    let (Some(before), Some(after)) = (dead(turn), dead(turn.next())) else { return Vec::new() };
    let killer = |prey: &Pac| {
        let nearest = study
            .pac_turns(turn)
            .iter()
            .min_by_key(|pac_turn| study.tables.distance(pac_turn.end(), prey.cell));
        nearest.map(|pac_turn| pac_turn.pac.id)
    };
    after
        .into_iter()
        .filter(|prey| !before.contains(prey))
        .map(|prey| (killer(&prey), prey))
        .collect()
}
