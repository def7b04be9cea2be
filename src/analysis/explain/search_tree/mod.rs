//! One of a pac's two searches as a tree that forks where the maze does.
//!
//! The real search is run once to see which walks it tries. Every score comes from the engine's own
//! searcher, asked for the best route that begins with a given walk, so any walk can be unfolded,
//! also one that the real search cut.

pub mod branch;
pub mod logged;
mod tried;

use std::collections::BTreeSet;

use super::ledger::Ledger;
use crate::bot::geometry::maze_tables::MazeTables;
use crate::bot::search::barrier::Barrier;
use crate::bot::search::problem::SearchProblem;
use crate::bot::search::route::{Query, Route, SearchKind};
use crate::bot::search::searcher::Searcher;
use crate::game::cell::Cell;
use branch::{Branch, End};
use tried::TriedWalks;

pub struct SearchTree {
    /// One for each way out.
    pub branches: Vec<Branch>,
    pub walks_tried: usize,
    pub depth: usize,
}

/// Which part of the tree is wanted.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Unfolding {
    /// Every branch that this walk follows shows its side branches.
    pub along: Vec<Cell>,
    /// The branches for which that is the other way round, each by [`Branch::stem`].
    pub toggled: BTreeSet<Vec<Cell>>,
    /// Whether the shallow search shows where it could turn back in mid-corridor.
    pub shows_turning_back: bool,
}

struct Grower<'a> {
    tables: &'a MazeTables,
    problem: &'a SearchProblem,
    search: SearchKind,
    searcher: Searcher<'a>,
    tried: TriedWalks,
    unfolding: &'a Unfolding,
}

impl SearchTree {
    pub fn new(
        tables: &MazeTables,
        problem: &SearchProblem,
        search: SearchKind,
        unfolding: &Unfolding,
    ) -> Self {
        let mut searcher = Searcher::new(tables, problem);
        let tried = TriedWalks::of(&mut searcher, search);
        let mut grower = Grower { tables, problem, search, searcher, tried, unfolding };
        let first_steps = grower.exits(&[]);
        Self {
            branches: first_steps.into_iter().map(|first| grower.branch(vec![first])).collect(),
            walks_tried: grower.tried.count_from(&[]),
            depth: problem.pass(search).depth,
        }
    }
}

