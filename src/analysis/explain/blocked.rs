//! The ways out of a pac that meant to move, and was blocked on its first step.

use super::cause::Cause;
use super::obstacles::Obstacle;
use super::options::PacOption;
use super::verdict::enemy;
use super::ways_out::{WayCause, WayOut};
use crate::analysis::pac_turn::{Blocker, CommandResult, PacTurn};
use crate::analysis::study::Study;
use crate::analysis::words::{capitalised, number, Phrase};
use crate::bot::forced_move::Move;
use crate::bot::plan::decision::Rule;
use crate::game::cell::{Cell, Direction};
use crate::game::turn::Turn;

/// Empty for any other pac. `options` are the engine's if it made the decision, by `rule`, and give
/// the ways that it did not take.
pub fn blocked_ways(
    study: &Study,
    turn: Turn,
    pac_turn: &PacTurn,
    options: &[PacOption],
    rule: &Rule,
) -> Vec<WayOut> {
    let maze = &study.tables.maze;
    let (CommandResult::Blocked { by, at }, []) = (pac_turn.result, &pac_turn.walked[..]) else {
        return Vec::new();
    };
    let mut ways = Vec::new();
    for direction in Direction::ALL {
        let Some(first) = maze.step(pac_turn.pac.cell, direction) else { continue };
        let cause = match options.iter().find(|option| option.action == Move::Go(direction)) {
            _ if first == at => blocker(study, turn, by, at, pac_turn.is_predicted),
            Some(option) => passed_over(option, &options[0], rule, first),
            None => continue,
        };
        ways.push(WayOut { direction, first, causes: vec![cause], freed_route: Vec::new() });
    }
    ways
}

fn blocker(study: &Study, turn: Turn, by: Blocker, at: Cell, is_predicted: bool) -> WayCause {
    let (kind, name) = match by {
        Blocker::Mate(id) => (Cause::BlockedByMate, format!("its team-mate, pac {id}")),
        Blocker::Enemy(id) => (Cause::BlockedByEnemy, enemy(study, turn, id)),
    };
    let was = if is_predicted { "would be" } else { "was" };
    WayCause {
        obstacle: None,
        kind,
        cell: at,
        label: format!("It tried to go here, and {was} blocked by {name}"),
        clause: Phrase::new(format!("{was} blocked by {name}"), [at]),
        detail: format!("It tried this way, and {was} blocked by {name}."),
    }
}

fn passed_over(option: &PacOption, chosen: &PacOption, rule: &Rule, first: Cell) -> WayCause {
    let pick = chosen.label();
    let instead = format!("It chose {pick} instead");
    let (label, detail) = match (&option.valuation, &chosen.valuation) {
        (Err(why), _) => (capitalised(&why.text), format!("The next cell is {}.", why.text)),
        _ if matches!(rule, Rule::Duel(..)) => (
            "It stays in the duel".to_owned(),
            format!("It is in a duel, and pushes {pick} whatever the scores."),
        ),
        (Ok(valued), Ok(best)) if valued.score < best.score => {
            (instead, format!("It chose {pick}, which scores {}.", number(best.score)))
        }
        _ => (instead, format!("A rule, or a tie, chose {pick}.")),
    };
    WayCause {
        obstacle: Some(Obstacle::BetterWay),
        kind: Cause::Moved,
        cell: first,
        label,
        clause: Phrase::new("was not chosen", []),
        detail,
    }
}
