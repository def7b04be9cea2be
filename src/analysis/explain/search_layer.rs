//! What the search considered and passed over. It takes one search for each cell, so it is made on
//! request.

use crate::bot::geometry::maze_tables::MazeTables;
use crate::bot::plan::decision::Decision;
use crate::bot::search::exhaustive::walk_count;
use crate::bot::search::route::{Query, Route};
use crate::bot::search::searcher::Searcher;
use crate::game::cell::{Cell, CellMap, CellSet};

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
        let through = |cell: Cell| {
            let query = Query { through: Some(cell), ..Query::default() };
            (cell != problem.start).then(|| searcher.search(query))?
        };
        let routes: Vec<Option<Route>> = tables.maze.cells().map(through).collect();
        let best_through =
            routes.iter().map(|route| route.as_ref().map(|route| route.score)).collect();

        let mut routes: Vec<Route> = routes.into_iter().flatten().collect();
        routes.sort_by(|a, b| b.score.total_cmp(&a.score));
        let mut covered: CellSet = decision.route.cells.iter().copied().collect();
        let goes_somewhere_new = |route: &Route| {
            let mut wider = covered;
            let is_new =
                route.cells.iter().filter(|&&cell| wider.insert(cell)).count() >= LEAST_NEW_CELLS;
            covered = if is_new { wider } else { covered };
            is_new
        };
        let runners_up = routes.into_iter().filter(goes_somewhere_new).take(RUNNERS_UP).collect();

        let mut walks_tried = 0;
        searcher.search_watched(Query::default(), || walks_tried += 1);
        let walks_pruned = walk_count(tables, problem).saturating_sub(walks_tried);
        Self { best_through, runners_up, walks_tried, walks_pruned }
    }
}
