//! Puts routes into a scene: those that were played, and their alternatives.

use super::{RouteLine, Scene};
use crate::app::model::option_rows::Alternative;
use crate::app::model::viewpoint::Viewpoint;
use crate::bot::forced_move::Move;
use crate::game::cell::{Cell, Pos};
use crate::game::command::Command;
use crate::game::maze::Maze;
use crate::game::pac::{Pac, PacId, PacType};
use crate::game::path::Stride;
use crate::replay::ViewTurn;

impl Scene {
    pub(super) fn add_played_routes(&mut self, view: &Viewpoint<'_>) {
        let study = view.study();
        let turn = view.cursor.turn;
        for pac_turn in study.pac_turns(turn) {
            let pac = pac_turn.pac;
            let entry = study.view_turn(turn);
            let route = match pac_turn.command {
                Some(command) if study.is_forced(turn, pac.id) => {
                    Some(Move::of(&self.maze, &pac, command).cells(&self.maze, &pac))
                }
                command => entry.and_then(|entry| route_of(&self.maze, entry, pac, command)),
            };
            self.routes.extend(route.map(|route| RouteLine::new(&pac, &route, false)));
        }
    }

    /// The picked option, and whatever the attached bot or the edited engine would do otherwise.
    pub(super) fn add_alternatives(&mut self, view: &Viewpoint<'_>) {
        let study = view.study();
        let turn = view.cursor.turn;
        if let Some(Alternative { action, cells, is_better }) = &view.alternative {
            self.shows_better_move = *is_better;
            match *action {
                Move::Go(_) | Move::Command(Command::Move(_)) => {
                    self.routes.extend(self.route_of_selected(cells));
                }
                Move::Command(command) => self.standing_alternatives.push((cells[0], command)),
            }
        }
        let played = |pac: Pac| study.pac_turn(turn, pac.id).and_then(|pac_turn| pac_turn.command);
        let Some(rerun) = view.rerun() else { return };
        if let Some(answered) = view.bot_turn {
            for &pac in &rerun.memory.pacs {
                let command = answered.orders.unwrap_or_default()[pac.id];
                if Some(command) != played(pac) {
                    let route =
                        route_of(&self.maze, answered, pac, Some(command)).unwrap_or_default();
                    self.add_alternative(pac, command, &route, played(pac));
                }
            }
        } else if view.shows_engine {
            for decision in &rerun.plan.decisions {
                self.add_alternative(
                    decision.pac,
                    decision.command,
                    &decision.route.cells,
                    played(decision.pac),
                );
            }
        }
    }

    fn add_alternative(
        &mut self,
        pac: Pac,
        command: Command,
        route: &[Cell],
        played: Option<Command>,
    ) {
        let line = RouteLine::new(&pac, route, true);
        let is_drawn = self.routes.iter().any(|other| {
            other.pac == pac.id
                && other.cells == line.cells
                && (other.is_alternative || played == Some(command))
        });
        match command {
            Command::Move(_) if !is_drawn => self.routes.push(line),
            Command::Move(_) => {}
            _ if played == Some(command) => {}
            _ => self.standing_alternatives.push((pac.cell, command)),
        }
    }
}

/// The route that the bot logged. Without one, the way that the referee sends its MOVE.
fn route_of(
    maze: &Maze,
    entry: &ViewTurn,
    pac: Pac,
    command: Option<Command>,
) -> Option<Vec<Cell>> {
    entry.plan(pac.id).and_then(|plan| plan.route.clone()).or_else(|| match command? {
        Command::Move(target) => Some(whole_path(maze, pac.cell, target)),
        _ => None,
    })
}

/// The cells that the referee leads a slow pac over, if it is sent the same MOVE on every turn.
fn whole_path(maze: &Maze, start: Cell, target: Pos) -> Vec<Cell> {
    let mut pac =
        Pac { id: PacId::default(), cell: start, kind: PacType::Neutral, boost: 0, cooldown: 0 };
    let mut path = Vec::new();
    while path.len() < maze.cell_count() {
        let Some(&next) = Stride::of(maze, &pac, Command::Move(target)).cells().first() else {
            break;
        };
        path.push(next);
        pac.cell = next;
    }
    path
}
