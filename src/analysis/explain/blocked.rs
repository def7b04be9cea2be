//! The ways out of a pac that meant to move, and was blocked on its first step.

use super::cause::Cause;
use super::obstacles::Obstacle;
use super::options::PacOption;
use super::ways_out::{WayCause, WayOut};
use crate::analysis::pac_turn::{Blocker, CommandResult, PacTurn};
use crate::analysis::words::{capitalised, number, Phrase};
use crate::bot::forced_move::Move;
use crate::game::cell::{Cell, Direction};
use crate::game::maze::Maze;

/// Empty for any other pac. `options` are the engine's if it made the decision, and give the ways
/// that it did not take.
pub fn blocked_ways(maze: &Maze, pac_turn: &PacTurn, options: &[PacOption]) -> Vec<WayOut> {
    let (CommandResult::Blocked { by, at }, []) = (pac_turn.result, &pac_turn.walked[..]) else {
        return Vec::new();
    };
    let mut ways = Vec::new();
    for direction in Direction::ALL {
        let Some(first) = maze.step(pac_turn.pac.cell, direction) else { continue };
        let cause = match options.iter().find(|option| option.action == Move::Go(direction)) {
            _ if first == at => blocker(by, at, pac_turn.is_predicted),
            Some(option) => passed_over(option, &options[0], first),
            None => continue,
        };
        ways.push(WayOut { direction, first, causes: vec![cause], freed_route: Vec::new() });
    }
    ways
}

fn blocker(by: Blocker, at: Cell, is_predicted: bool) -> WayCause {
    let (kind, name) = match by {
        Blocker::Mate(id) => (Cause::BlockedByMate, format!("its team-mate, pac {id}")),
        Blocker::Enemy(Some(id)) => (Cause::BlockedByEnemy, format!("enemy {id}")),
        Blocker::Enemy(None) => (Cause::BlockedByEnemy, "an unseen enemy".to_owned()),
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

fn passed_over(option: &PacOption, chosen: &PacOption, first: Cell) -> WayCause {
    let detail = match (&option.valuation, &chosen.valuation) {
        (Ok(valued), Ok(best)) if valued.score < best.score => {
            format!("It chose {}, which scores {}.", chosen.label(), number(best.score))
        }
        (Ok(_), _) => format!("A rule, or a tie, chose {}.", chosen.label()),
        (Err(why), _) => format!("The next cell is {}.", why.text),
    };
    let label = match &option.valuation {
        Ok(_) => format!("It chose {} instead", chosen.label()),
        Err(why) => capitalised(&why.text),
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
