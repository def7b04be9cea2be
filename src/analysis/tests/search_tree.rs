//! The search tree is held against the search with no pruning.

use std::collections::BTreeMap;

use super::study_of;
use crate::analysis::explain::search_tree::branch::{rows, Branch, End};
use crate::analysis::explain::search_tree::{SearchTree, Unfolding};
use crate::bot::geometry::maze_tables::MazeTables;
use crate::bot::search::exhaustive::for_each_walk;
use crate::bot::search::problem::SearchProblem;
use crate::bot::search::route::SearchKind;
use crate::game::cell::Cell;
use crate::game::pac::Player;

/// For every walk, the best score of a route that begins with it.
type BestScores = BTreeMap<Vec<Cell>, f64>;

fn best_scores(tables: &MazeTables, problem: &SearchProblem, search: SearchKind) -> BestScores {
    let mut scores = BestScores::new();
    for_each_walk(tables, problem, search, |walk, score| {
        for length in (1..=walk.len()).rev() {
            match scores.get_mut(&walk[..length]) {
                Some(best) if *best >= score => break,
                Some(best) => *best = score,
                None => {
                    scores.insert(walk.to_vec(), score);
                }
            }
        }
    });
    scores
}

fn check(branch: &Branch, scores: &BestScores, problem: &SearchProblem, depth: usize) {
    assert_eq!(branch.score, scores.get(branch.stem()).copied(), "{branch:?}");
    let tried = branch.steps_tried();
    match branch.end {
        End::Depth => assert_eq!(tried, depth),
        End::Barrier(barrier) => assert!(problem.barriers.contains(&barrier)),
        End::Cut { at_most } if tried < branch.walk.len() => {
            let best = scores[&branch.walk[..=tried]];
            assert!(best <= at_most + 1e-9, "{best} is more than the bound of {branch:?}");
        }
        _ => {}
    }
}

#[test]
fn every_score_is_that_of_the_best_walk_and_no_cut_hides_a_better_one() {
    let mut cuts = 0;
    for preset in ["classic", "champion-1"] {
        let study = study_of([preset, "classic"], 3, Player::Red);
        let decisions = study.reruns().step_by(7).flat_map(|(_, rerun)| &rerun.plan.decisions);
        for decision in decisions {
            let problem = &decision.problem;
            for search in [SearchKind::Shallow, SearchKind::Deep] {
                let scores = best_scores(&study.tables, problem, search);
                let along = decision.route.cells.clone();
                let unfolding =
                    Unfolding { along, shows_turning_back: true, ..Unfolding::default() };
                let tree = SearchTree::new(&study.tables, problem, search, &unfolding);
                assert!(tree.walks_tried <= scores.len());
                for row in rows(&tree.branches) {
                    check(row.branch, &scores, problem, tree.depth);
                    cuts += usize::from(matches!(row.branch.end, End::Cut { .. }));
                }
            }
        }
    }
    assert!(cuts > 100, "only {cuts} branches were cut");
}

#[test]
fn any_walk_can_be_unfolded() {
    let study = study_of(["classic"; 2], 3, Player::Red);
    let (_, rerun) = study.reruns().nth(9).unwrap();
    let problem = &rerun.plan.decisions[0].problem;
    for search in [SearchKind::Shallow, SearchKind::Deep] {
        let walks = best_scores(&study.tables, problem, search);
        for walk in walks.keys().step_by(walks.len() / 40 + 1) {
            let unfolding = Unfolding { along: walk.clone(), ..Unfolding::default() };
            let tree = SearchTree::new(&study.tables, problem, search, &unfolding);
            assert!(rows(&tree.branches).iter().any(|row| row.branch.walk.starts_with(walk)));
        }
    }
}
