//! One plain sentence on what a pac did on a turn, and why.

use super::cause::Cause;
use super::evidence::{rule_reason, Phrase};
use super::ledger::by_direction;
use super::standstill;
use crate::analysis::pac_turn::{Blocker, CommandResult, PacTurn};
use crate::analysis::study::Study;
use crate::analysis::words::{count, number};
use crate::bot::geometry::maze_tables::MazeTables;
use crate::bot::plan::decision::{Decision, Rule};
use crate::game::command::Command;
use crate::game::pac::PacId;
use crate::game::step::NoEffect;
use crate::game::turn::Turn;

#[derive(Clone, Debug, PartialEq)]
pub struct Verdict {
    pub cause: Cause,
    pub sentence: Phrase,
}

/// What the engine would have a pac do, whatever the recorded bot did.
pub fn of_decision(tables: &MazeTables, decision: &Decision) -> Verdict {
    let deed = match decision.command {
        Command::Wait => "stay".to_owned(),
        Command::Move(_) => format!("go {}", heading(tables, decision)),
        ability => format!("use {ability}"),
    };
    let (cause, reason) = engine_reason(tables, decision);
    Verdict {
        cause,
        sentence: reason.reworded(|reason| format!("Pac {} would {deed}: {reason}.", decision.pac.id)),
    }
}

/// What `pac` did on `turn`. The engine's reasons are given only if it played, and still gives that command.
pub fn of_turn(study: &Study, turn: Turn, pac: PacId) -> Option<Verdict> {
    let pac_turn = study.pac_turn(turn, pac)?;
    let decision = own_decision(study, turn, pac_turn);
    let (cause, reason) = match (pac_turn.result, decision) {
        (
            CommandResult::Moved | CommandResult::Used(_) | CommandResult::Ignored(NoEffect::NoCommand),
            Some(decision),
        ) => {
            let (cause, reason) = engine_reason(&study.tables, decision);
            (cause, Some(reason))
        }
        _ => referee_reason(study, pac_turn),
    };
    let maze = &study.tables.maze;
    let deed = match (pac_turn.result, maze.directions(pac_turn.pac.cell, &pac_turn.walked).next()) {
        (CommandResult::Used(ability), _) => format!("used {ability}"),
        (_, Some(direction)) => format!("went {} to {}", direction.name(), maze.pos(pac_turn.end())),
        (_, None) => "stayed".to_owned(),
    };
    let mut sentence =
        reason.map_or_else(Phrase::default, |reason| reason.reworded(|reason| format!(": {reason}")));
    if let Some(death) = pac_turn.death {
        let killer = death.killer.map_or("an unseen enemy".to_owned(), |id| format!("enemy {id}"));
        sentence.text += &format!("; {killer} killed it at {}", maze.pos(death.at));
        sentence.cells.push(death.at);
    }
    Some(Verdict { cause, sentence: sentence.reworded(|rest| format!("Pac {pac} {deed}{rest}.")) })
}

/// The engine's decision, if that is what the pac carried out.
pub fn own_decision<'a>(study: &'a Study, turn: Turn, pac_turn: &PacTurn) -> Option<&'a Decision> {
    let decision = study.rerun(turn)?.plan.decision(pac_turn.pac.id)?;
    (study.is_ours() && pac_turn.command == Some(decision.command)).then_some(decision)
}

fn engine_reason(tables: &MazeTables, decision: &Decision) -> (Cause, Phrase) {
    let cause = match (decision.command, &decision.rule) {
        (Command::Move(_), _) => Cause::Moved,
        (Command::Speed | Command::Switch(_), _) => Cause::Ability,
        (Command::Wait, Rule::NoRoute) => return standstill::explain(tables, decision),
        (Command::Wait, Rule::Duel(..)) => Cause::Duel,
        (Command::Wait, _) => Cause::Held,
    };
    (cause, rule_reason(&tables.maze, decision).unwrap_or_else(|| route_reason(tables, decision)))
}

fn route_reason(tables: &MazeTables, decision: &Decision) -> Phrase {
    let route = &decision.route;
    let others = by_direction(tables, decision)
        .into_iter()
        .filter_map(|(direction, other)| Some((direction, other.ok()?)));
    let others = others.filter(|(_, other)| other.cells.first() != route.cells.first());
    let comparison = match others.max_by(|a, b| a.1.score.total_cmp(&b.1.score)) {
        Some((direction, other)) => format!("against {} going {}", number(other.score), direction.name()),
        None => "and no other way is open".to_owned(),
    };
    Phrase::new(
        format!(
            "its route of {} scores {}, {comparison}",
            count(route.cells.len(), "step"),
            number(route.score)
        ),
        [],
    )
}

fn heading(tables: &MazeTables, decision: &Decision) -> &'static str {
    tables
        .maze
        .directions(decision.pac.cell, &decision.route.cells)
        .next()
        .map_or("on", |direction| direction.name())
}

fn referee_reason(study: &Study, pac_turn: &PacTurn) -> (Cause, Option<Phrase>) {
    let command = pac_turn.command.unwrap_or_default();
    let (cause, text) = match pac_turn.result {
        CommandResult::Moved => return (Cause::Moved, None),
        CommandResult::Used(_) => return (Cause::Ability, None),
        CommandResult::Blocked { by, at } => {
            let (cause, blocker) = match by {
                Blocker::Mate(id) => (Cause::BlockedByMate, format!("pac {id} of its own team")),
                Blocker::Enemy(Some(id)) => (Cause::BlockedByEnemy, format!("enemy {id}")),
                Blocker::Enemy(None) => (Cause::BlockedByEnemy, "an unseen enemy".to_owned()),
            };
            let phrase = Phrase::new(format!("{blocker} blocked it at {}", study.tables.maze.pos(at)), [at]);
            return (if pac_turn.walked.is_empty() { cause } else { Cause::Moved }, Some(phrase));
        }
        CommandResult::Ignored(NoEffect::NoCommand) => {
            (Cause::NoCommand, "the bot sent it no command".to_owned())
        }
        CommandResult::Ignored(NoEffect::NoAbilities) => {
            (Cause::NoAbilities, format!("this league has no {command}"))
        }
        CommandResult::Ignored(NoEffect::Cooldown(turns)) => (
            Cause::Cooldown,
            format!("{command} had no effect, with {} of cooldown left", count(turns.into(), "turn")),
        ),
        CommandResult::Ignored(NoEffect::OwnType) => {
            (Cause::OwnType, format!("{command} had no effect, as that is its type already"))
        }
        CommandResult::Ignored(NoEffect::OwnCell) => {
            (Cause::OwnCell, format!("{command} had no effect, as it leads to its own cell"))
        }
        CommandResult::Out => {
            (Cause::Out, format!("the bot {}", study.replay.why_out(study.side).unwrap_or_default()))
        }
        CommandResult::Unrecorded => {
            (Cause::Unrecorded, "the file holds its input, but not its command".to_owned())
        }
    };
    (cause, Some(Phrase::new(text, [])))
}
