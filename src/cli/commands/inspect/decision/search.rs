//! What the search tried and passed over, as text and as JSON.

use std::fmt;

use serde::Serialize;

use super::place::{place, Place};
use crate::analysis::explain::search_layer::SearchLayer;
use crate::analysis::words::number;
use crate::bot::geometry::maze_tables::MazeTables;
use crate::bot::plan::decision::Decision;
use crate::bot::search::route::Route;

#[derive(Serialize)]
pub struct SearchReport {
    walks_tried: usize,
    walks_pruned: usize,
    runners_up: Vec<RouteReport>,
    best_through: Vec<CellReport>,
}

#[derive(Serialize)]
struct RouteReport {
    route: String,
    score: f64,
}

#[derive(Serialize)]
struct CellReport {
    cell: Place,
    score: f64,
}

impl SearchReport {
    pub fn new(tables: &MazeTables, decision: &Decision) -> Self {
        let SearchLayer { best_through, runners_up, walks_tried, walks_pruned } =
            SearchLayer::new(tables, decision);
        let mut routes = Vec::new();
        for Route { cells, score, .. } in runners_up {
            routes
                .push(RouteReport { route: tables.maze.letters(decision.pac.cell, &cells), score });
        }
        let mut cells = Vec::new();
        for (cell, &score) in best_through.entries() {
            if let Some(score) = score {
                cells.push(CellReport { cell: place(&tables.maze, cell), score });
            }
        }
        Self { walks_tried, walks_pruned, runners_up: routes, best_through: cells }
    }
}

impl fmt::Display for SearchReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for RouteReport { route, score } in &self.runners_up {
            writeln!(f, "  Runner-up            {:>9}  {route}", number(*score))?;
        }
        let Self { walks_tried, walks_pruned, best_through, .. } = self;
        writeln!(
            f,
            "  The search tried {walks_tried} walks and pruned {walks_pruned}, \
             within reach of {} cells",
            best_through.len()
        )
    }
}
