//! One row of a search tree: a walk that leaves its parent, and why it ends.

use crate::analysis::words::number;
use crate::bot::search::barrier::{Barrier, Reason};
use crate::game::cell::Cell;

#[derive(Clone, Debug, PartialEq)]
pub struct Branch {
    /// Its cells from step 1, with those that it shares with its parent.
    pub walk: Vec<Cell>,
    /// How many steps it shares with its parent.
    pub fork: usize,
    /// For each step after those: how many walks that begin so the search tried.
    pub tried: Vec<usize>,
    /// That of the best route that begins with its stem. `None` if the stem is forbidden.
    pub score: Option<f64>,
    /// How many steps of `walk` that route has.
    pub best_steps: usize,
    pub end: End,
    pub can_unfold: bool,
    /// Its side branches in the order in which they leave it, if it is unfolded.
    pub children: Vec<Branch>,
}

/// Why the search went no further along a branch.
#[derive(Clone, Debug, PartialEq)]
pub enum End {
    Depth,
    Barrier(Barrier),
    /// No route that goes on from here can score more than this, which was too little.
    Cut {
        at_most: f64,
    },
    /// No cell further on adds to the score.
    NothingToGain,
    /// It would turn back, and the search knows a better route than any that does so.
    Detour,
    /// The deep search enters no cell twice, and has no other left.
    NoCellLeft,
    /// Another bot logged the route, with these words.
    Logged(Option<String>),
}

impl Branch {
    /// A branch whose first step cannot be taken.
    pub(super) fn stub(stem: Vec<Cell>, end: End) -> Self {
        Self {
            fork: stem.len() - 1,
            best_steps: stem.len(),
            walk: stem,
            tried: vec![0],
            score: None,
            end,
            can_unfold: false,
            children: Vec::new(),
        }
    }

    /// Its walk up to its first step of its own, which names it in the tree.
    pub fn stem(&self) -> &[Cell] {
        &self.walk[..=self.fork]
    }

    pub fn best_route(&self) -> &[Cell] {
        &self.walk[..self.best_steps]
    }

    /// How many steps of its walk the search took.
    pub fn steps_tried(&self) -> usize {
        self.fork + self.tried.iter().take_while(|&&walks| walks > 0).count()
    }
}

impl End {
    pub fn text(&self) -> String {
        match self {
            Self::Depth => "full depth".to_owned(),
            Self::Barrier(barrier) => match barrier.reason {
                Reason::ReservedBy(id) => {
                    format!("next cell reserved by pac {id} until step {}", barrier.last_step)
                }
                Reason::LeftDuel => "next cell off limits after a duel".to_owned(),
            },
            Self::Cut { at_most } => format!("cut: at most {}", number(*at_most)),
            Self::NothingToGain => "nothing to gain further on".to_owned(),
            Self::Detour => "cut: turning back cannot win".to_owned(),
            Self::NoCellLeft => "no new cell to enter".to_owned(),
            Self::Logged(note) => note.clone().unwrap_or_default(),
        }
    }
}

/// The rows of `branches` from top to bottom. Side branches lie on both sides of their parent, and
/// the later one leaves, the nearer it lies, so that no two cross.
pub fn rows(branches: &[Branch]) -> Vec<Row<'_>> {
    let mut rows = Vec::new();
    for branch in branches {
        add_rows(branch, None, &mut rows);
    }
    rows
}

#[derive(Clone, Copy)]
pub struct Row<'a> {
    pub branch: &'a Branch,
    pub parent: Option<&'a Branch>,
}

fn add_rows<'a>(branch: &'a Branch, parent: Option<&'a Branch>, rows: &mut Vec<Row<'a>>) {
    for above in branch.children.iter().skip(1).step_by(2) {
        add_rows(above, Some(branch), rows);
    }
    rows.push(Row { branch, parent });
    for below in branch.children.iter().step_by(2).rev() {
        add_rows(below, Some(branch), rows);
    }
}
