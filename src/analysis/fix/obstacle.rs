//! Says what keeps an engine from a wanted move, when no edit of its weights was found to help.

use crate::analysis::explain::ledger::by_direction;
use crate::analysis::explain::names::rule_name;
use crate::analysis::what_if::engine::Decided;
use crate::analysis::what_if::flips::Probe;
use crate::analysis::words::number;
use crate::bot::forced_move::Move;
use crate::bot::geometry::maze_tables::MazeTables;
use crate::bot::plan::decision::{Decision, Rule};
use crate::game::command::Command;

pub(super) fn obstacle(
    probe: &Probe<'_>,
    wanted: Move,
    now: &Decided,
    ran_out_of_time: bool,
) -> String {
    let verb = if matches!(wanted, Move::Go(_)) { "go" } else { "choose" };
    let when = if ran_out_of_time { " in the time allowed" } else { "" };
    let reason = match now.evidence.as_ref().and_then(|plan| plan.decision(probe.pac)) {
        Some(decision) => reason(&probe.position.study.tables, decision, wanted),
        None if ran_out_of_time => "A longer search may find one.".to_owned(),
        None => "What decides it may be in the bot's code, not in a declared weight.".to_owned(),
    };
    format!(
        "No edit of one or two weights was found{when} that makes pac {} {verb} {wanted}. {reason}",
        probe.pac
    )
}

fn reason(tables: &MazeTables, decision: &Decision, wanted: Move) -> String {
    let command = decision.command;
    let chosen = number(decision.route.score);
    let that_way =
        by_direction(tables, decision).into_iter().find(|(way, _)| Move::Go(*way) == wanted);
    match that_way.map(|(_, route)| route) {
        Some(Err(closed)) => return format!("No route may begin that way: {}.", closed.text),
        Some(Ok(route)) => {
            let start = format!("Its best route that way scores {}", number(route.score));
            if route.score <= 0.0 {
                return format!("{start}, which is no better than standing still.");
            }
            if route.score < decision.route.score {
                return format!("{start}, against {chosen} for the chosen one.");
            }
        }
        None => {}
    }
    match (wanted, &decision.rule) {
        (_, Rule::LookAhead(_)) => {
            format!("With an enemy near, the look-ahead prefers {command}.")
        }
        (Move::Command(Command::Switch(_)), _) => {
            "The engine only switches to meet an enemy nearby.".to_owned()
        }
        (Move::WAIT, Rule::FollowRoute) => {
            format!("It has a route that scores {chosen}, and waiting scores 0.")
        }
        _ => format!("It is given {command} by the rule \"{}\".", rule_name(&decision.rule)),
    }
}
