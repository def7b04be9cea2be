//! Detects deaths and kills, and works out whether a death could have been avoided.

use super::incident::{Incident, Kind};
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
    let mut incidents = Vec::new();
    for pac_turn in study.pac_turns(turn) {
        if let Some(how) = pac_turn.death {
            incidents.push(death(study, turn, pac_turn, how));
        }
    }
    for (killer, prey) in kills(study, turn) {
        let words = Phrase::new(format!("Pac {killer} killed enemy {}.", prey.id), [prey.cell]);
        incidents.push(Incident::lasting(
            study,
            &[turn],
            Some(killer),
            Kind::Kill,
            "caught",
            words,
        ));
    }
    incidents
}

/// The last turn, up to `turn`, on which the killer was in sight.
fn last_sighting(study: &Study, turn: Turn, death: Death) -> Option<Turn> {
    for earlier in Turn::FIRST.through(turn).rev() {
        let mut enemies = study.replay.observation(study.side, earlier)?.enemies();
        let is_seen = match death.killer {
            Some(killer) => enemies.any(|enemy| enemy.id == killer),
            // A log may not name it. It was then seen if anything in sight could have done it.
            None => {
                enemies.any(|enemy| study.tables.distance(enemy.cell, death.at) <= enemy.stride())
            }
        };
        if is_seen {
            return Some(earlier);
        }
    }
    None
}

fn death(study: &Study, turn: Turn, pac_turn: &PacTurn, death: Death) -> Incident {
    let Death { at, killer } = death;
    let pac = pac_turn.pac;
    let (cause, sighting) = match last_sighting(study, turn, death) {
        Some(last) if last == turn => ("killer_seen", "in plain sight".to_owned()),
        Some(last) if killer.is_some() => {
            ("killer_unseen", format!("last seen {} before", count(turn.since(last), "turn")))
        }
        None if killer.is_some() && study.replay.has_whole_history(study.side) => {
            ("killer_unseen", "never seen before".to_owned())
        }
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
    let maze = &study.tables.maze;
    let mut deadly = possible_commands(&study.tables, pac);
    deadly.retain(|command| !escapes.contains(command));
    let is_safe = |way: Move| !deadly.iter().any(|&command| way.is_made_by(maze, pac, command));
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
    let team = study.pac_turns(turn).iter().map(|pac_turn| pac_turn.pac.id);
    let mut escapes = Vec::new();
    for command in possible_commands(&study.tables, pac) {
        orders[pac.id] = command;
        let line = answer_line(team.clone(), &orders);
        let mut lines = answers(&record.turns[turn.index()]);
        lines[study.side] = Some(&line);
        let mut game = game.clone();
        game.play_turn(lines);
        if game.board().pac(PacRef { player: study.side, id: pac.id })?.is_alive() {
            escapes.push(command);
        }
    }
    Some(escapes)
}

/// The enemies that died on `turn`, each after its killer. In a log that is the nearest pac.
fn kills(study: &Study, turn: Turn) -> Vec<(PacId, Pac)> {
    if let Some(truth) = study.replay.true_turn(turn) {
        let kills = truth.report.events().filter_map(|event| match event.what {
            EventKind::Killed { by, at } if by.player == study.side => {
                Some((by.id, Pac { cell: at, ..truth.game.board().pac(event.pac)? }))
            }
            _ => None,
        });
        return kills.collect();
    }
    let mut kills = Vec::new();
    for &prey in study.dead_enemies(turn.next()) {
        let distance = |pac_turn: &&PacTurn| study.tables.distance(pac_turn.end(), prey.cell);
        // A turn that is missing has no pacs, and the death may be older than it.
        let Some(nearest) = study.pac_turns(turn).iter().min_by_key(distance) else { break };
        if !study.is_enemy_dead(turn, prey.id) {
            kills.push((nearest.pac.id, prey));
        }
    }
    kills
}
