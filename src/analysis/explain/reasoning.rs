//! One decision of the engine, with what it weighed worked out again by the engine's own functions.

use super::fight_matrix::FightMatrix;
use super::ledger::{by_direction, Alternative};
use crate::analysis::study::Rerun;
use crate::analysis::words::Phrase;
use crate::bot::belief::forecast::Forecast;
use crate::bot::evaluation::situation::Situation;
use crate::bot::geometry::maze_tables::MazeTables;
use crate::bot::plan::decision::Decision;
use crate::bot::search::route::Route;
use crate::game::cell::Direction;
use crate::game::maze::Maze;
use crate::game::pac::PacId;

pub struct Reasoning<'a> {
    pub decision: &'a Decision,
    pub situation: Situation<'a>,
    pub forecast: &'a Forecast,
    /// The best route of all, which the look-ahead or a duel may have turned down.
    pub best: Route,
    pub by_direction: Vec<(Direction, Alternative)>,
    pub fight: Option<FightMatrix>,
}

impl<'a> Reasoning<'a> {
    pub fn new(rerun: &'a Rerun, forecast: &'a Forecast, decision: &'a Decision) -> Self {
        let Rerun { memory, weights, plan } = rerun;
        let situation =
            Situation::assess(memory, &decision.pac, forecast, &plan.assignments, weights);
        Self {
            decision,
            forecast,
            best: decision.problem.best_route(&memory.tables),
            by_direction: by_direction(&memory.tables, decision),
            fight: FightMatrix::new(&situation, forecast, decision),
            situation,
        }
    }

    pub fn tables(&self) -> &'a MazeTables {
        &self.situation.memory.tables
    }

    pub fn maze(&self) -> &'a Maze {
        &self.tables().maze
    }

    /// An enemy by name, on the cell where it is seen, remembered or most likely to be.
    pub fn enemy(&self, id: PacId) -> Phrase {
        let known = self.situation.memory.enemies.iter().find(|enemy| enemy.pac.id == id);
        let guesses = self.forecast.enemy_states.iter().filter(|state| state.pac.id == id);
        let likeliest = guesses.max_by(|a, b| a.chance.total_cmp(&b.chance)).map(|state| state.pac);
        let unseen = if known.is_some_and(|enemy| !enemy.is_ghost()) { "" } else { "unseen " };
        let place = known.map(|enemy| enemy.pac).or(likeliest).map(|pac| pac.cell);
        Phrase::new(format!("{unseen}enemy {id}"), place)
    }

    /// A team-mate by name, on its cell.
    pub fn mate(&self, id: PacId) -> Phrase {
        Phrase::new(format!("pac {id}"), self.situation.memory.pac(id).map(|mate| mate.cell))
    }
}
