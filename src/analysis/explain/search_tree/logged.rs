//! The tree of another bot's search: the route that it chose, and the alternatives that it logged.

use super::branch::{Branch, End};
use crate::game::cell::Cell;
use crate::game::command::Command;
use crate::game::maze::Maze;
use crate::game::pac::Pac;
use crate::game::path::Stride;
use crate::replay::LoggedPlan;

/// The chosen route comes first. An alternative that neither has a route nor moves is left out.
pub fn logged_branches(maze: &Maze, pac: &Pac, plan: &LoggedPlan) -> Vec<Branch> {
    let mut alternatives: Vec<_> = plan.alternatives.iter().collect();
    alternatives
        .sort_by(|a, b| b.score.unwrap_or(f64::MIN).total_cmp(&a.score.unwrap_or(f64::MIN)));
    let mut branches = Vec::new();
    let chosen = walk(maze, pac, plan.route.as_deref(), plan.command);
    insert(&mut branches, 0, chosen, plan.score, plan.note.clone());
    for other in alternatives {
        let walk = walk(maze, pac, other.route.as_deref(), other.command);
        insert(&mut branches, 0, walk, other.score, other.note.clone());
    }
    branches
}

fn walk(maze: &Maze, pac: &Pac, route: Option<&[Cell]>, command: Option<Command>) -> Vec<Cell> {
    match route {
        Some(route) => route.to_vec(),
        None => Stride::of(maze, pac, command.unwrap_or_default()).cells().to_vec(),
    }
}

/// Adds `walk` among `siblings`, whose parent it follows for `fork` steps.
fn insert(
    siblings: &mut Vec<Branch>,
    fork: usize,
    walk: Vec<Cell>,
    score: Option<f64>,
    note: Option<String>,
) {
    if walk.len() <= fork {
        return;
    }
    let same_stem =
        siblings.iter_mut().find(|other| other.fork == fork && walk.starts_with(other.stem()));
    if let Some(parent) = same_stem {
        let shared = parent.walk.iter().zip(&walk).take_while(|(a, b)| a == b).count();
        // A walk that ends on its parent's still needs one step of its own, to have a row.
        let fork = shared.min(walk.len() - 1);
        if fork > parent.fork {
            return insert(&mut parent.children, fork, walk, score, note);
        }
    }
    let branch = Branch {
        fork,
        tried: vec![1; walk.len() - fork],
        score,
        best_steps: walk.len(),
        walk,
        end: End::Logged(note),
        can_unfold: false,
        children: Vec::new(),
    };
    siblings.insert(siblings.partition_point(|other| other.fork <= fork), branch);
}
