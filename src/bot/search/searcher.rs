//! A search problem made ready to search, so that several queries share its bounds.

use super::bound::{Bound, GainTable};
use super::dfs::{Dfs, SearchCell};
use super::problem::SearchProblem;
use super::route::{Query, Route, SearchKind};
use crate::bot::geometry::maze_tables::{MazeTables, MAX_DEPTH};
use crate::game::cell::{Cell, CellMap};

/// The shallow search has the tighter bound, so it runs first, and its result prunes the other.
const SEARCHES: [SearchKind; 2] = [SearchKind::Shallow, SearchKind::Deep];

pub struct Searcher<'a> {
    tables: &'a MazeTables,
    problem: &'a SearchProblem,
    search_cells: CellMap<SearchCell>,
    /// For each search that is large enough to need one.
    gain_tables: [Option<GainTable>; 2],
    waits_until: usize,
}

impl<'a> Searcher<'a> {
    pub fn new(tables: &'a MazeTables, problem: &'a SearchProblem) -> Self {
        let open = |&value| SearchCell { value, closed: 0, is_on_route: false };
        let mut search_cells: CellMap<SearchCell> =
            problem.values.total().iter().map(open).collect();
        search_cells[problem.start].value = 0.0;
        for barrier in &problem.barriers {
            search_cells[barrier.cell].closed |= barrier.steps();
        }
        let gain_tables = SEARCHES.map(|search| {
            let value = |cell| search_cells[cell].value;
            GainTable::new(
                tables,
                problem.start,
                value,
                &problem.step_weights,
                problem.pass(search),
            )
        });
        Self {
            tables,
            problem,
            search_cells,
            gain_tables,
            waits_until: waits_until(tables, problem),
        }
    }

    /// The best route of all, which is empty if none scores more than 0.
    pub fn best_route(&mut self) -> Route {
        self.search(Query::default()).unwrap_or_default()
    }

    /// The best of the routes that `query` asks for, whatever it scores.
    pub fn search(&mut self, query: Query<'_>) -> Option<Route> {
        self.search_watched(query, |_, _| {})
    }

    /// The best route that begins with `cells`. It is `best`, the best of all, if that does.
    pub fn best_starting_with(&mut self, cells: &[Cell], best: &Route) -> Option<Route> {
        if best.cells.starts_with(cells) {
            return Some(best.clone());
        }
        self.search(Query { starting_with: cells, ..Query::default() })
    }

    /// Like [`Self::search`], giving `on_walk` each walk that the search tries.
    pub fn search_watched(
        &mut self,
        query: Query<'_>,
        mut on_walk: impl FnMut(SearchKind, &[Cell]),
    ) -> Option<Route> {
        let Self { tables, problem, waits_until, .. } = *self;
        let SearchProblem { start, ref step_weights, .. } = *problem;
        let search_cells = &mut self.search_cells;
        let may_stand = query.starting_with.is_empty() && query.through.is_none();
        let mut best = may_stand.then(Route::default);
        let no_table = GainTable::default();
        for search in SEARCHES {
            let pass = problem.pass(search);
            if pass.depth == 0 || query.only.is_some_and(|only| only != search) {
                continue;
            }
            let value = |cell| search_cells[cell].value;
            // Every deep route is a shallow one at first, so that table serves both.
            let mut gain_tables = self.gain_tables[..=search as usize].iter().flatten();
            let table = gain_tables.rfind(|table| table.depth <= pass.depth).unwrap_or(&no_table);
            let bound = Bound::new(tables, start, value, &step_weights[..=pass.depth], table);
            let least_sum =
                best.as_ref().map_or(f64::NEG_INFINITY, |best| pass.least_sum(best.score));
            Dfs {
                lateness: problem.lateness.as_deref(),
                tables,
                search_cells,
                step_weights,
                pass,
                bound,
                waits_until,
                route: [start; MAX_DEPTH + 1],
                best: &mut best,
                least_sum,
                on_walk: &mut on_walk,
            }
            .run(query);
        }
        best
    }
}

#[cfg(not(submission))]
impl Searcher<'_> {
    /// The bound that `search` applies before the last step of `walk`: at least what that step and
    /// all later ones can add to the sum.
    pub fn most_gain(&self, search: SearchKind, walk: &[Cell]) -> f64 {
        let SearchProblem { start, ref step_weights, .. } = *self.problem;
        let depth = self.problem.pass(search).depth;
        let no_table = GainTable::default();
        let mut gain_tables = self.gain_tables[..=search as usize].iter().flatten();
        let table = gain_tables.rfind(|table| table.depth <= depth).unwrap_or(&no_table);
        let value = |cell| self.search_cells[cell].value;
        let bound = Bound::new(self.tables, start, value, &step_weights[..=depth], table);

        let route = [&[start], walk].concat();
        let [.., before, here, next] = route[..] else { return bound.whole };
        let step = walk.len() - 1;
        let exit = |from, to| self.tables.maze.neighbours(from).iter().position(|&it| it == to);
        if next == before {
            bound.without_exit(step + 1, before, exit(before, here).unwrap_or(0))
        } else {
            bound.without_exit(step, here, exit(here, before).unwrap_or(0))
        }
    }
}

#[cfg(not(submission))]
impl SearchProblem {
    /// The best route of all, which is empty if none scores more than 0.
    pub fn best_route(&self, tables: &MazeTables) -> Route {
        Searcher::new(tables, self).best_route()
    }

    /// The best of the routes that `query` asks for, whatever it scores.
    pub fn search(&self, tables: &MazeTables, query: Query<'_>) -> Option<Route> {
        Searcher::new(tables, self).search(query)
    }
}

/// The last step on which it may pay to spend two steps on cells that the route has used.
///
/// A route may wait for a barrier to open. It may also put off a negative value, but not under a
/// discount: that scales all the rest of the route, which is worth more than 0, or the route would
/// end there.
fn waits_until(tables: &MazeTables, problem: &SearchProblem) -> usize {
    let depth = problem.pass(SearchKind::Shallow).depth;
    let is_negative = |&cell| problem.values.total()[cell] < 0.0;
    if !problem.is_discounted && tables.within(problem.start, depth).iter().any(is_negative) {
        return MAX_DEPTH;
    }
    let opening = problem.barriers.iter().filter(|barrier| {
        (tables.distance(problem.start, barrier.cell)..depth).contains(&barrier.last_step)
    });
    opening.map(|barrier| barrier.last_step).max().unwrap_or(0)
}
