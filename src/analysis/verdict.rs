//! One plain sentence on what a pac did on a turn, and why.

use super::cause::Cause;
use super::evidence::{rule_reason, Phrase};
use super::fate::{Blocker, Fate, Outcome};
use super::ledger::by_direction;
use super::standstill;
use super::study::Study;
use super::words::{count, number};
use crate::bot::atlas::Atlas;
use crate::bot::decision::{Decision, Rule};
use crate::game::command::Command;
use crate::game::pac::PacId;
use crate::game::step::NoEffect;

#[derive(Clone, Debug, PartialEq)]
pub struct Verdict {
    pub cause: Cause,
    pub sentence: Phrase,
}

/// What the engine would have a pac do, whatever the recorded bot did.
pub fn of_decision(atlas: &Atlas, decision: &Decision) -> Verdict {
    let deed = match decision.command {
        Command::Wait => "stay".to_owned(),
        Command::Move(_) => format!("go {}", heading(atlas, decision)),
        ability => format!("use {ability}"),
    };
    let (cause, reason) = engine_reason(atlas, decision);
    Verdict {
        cause,
        sentence: reason.reworded(|reason| format!("Pac {} would {deed}: {reason}.", decision.pac.id)),
    }
}

/// What `pac` did on `turn`. The engine's reasons are given only if it played, and still gives that command.
pub fn of_turn(study: &Study, turn: usize, pac: PacId) -> Option<Verdict> {
    let outcome = study.outcome(turn, pac)?;
    let decision = own_decision(study, turn, outcome);
    let (cause, reason) = match (outcome.fate, decision) {
        (Fate::Moved | Fate::Used(_) | Fate::Ignored(NoEffect::NoCommand), Some(decision)) => {
            let (cause, reason) = engine_reason(&study.atlas, decision);
            (cause, Some(reason))
        }
        _ => referee_reason(study, outcome),
    };
    let maze = &study.atlas.maze;
    let deed = match (outcome.fate, maze.directions(outcome.pac.cell, &outcome.walked).next()) {
        (Fate::Used(ability), _) => format!("used {ability}"),
        (_, Some(direction)) => format!("went {} to {}", direction.name(), maze.pos(outcome.end())),
        (_, None) => "stayed".to_owned(),
    };
    let mut sentence =
        reason.map_or_else(Phrase::default, |reason| reason.reworded(|reason| format!(": {reason}")));
    if let Some(death) = outcome.death {
        let killer = death.killer.map_or("an unseen enemy".to_owned(), |id| format!("enemy {id}"));
        sentence.text += &format!("; {killer} killed it at {}", maze.pos(death.at));
        sentence.cells.push(death.at);
    }
    Some(Verdict { cause, sentence: sentence.reworded(|rest| format!("Pac {pac} {deed}{rest}.")) })
}

/// The engine's decision, if that is what the pac carried out.
pub fn own_decision<'a>(study: &'a Study, turn: usize, outcome: &Outcome) -> Option<&'a Decision> {
    let decision = study.rerun(turn)?.plan.decision(outcome.pac.id)?;
    (study.is_ours() && outcome.command == Some(decision.command)).then_some(decision)
}

fn engine_reason(atlas: &Atlas, decision: &Decision) -> (Cause, Phrase) {
    let cause = match (decision.command, &decision.rule) {
        (Command::Move(_), _) => Cause::Moved,
        (Command::Speed | Command::Switch(_), _) => Cause::Ability,
        (Command::Wait, Rule::NoRoute) => return standstill::explain(atlas, decision),
        (Command::Wait, Rule::Duel(..)) => Cause::Duel,
        (Command::Wait, _) => Cause::Held,
    };
    (cause, rule_reason(&atlas.maze, decision).unwrap_or_else(|| route_reason(atlas, decision)))
}

fn route_reason(atlas: &Atlas, decision: &Decision) -> Phrase {
    let route = &decision.route;
    let others = by_direction(atlas, decision)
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

fn heading(atlas: &Atlas, decision: &Decision) -> &'static str {
    atlas
        .maze
        .directions(decision.pac.cell, &decision.route.cells)
        .next()
        .map_or("on", |direction| direction.name())
}

fn referee_reason(study: &Study, outcome: &Outcome) -> (Cause, Option<Phrase>) {
    let command = outcome.command.unwrap_or_default();
    let (cause, text) = match outcome.fate {
        Fate::Moved => return (Cause::Moved, None),
        Fate::Used(_) => return (Cause::Ability, None),
        Fate::Blocked { by, at } => {
            let (cause, blocker) = match by {
                Blocker::Mate(id) => (Cause::BlockedByMate, format!("pac {id} of its own team")),
                Blocker::Enemy(Some(id)) => (Cause::BlockedByEnemy, format!("enemy {id}")),
                Blocker::Enemy(None) => (Cause::BlockedByEnemy, "an unseen enemy".to_owned()),
            };
            let phrase = Phrase::new(format!("{blocker} blocked it at {}", study.atlas.maze.pos(at)), [at]);
            return (if outcome.walked.is_empty() { cause } else { Cause::Moved }, Some(phrase));
        }
        Fate::Ignored(NoEffect::NoCommand) => (Cause::NoCommand, "the bot sent it no command".to_owned()),
        Fate::Ignored(NoEffect::NoAbilities) => (Cause::NoAbilities, format!("this league has no {command}")),
        Fate::Ignored(NoEffect::Cooldown(turns)) => (
            Cause::Cooldown,
            format!("{command} had no effect, with {} of cooldown left", count(turns.into(), "turn")),
        ),
        Fate::Ignored(NoEffect::OwnType) => {
            (Cause::OwnType, format!("{command} had no effect, as that is its type already"))
        }
        Fate::Ignored(NoEffect::OwnCell) => {
            (Cause::OwnCell, format!("{command} had no effect, as it leads to its own cell"))
        }
        Fate::Out => {
            (Cause::Out, format!("the bot {}", study.replay.why_out(study.side).unwrap_or_default()))
        }
        Fate::Unrecorded => (Cause::Unrecorded, "the file holds its input, but not its command".to_owned()),
    };
    (cause, Some(Phrase::new(text, [])))
}