impl Grower<'_> {
    /// The branch that begins with the last step of `stem`.
    fn branch(&mut self, stem: Vec<Cell>) -> Branch {
        let fork = stem.len() - 1;
        let Some(best) = self.best_from(&stem) else {
            let end = self.barrier_on(&stem).map_or(End::NoCellLeft, End::Barrier);
            return Branch::stub(stem, end);
        };
        let walk = self.as_far_as_tried(best.cells.clone());
        let tried: Vec<usize> =
            (fork..walk.len()).map(|step| self.tried.count_from(&walk[..=step])).collect();
        let steps_tried = fork + tried.iter().take_while(|&&walks| walks > 0).count();
        let side_stems = self.side_stems(&walk, fork);
        let is_unfolded =
            self.unfolding.toggled.contains(&stem) != self.unfolding.along.starts_with(&stem);
        let can_unfold = !side_stems.is_empty();
        let mut children = Vec::new();
        if is_unfolded {
            children.extend(side_stems.into_iter().map(|stem| self.branch(stem)));
        }
        Branch {
            end: self.end(&walk, steps_tried),
            walk,
            fork,
            tried,
            score: Some(best.score),
            best_steps: best.cells.len(),
            can_unfold,
            children,
        }
    }

    fn best_from(&mut self, walk: &[Cell]) -> Option<Route> {
        self.searcher.search(Query { starting_with: walk, only: Some(self.search), through: None })
    }

    /// A best route ends where nothing more is gained, but the search may have gone further.
    fn as_far_as_tried(&mut self, mut walk: Vec<Cell>) -> Vec<Cell> {
        loop {
            let mut best: Option<(f64, Vec<Cell>)> = None;
            for longer in self.ways_on(&walk) {
                if self.tried.count_from(&longer) == 0 {
                    continue;
                }
                let Some(route) = self.best_from(&longer) else { continue };
                if best.as_ref().is_none_or(|(score, _)| route.score > *score) {
                    best = Some((route.score, longer));
                }
            }
            let Some((_, longer)) = best else { return walk };
            walk = longer;
        }
    }

    /// The walks that leave `walk` after its step `fork` + 1, or go on from its end.
    fn side_stems(&self, walk: &[Cell], fork: usize) -> Vec<Vec<Cell>> {
        let mut stems = Vec::new();
        for length in fork + 1..=walk.len() {
            let exits = self.exits(&walk[..length]);
            for &next in exits.iter().filter(|&next| walk.get(length) != Some(next)) {
                let stem = [&walk[..length], &[next]].concat();
                let is_wanted = self.unfolding.along.starts_with(&stem);
                let is_optional_turn = self.turns_back(&stem) && exits.len() > 1;
                // The branch's own end already shows a barrier that is the only way on.
                let is_own_end = length == walk.len() && self.barrier_on(&stem).is_some();
                if is_wanted
                    || !is_own_end && (self.unfolding.shows_turning_back || !is_optional_turn)
                {
                    stems.push(stem);
                }
            }
        }
        stems
    }

    /// The cells that the search may go to after `walk`, barriers aside.
    fn exits(&self, walk: &[Cell]) -> Vec<Cell> {
        if walk.len() >= self.problem.pass(self.search).depth {
            return Vec::new();
        }
        let mut exits = self.tables.maze.neighbours(self.cell_after(walk)).to_vec();
        if self.search == SearchKind::Deep {
            exits.retain(|next| *next != self.problem.start && !walk.contains(next));
        }
        exits
    }

    /// The walks that are one step longer. They turn back only in a dead end.
    fn ways_on(&self, walk: &[Cell]) -> Vec<Vec<Cell>> {
        let exits = self.exits(walk);
        let mut ways: Vec<Vec<Cell>> = exits.iter().map(|&next| [walk, &[next]].concat()).collect();
        ways.retain(|way| exits.len() == 1 || !self.turns_back(way));
        ways
    }

    fn cell_after(&self, walk: &[Cell]) -> Cell {
        walk.last().copied().unwrap_or(self.problem.start)
    }

    /// Whether the last step of `walk` undoes the one before.
    fn turns_back(&self, walk: &[Cell]) -> bool {
        match walk {
            [before @ .., _, last] => self.cell_after(before) == *last,
            _ => false,
        }
    }

    /// The barrier that forbids the last step of `walk`.
    fn barrier_on(&self, walk: &[Cell]) -> Option<Barrier> {
        let mut barriers = self.problem.barriers.iter().copied();
        barriers.find(|barrier| barrier.closes(self.cell_after(walk), walk.len()))
    }

    /// Why the search went no further along `walk` than its first `steps_tried` steps.
    fn end(&mut self, walk: &[Cell], steps_tried: usize) -> End {
        if steps_tried < walk.len() {
            return self.cut(&walk[..=steps_tried]);
        }
        if walk.len() == self.problem.pass(self.search).depth {
            return End::Depth;
        }
        let ways_on = self.ways_on(walk);
        match ways_on.iter().find(|way| self.barrier_on(way).is_none()) {
            Some(open) => self.cut(open),
            None => ways_on
                .iter()
                .find_map(|way| self.barrier_on(way))
                .map_or(End::NoCellLeft, End::Barrier),
        }
    }

    /// Why the search did not take the last step of `walk`, which is open.
    fn cut(&mut self, walk: &[Cell]) -> End {
        let before =
            Route { cells: walk[..walk.len() - 1].to_vec(), score: 0.0, search: self.search };
        let so_far = Ledger::new(self.problem, &before).score;
        let gain =
            self.searcher.most_gain(self.search, walk) * self.problem.pass(self.search).factor;
        let best = self.best_from(walk).map_or(f64::MIN, |route| route.score);
        // The bound does not cover a route that steps aside and back to wait.
        if self.turns_back(walk) && (gain > 0.0 || best > so_far) {
            return End::Detour;
        }
        if gain <= 0.0 {
            return End::NothingToGain;
        }
        End::Cut { at_most: so_far + gain }
    }
}
