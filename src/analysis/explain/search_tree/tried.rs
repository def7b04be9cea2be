//! The walks that the real search tries.

use crate::bot::search::route::{Query, SearchKind};
use crate::bot::search::searcher::Searcher;
use crate::game::cell::Cell;

/// A trie. Its first node is the empty walk.
pub struct TriedWalks(Vec<Node>);

#[derive(Default)]
struct Node {
    /// This walk, and all that go on from it.
    walks: usize,
    children: Vec<(Cell, usize)>,
}

impl TriedWalks {
    /// Both searches run, as in a real turn, since the first one's result prunes the second.
    pub fn of(searcher: &mut Searcher<'_>, search: SearchKind) -> Self {
        let mut nodes = vec![Node::default()];
        // The nodes of the last walk, from the empty one on.
        let mut path = vec![0];
        searcher.search_watched(Query::default(), |kind, walk| {
            if kind != search {
                return;
            }
            // Depth first, a walk is always one step on from a beginning of the last.
            path.truncate(walk.len());
            let node = nodes.len();
            nodes[path[walk.len() - 1]].children.push((walk[walk.len() - 1], node));
            nodes.push(Node::default());
            path.push(node);
            for &passed in &path {
                nodes[passed].walks += 1;
            }
        });
        Self(nodes)
    }

    /// How many walks that begin with `walk` were tried, itself included.
    pub fn count_from(&self, walk: &[Cell]) -> usize {
        let mut node = &self.0[0];
        for cell in walk {
            match node.children.iter().find(|(next, _)| next == cell) {
                Some(&(_, child)) => node = &self.0[child],
                None => return 0,
            }
        }
        node.walks
    }
}
