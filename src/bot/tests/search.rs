//! Scores, ties, reservations and pruning.

use std::sync::Arc;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::scene::Scene;
use crate::bot::evaluation::value_map::ValueMap;
use crate::bot::geometry::maze_tables::MazeTables;
use crate::bot::search::barrier::{Barrier, Reason};
use crate::bot::search::exhaustive;
use crate::bot::search::problem::SearchProblem;
use crate::bot::search::route::{Query, SearchKind};
use crate::bot::weights::{Weights, TABLE};
use crate::game::cell::Cell;
use crate::game::generator::generate;
use crate::game::league::League;
use crate::game::random::Random;

#[test]
fn a_score_is_each_value_over_its_step_and_is_not_cut_to_an_integer() {
    assert_eq!(Scene::new(&["#R. .#"]).start().pac(0).route.score, 1.0 + 1.0 / 3.0);
}

#[test]
fn a_super_pellet_counts_once() {
    let played = Scene::new(&["#RO  #"]).start();
    assert_eq!((played.route(0).as_str(), played.pac(0).route.score), ("R", 10.0));
}

#[test]
fn a_dead_end_is_worth_stepping_into_and_out_of() {
    assert_eq!(Scene::new(&["#.R ....#"]).start().route(0), "LRRRRRR");
}

#[test]
fn the_deep_search_sees_further_and_is_scaled_down() {
    let played = Scene::new(&["#R           .#"]).start();
    let route = &played.pac(0).route;
    assert_eq!((route.search, route.cells.len()), (SearchKind::Deep, 12));
    assert!((route.score * 12.0 - 0.814113).abs() < 1e-6);
}

#[test]
fn ties_go_to_the_shorter_route_then_to_direction_order() {
    assert_eq!(
        Scene::new(&["# .R. #"]).with(|weights| weights.shallow_depth = 2).start().route(0),
        "L"
    );
}

#[test]
fn with_nothing_in_reach_a_pac_stands_still() {
    assert_eq!(Scene::new(&["#R                     .#"]).start().plan.answer(), "WAIT 0");
}

#[test]
fn a_route_keeps_off_what_earlier_pacs_reserved() {
    let played = Scene::new(&["#R.P#", "##.##", "##.##"]).start();
    assert_eq!(played.plan.answer(), "MOVE 0 2 0|WAIT 1");
}

#[test]
fn a_pac_that_uses_an_ability_reserves_only_its_own_cell() {
    let played = Scene::new(&["#R.P#", "##.##", "##.##"]).mine(0, 0, 0).start();
    assert_eq!(played.plan.answer(), "SPEED 0|MOVE 1 2 0");
}

#[test]
fn a_query_finds_the_best_route_through_a_cell_however_bad() {
    let played = Scene::new(&["#...R   p#"]).start();
    let query = Query { through: Some(played.cell(8, 0)), ..Query::default() };
    let route = played.pac(0).problem.search(&played.bot.memory.tables, query).unwrap();
    assert!(route.score < 0.0 && route.cells.contains(&played.cell(8, 0)));
}

#[test]
fn the_largest_parameters_stay_within_the_walk_budget_in_an_open_room() {
    let mut picture = vec!["........................"; 24];
    picture[12] = "............R..........s";
    let scene = Scene::new(&picture).with(|weights| {
        for spec in TABLE {
            spec.set_in(weights, spec.max);
        }
    });
    let played = scene.mine(0, 0, 9).start();
    let problem = &played.pac(0).problem;
    assert_eq!(
        [SearchKind::Shallow, SearchKind::Deep].map(|search| problem.pass(search).depth),
        [10, 12]
    );
}

#[test]
fn the_budget_never_cuts_classic_on_a_generated_maze() {
    for seed in 0..200 {
        let tables = MazeTables::new(Arc::new(generate(seed, League::Silver).0));
        let most = |depth, revisit| {
            tables
                .maze
                .cells()
                .map(|cell| tables.walk_count(cell, depth, revisit))
                .fold(0.0, f64::max)
        };
        assert!(
            most(10, true).max(most(20, false)) <= 1e3 * Weights::CLASSIC.walk_budget as f64,
            "seed {seed}"
        );
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 400,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn pruning_never_changes_the_result(
        seed: i64,
        palette in prop::collection::vec(
            prop_oneof![
                3 => Just(0.0),
                3 => Just(1.0),
                2 => -30.0..30.0,
                1 => (0..120).prop_map(|n| 2f64.powi(n)),
            ],
            1..12,
        ),
        barrier_count in 0..40usize,
    ) {
        let tables = MazeTables::new(Arc::new(generate(seed, League::Silver).0));
        let mut random = Random::new(seed);
        let mut weights = Weights::CLASSIC;
        for spec in TABLE {
            let part = (spec.max - spec.min) * random.below(101) as f64 / 100.0;
            spec.set_in(&mut weights, spec.min + part);
        }
        weights.walk_budget = 1 + random.below(60);
        let start = Cell::from_index(random.below(tables.maze.cell_count()));
        let pellets = tables.maze.cells().map(|_| palette[random.below(palette.len())]).collect();
        let values = ValueMap::of_pellets(&pellets);
        let near = tables.within(start, 8);
        let barriers = (0..barrier_count / 4).map(|_| Barrier {
            cell: near[random.below(near.len())],
            first_step: random.below(8),
            last_step: random.below(8),
            reason: Reason::LeftDuel,
        });
        let problem = SearchProblem::new(&tables, start, values, barriers.collect(), &weights);
        let best = exhaustive::best_route(&tables, &problem);
        prop_assert_eq!(&problem.best_route(&tables), &best);
        // A query that the best route meets must find that route.
        for (step, &cell) in best.cells.iter().enumerate().step_by(3) {
            let starting = Query { starting_with: &best.cells[..=step], ..Query::default() };
            for query in [starting, Query { through: Some(cell), ..Query::default() }] {
                prop_assert_eq!(problem.search(&tables, query), Some(best.clone()), "{:?}", query);
            }
        }
    }
}
