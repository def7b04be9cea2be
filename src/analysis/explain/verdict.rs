//! What a pac did on a turn, as a headline, and why, as a sentence.

use super::cause::Cause;
use super::reasoning::Reasoning;
use crate::analysis::pac_turn::{Blocker, CommandResult, PacTurn};
use crate::analysis::study::Study;
use crate::analysis::words::{count, steps, Phrase};
use crate::bot::belief::forecast::Forecast;
use crate::bot::forced_move::Move;
use crate::bot::plan::decision::Decision;
use crate::game::command::Command;
use crate::game::maze::Maze;
use crate::game::pac::PacId;
use crate::game::path::Stride;
use crate::game::step::NoEffect;
use crate::game::turn::Turn;

#[derive(Clone, Debug, PartialEq)]
pub struct Verdict {
    pub cause: Cause,
    /// "Pac 0 went right"
    pub headline: String,
    /// One sentence, and another if an enemy then stopped or killed the pac. It is empty where
    /// somebody else's bot simply moved.
    pub reason: Phrase,
}

impl Verdict {
    /// The headline and the reason together.
    pub fn text(&self) -> String {
        format!("{}. {}", self.headline, self.reason.text).trim_end().to_owned()
    }
}

/// What the engine would have a pac do, whatever the recorded bot did.
pub(super) fn of_decision(reasoning: &Reasoning<'_>) -> Verdict {
    let Decision { pac, command, .. } = reasoning.decision;
    let (cause, reason) = reasoning.reason();
    // A fast pac's two steps are both named, since an edit may change only the second.
    let deed = match Stride::of(reasoning.maze(), pac, *command) {
        stride if pac.is_fast() && !stride.cells().is_empty() => {
            format!("would go {}", steps(reasoning.maze(), pac, stride))
        }
        _ => would(Move::of(reasoning.maze(), pac, *command)),
    };
    let headline = format!("Pac {} {deed}", pac.id);
    Verdict { cause, headline, reason: Phrase::sentences([reason]) }
}

/// What `pac` did on `turn`. The engine's reasons are given only if it played, and still gives that
/// command.
pub fn of_turn(study: &Study, turn: Turn, pac: PacId) -> Option<Verdict> {
    let pac_turn = study.pac_turn(turn, pac)?;
    let rerun = study.rerun(turn)?;
    let engine_reason = own_decision(study, turn, pac_turn).map(|decision| {
        Reasoning::new(rerun, &Forecast::if_needed(&rerun.memory, &rerun.weights), decision)
            .reason()
    });
    Some(of_pac_turn(study, turn, pac_turn, engine_reason))
}

/// The same, given the engine's reason if it is the engine's decision that the pac carried out.
pub(super) fn of_pac_turn(
    study: &Study,
    turn: Turn,
    pac_turn: &PacTurn,
    engine_reason: Option<(Cause, Phrase)>,
) -> Verdict {
    let is_undisturbed = matches!(
        pac_turn.result,
        CommandResult::Moved | CommandResult::Used(_) | CommandResult::Ignored(NoEffect::NoCommand)
    );
    let (mut cause, mut mishap) = referee_reason(study, turn, pac_turn);
    let mut choice = None;
    match engine_reason {
        Some((engine_cause, reason)) if is_undisturbed => {
            cause = engine_cause;
            choice = Some(reason);
            mishap = None;
        }
        Some((_, reason)) if cause == Cause::Moved => choice = Some(reason),
        _ if study.is_forced(turn, pac_turn.pac.id) => {
            choice = Some(Phrase::new("this line forces that move", []));
            if cause == Cause::Wait {
                mishap = None;
            }
        }
        _ => {}
    }
    let death = pac_turn.death.map(|death| {
        Phrase::new(format!("{} killed it", enemy(study, turn, death.killer)), [death.at])
    });
    Verdict {
        cause,
        headline: headline(&study.tables.maze, pac_turn),
        reason: Phrase::sentences([choice, mishap, death].into_iter().flatten()),
    }
}

/// The engine's decision, if that is what the pac carried out.
pub fn own_decision<'a>(study: &'a Study, turn: Turn, pac_turn: &PacTurn) -> Option<&'a Decision> {
    let decision = study.rerun(turn)?.plan.decision(pac_turn.pac.id)?;
    (study.is_reproduced(turn) && pac_turn.command == Some(decision.command)).then_some(decision)
}

