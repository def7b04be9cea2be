//! The selected pac's search as the Search page shows it, whichever bot played.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;

use super::shared::Shared;
use super::shown::Shown;
use crate::analysis::explain::explanation::PacExplanation;
use crate::analysis::explain::search_tree::branch::{rows, Branch};
use crate::analysis::explain::search_tree::logged::logged_branches;
use crate::analysis::explain::search_tree::{SearchTree, Unfolding};
use crate::app::tasks::cache::Query;
use crate::app::tasks::task::Reporter;
use crate::bot::forced_move::Move;
use crate::bot::geometry::maze_tables::MazeTables;
use crate::bot::search::exhaustive::walk_count;
use crate::bot::search::problem::SearchProblem;
use crate::bot::search::route::{Route, SearchKind};
use crate::game::cell::Cell;

pub struct ShownSearch {
    pub start: Cell,
    pub tree: Arc<SearchTree>,
    /// `None` for the alternatives that another bot logged.
    pub kind: Option<SearchKind>,
    /// The searches that are switched on.
    pub kinds: Vec<SearchKind>,
    /// The route that stands out while no branch is picked.
    pub lead: Vec<Cell>,
    /// The stem of the branch that the user has picked, or that goes to the cell they asked about.
    pub picked: Option<Vec<Cell>>,
    /// How many walks there are to choose from, once they have been counted.
    pub walks_in_all: Option<usize>,
}

#[derive(Clone, PartialEq)]
struct Search {
    tables: Shared<MazeTables>,
    problem: SearchProblem,
    kind: SearchKind,
}

#[derive(Clone, PartialEq)]
struct GrowTree(Search, Unfolding);

impl Query for GrowTree {
    type Value = SearchTree;
    const WAIT: Duration = Duration::from_millis(30);

    fn compute(&self, _: &mut Reporter<SearchTree>) -> Result<SearchTree> {
        let Self(Search { tables, problem, kind }, unfolding) = self;
        Ok(SearchTree::new(tables, problem, *kind, unfolding))
    }
}

#[derive(Clone, PartialEq)]
struct CountWalks(Search);

impl Query for CountWalks {
    type Value = usize;

    fn compute(&self, _: &mut Reporter<usize>) -> Result<usize> {
        let Search { tables, problem, kind } = &self.0;
        Ok(walk_count(tables, problem, *kind))
    }
}

impl ShownSearch {
    /// `None` if there is no search to show, or it is still being worked out.
    pub fn of(shown: &Shown<'_>) -> Option<Self> {
        if shown.shows_engine() {
            return Self::of_engine(shown);
        }
        let pac = shown.selected_pac()?;
        let plan = shown.logged_plan()?;
        let branches = logged_branches(&shown.open.replay().maze, &pac, plan);
        let lengths: Vec<usize> = rows(&branches).iter().map(|row| row.branch.walk.len()).collect();
        let tree =
            SearchTree { walks_tried: lengths.len(), depth: *lengths.iter().max()?, branches };
        let mut picked = shown.open.view.search.picked.clone();
        if let (None, Some(cell)) = (&picked, shown.cursor.probe) {
            let mut rows = rows(&tree.branches).into_iter();
            let there = rows.find(|row| row.branch.walk[row.branch.fork..].contains(&cell));
            picked = there.map(|row| row.branch.stem().to_vec());
        }
        Some(Self {
            start: pac.cell,
            tree: tree.into(),
            kind: None,
            kinds: Vec::new(),
            lead: plan.route.clone().unwrap_or_default(),
            picked,
            walks_in_all: None,
        })
    }

    fn of_engine(shown: &Shown<'_>) -> Option<Self> {
        let explanation = shown.pac_explanation()?;
        let problem = &shown.rerun()?.plan.decision(explanation.pac)?.problem;
        let view = &shown.open.view.search;
        let probed = explanation.through.as_ref().and_then(|(_, best)| best.as_ref().ok());
        let lead = probed.or(leading_route(explanation, shown.alternative())).cloned();
        let mut lead = lead.unwrap_or_default();

        let mut kinds = vec![SearchKind::Shallow, SearchKind::Deep];
        kinds.retain(|&kind| problem.pass(kind).depth > 0);
        let wanted = view.kind.unwrap_or(lead.search);
        let kind = if kinds.contains(&wanted) { wanted } else { *kinds.first()? };
        if kind != lead.search {
            lead.cells.truncate(1);
        }
        let tables = Shared(shown.open.study().tables.clone());
        let search = Search { tables, problem: problem.clone(), kind };
        let unfolding = Unfolding {
            along: lead.cells.clone(),
            toggled: view.toggled.clone(),
            shows_turning_back: view.shows_turning_back,
        };
        let tree = shown.open.cache.ask(GrowTree(search.clone(), unfolding)).value?;
        let mut picked = view.picked.clone();
        if picked.is_none() && probed.is_some() {
            picked = stem_of(&tree.branches, &lead.cells);
        }
        Some(Self {
            start: problem.start,
            tree,
            kind: Some(kind),
            kinds,
            lead: lead.cells,
            picked,
            walks_in_all: shown.open.cache.ask(CountWalks(search)).value().copied(),
        })
    }

    pub fn branch(&self, stem: &[Cell]) -> Option<&Branch> {
        rows(&self.tree.branches).into_iter().map(|row| row.branch).find(|it| it.stem() == stem)
    }

    pub fn picked_branch(&self) -> Option<&Branch> {
        self.branch(self.picked.as_deref()?)
    }

    /// The stem of the branch that is `step` rows from the picked one, round the ends.
    pub fn neighbour(&self, step: isize) -> Option<Vec<Cell>> {
        let rows = rows(&self.tree.branches);
        let here = rows.iter().position(|row| Some(row.branch.stem()) == self.picked.as_deref());
        let place = here.map_or(0, |here| (here as isize + step).rem_euclid(rows.len() as isize));
        Some(rows.get(place as usize)?.branch.stem().to_vec())
    }

    /// What the search tried of each branch, from the cell where it forks.
    pub fn tried_walks(&self) -> Vec<Vec<Cell>> {
        let mut walks = Vec::new();
        for row in rows(&self.tree.branches) {
            let from_start = [&[self.start], &row.branch.walk[..]].concat();
            walks.push(from_start[row.branch.fork..=row.branch.steps_tried()].to_vec());
        }
        walks
    }
}

/// The route of the `picked` option, or else the longest of a pac that stands, or else the chosen.
fn leading_route(explanation: &PacExplanation, picked: Option<Move>) -> Option<&Route> {
    let mut routes = Vec::new();
    for option in &explanation.options {
        let Ok(valued) = &option.valuation else { continue };
        if Some(option.action) == picked && !valued.route.cells.is_empty() {
            return Some(&valued.route);
        }
        routes.push(&valued.route);
    }
    match routes.first() {
        Some(chosen) if !chosen.cells.is_empty() => Some(chosen),
        _ => routes.into_iter().max_by_key(|route| route.cells.len()),
    }
}

/// The branch that follows `route` furthest.
fn stem_of(branches: &[Branch], route: &[Cell]) -> Option<Vec<Cell>> {
    let stems = rows(branches).into_iter().map(|row| row.branch.stem());
    stems.filter(|stem| route.starts_with(stem)).max_by_key(|stem| stem.len()).map(<[_]>::to_vec)
}
