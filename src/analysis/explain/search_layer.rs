//! What the search considered and passed over. It takes one search for each cell, so it is made on
//! request.

use crate::bot::geometry::maze_tables::MazeTables;
use crate::bot::plan::decision::Decision;
use crate::bot::search::exhaustive::walk_count;
use crate::bot::search::route::{Query, Route, SearchKind};
use crate::bot::search::searcher::Searcher;
use crate::game::cell::{CellMap, CellSet};

const RUNNERS_UP: usize = 5;
/// A runner-up enters at least so many cells that no better route does.
const LEAST_NEW_CELLS: usize = 3;

#[derive(Clone, Debug, PartialEq)]
pub struct SearchLayer {
    /// The score of the best route through each cell; `None` where no route gets.
    pub best_through: CellMap<Option<f64>>,
    /// The next best routes that go somewhere new, best first.
    pub runners_up: Vec<Route>,
    pub walks_tried: usize,
    /// The walks that the search skipped, because none of them could beat its best so far.
    pub walks_pruned: usize,
}

impl SearchLayer {
    pub fn new(tables: &MazeTables, decision: &Decision) -> Self {
        let problem = &decision.problem;
        let mut searcher = Searcher::new(tables, problem);
        let mut best_through = tables.maze.filled(None);
        let mut routes = Vec::new();
        for cell in tables.maze.cells().filter(|&cell| cell != problem.start) {
            let route = searcher.search(Query { through: Some(cell), ..Query::default() });
            best_through[cell] = route.as_ref().map(|route| route.score);
            routes.extend(route);
        }

        let mut walks_tried = 0;
        searcher.search_watched(Query::default(), |_, _| walks_tried += 1);
        let walks =
            [SearchKind::Shallow, SearchKind::Deep].map(|it| walk_count(tables, problem, it));
        Self {
            best_through,
            runners_up: runners_up(routes, &decision.route),
            walks_tried,
            walks_pruned: walks.iter().sum::<usize>().saturating_sub(walks_tried),
        }
    }
}

fn runners_up(mut routes: Vec<Route>, chosen: &Route) -> Vec<Route> {
    routes.sort_by(|a, b| b.score.total_cmp(&a.score));
    let mut covered: CellSet = chosen.cells.iter().copied().collect();
    let mut runners_up = Vec::new();
    for route in routes {
        let mut wider = covered;
        let new_cells = route.cells.iter().filter(|&&cell| wider.insert(cell)).count();
        if new_cells >= LEAST_NEW_CELLS && runners_up.len() < RUNNERS_UP {
            covered = wider;
            runners_up.push(route);
        }
    }
    runners_up
}
