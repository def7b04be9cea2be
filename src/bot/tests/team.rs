//! Planning as a team.

use super::scene::Scene;

#[test]
fn planned_again_a_pac_leaves_a_team_mate_what_that_reaches_sooner() {
    let route = |replans| {
        let scene = Scene::new(&["#.    R   ..P#"]).with(|weights| {
            (weights.replans, weights.mate_penalty, weights.reserve_steps) = (replans, 0.0, 0);
        });
        scene.start().route(0)
    };
    assert_eq!([route(0), route(1)], ["RRRRR", "LLLLL"]);
}

#[test]
fn the_pac_with_the_best_route_can_go_first() {
    let answer = |best_first| {
        let scene = Scene::new(&["#R  .P#", "####.##"]);
        let played = scene.with(|weights| weights.best_first = best_first).start();
        [0, 1].map(|id| played.pac(id).problem.barriers.is_empty())
    };
    assert_eq!([answer(false), answer(true)], [[true, false], [false, true]]);
}

#[test]
fn the_pac_in_danger_gets_the_only_way_out() {
    let moves = |threatened_first| {
        let scene = Scene::new(&["##R####", "#. Rp##", "#.#####", "#.#####"]).champion();
        scene
            .with(|weights| weights.threatened_first = threatened_first)
            .start()
            .pac(1)
            .command
            .to_string()
    };
    assert_eq!([moves(false), moves(true)], ["WAIT", "MOVE 2 1"]);
}

#[test]
fn a_race_that_is_lost_is_given_up() {
    let values = |super_race| {
        let scene = Scene::new(&["#O   R    Or#"]).with(|weights| weights.super_race = super_race);
        scene.start().term(0, "pellet", [1, 10], 0)
    };
    assert_eq!([values(false), values(true)], [[10.0, 10.0], [10.0, 0.0]]);
}