fn headline(maze: &Maze, pac_turn: &PacTurn) -> String {
    let PacTurn { pac, result, walked, is_predicted, .. } = pac_turn;
    let deed = match (*result, maze.directions(pac.cell, walked).next()) {
        (CommandResult::Unrecorded, _) if *is_predicted => {
            return format!("What pac {} did is unknown", pac.id)
        }
        (CommandResult::Used(ability), _) if *is_predicted => would(Move::Command(ability)),
        (CommandResult::Used(ability), _) => did(Move::Command(ability)),
        (_, Some(way)) if *is_predicted => would(Move::Go(way)),
        (CommandResult::Moved, Some(way))
            if walked.len() < pac.stride() && pac_turn.death.is_none() =>
        {
            format!("went one cell {}", way.name())
        }
        (_, Some(way)) => did(Move::Go(way)),
        (CommandResult::Blocked { at, .. }, None) => {
            let way = maze.direction(pac.cell, at).map_or("on", |way| way.name());
            format!("{} blocked going {way}", if *is_predicted { "would be" } else { "was" })
        }
        _ if *is_predicted => would(Move::WAIT),
        _ => did(Move::WAIT),
    };
    format!("Pac {} {deed}{}", pac.id, if pac_turn.death.is_some() { " and died" } else { "" })
}

/// `went left`, `stayed`, `used SPEED`, `switched to ROCK`.
pub fn did(action: Move) -> String {
    match action {
        Move::Go(way) => format!("went {}", way.name()),
        Move::WAIT => "stayed".to_owned(),
        Move::Command(Command::Switch(kind)) => format!("switched to {kind}"),
        Move::Command(command) => format!("used {command}"),
    }
}

fn would(action: Move) -> String {
    match action {
        Move::Go(way) => format!("would go {}", way.name()),
        Move::WAIT => "would stay".to_owned(),
        Move::Command(Command::Switch(kind)) => format!("would switch to {kind}"),
        Move::Command(command) => format!("would use {command}"),
    }
}

/// Names an enemy that a pac ran into. One that the input of `turn` lacks is not on the board.
pub(super) fn enemy(study: &Study, turn: Turn, id: Option<PacId>) -> String {
    let Some(id) = id else { return "an unseen enemy".to_owned() };
    let input = study.replay.observation(study.side, turn);
    if input.is_some_and(|input| input.enemies().any(|enemy| enemy.id == id)) {
        format!("enemy {id}")
    } else {
        format!("unseen enemy {id}")
    }
}

fn referee_reason(study: &Study, turn: Turn, pac_turn: &PacTurn) -> (Cause, Option<Phrase>) {
    let command = pac_turn.command.unwrap_or_default();
    let (cause, text) = match pac_turn.result {
        CommandResult::Moved => return (Cause::Moved, None),
        CommandResult::Used(_) => return (Cause::Ability, None),
        CommandResult::Blocked { by, at } => {
            let (cause, blocker) = match by {
                Blocker::Mate(id) => (Cause::BlockedByMate, format!("pac {id} of its own team")),
                Blocker::Enemy(id) => (Cause::BlockedByEnemy, enemy(study, turn, id)),
            };
            let was = if pac_turn.is_predicted { "would be" } else { "was" };
            let (cause, step) = if pac_turn.walked.is_empty() {
                (cause, "")
            } else {
                (Cause::Moved, " of its second step")
            };
            return (cause, Some(Phrase::new(format!("{blocker} {was} in the way{step}"), [at])));
        }
        CommandResult::Ignored(NoEffect::NoCommand) => no_command(study, turn, pac_turn.pac.id),
        CommandResult::Ignored(NoEffect::NoAbilities) => {
            (Cause::NoAbilities, format!("this league has no {command}"))
        }
        CommandResult::Ignored(NoEffect::Cooldown(turns)) => (
            Cause::Cooldown,
            format!(
                "{command} has no effect with {} of cooldown left",
                count(turns.into(), "turn")
            ),
        ),
        CommandResult::Ignored(NoEffect::OwnType) => {
            (Cause::OwnType, format!("{command} has no effect, as that is its type already"))
        }
        CommandResult::Ignored(NoEffect::OwnCell) => {
            (Cause::OwnCell, format!("{command} has no effect, as it leads to its own cell"))
        }
        CommandResult::Out => (
            Cause::Out,
            format!("the bot {}", study.replay.why_out(study.side).unwrap_or_default()),
        ),
        CommandResult::Unrecorded => {
            (Cause::Unrecorded, "the file holds its input, but not its command".to_owned())
        }
    };
    (cause, Some(Phrase::new(text, [])))
}

/// The referee treats WAIT as no command at all, so the answer itself has to tell them apart.
fn no_command(study: &Study, turn: Turn, pac: PacId) -> (Cause, String) {
    let entry = study.view_turn(turn);
    if study.replay.true_turn(turn).is_none()
        && entry.and_then(|entry| entry.plan(pac)?.command) == Some(Command::Wait)
    {
        return (Cause::Wait, "the bot told it to wait".to_owned());
    }
    if study.replay.true_turn(turn).is_none() {
        return (Cause::NoCommand, "the file has no command for it".to_owned());
    }
    let is_addressed =
        |part: &str| part.split_whitespace().nth(1).is_some_and(|id| id.parse() == Ok(pac.index()));
    match entry
        .and_then(|entry| entry.answer.as_ref())
        .is_some_and(|answer| answer.split('|').any(is_addressed))
    {
        true => (Cause::Wait, "the bot told it to wait".to_owned()),
        false => (Cause::NoCommand, "the bot sent it no command".to_owned()),
    }
}
