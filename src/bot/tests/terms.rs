//! The value terms that the write-up's bot lacks.

use super::scene::Scene;

#[test]
fn the_discount_multiplies_each_step() {
    let played = Scene::new(&["#R.#"]).with(|weights| weights.discount = 0.5).start();
    assert_eq!(played.pac(0).problem.step_weights[1..5], [1.0, 0.5, 0.25, 0.125]);
}

#[test]
fn territory_pulls_a_pac_towards_a_pellet_beyond_its_horizon() {
    let scene = Scene::new(&["#   R                                  .#"]);
    assert_eq!(scene.with(|weights| weights.territory = 0.01).start().plan.answer(), "MOVE 0 5 0");
}

#[test]
fn doubt_takes_away_a_pellet_that_is_probably_gone() {
    let played = Scene::new(&["#R..#..r#"])
        .with(|weights| (weights.guesses, weights.doubt) = (8, 1.0))
        .start();
    let doubts = played.term(0, "doubt", [2, 6, 7], 0);
    assert!(doubts[0] == 0.0 && doubts[1] > -0.1 && doubts[2] < -0.9, "{doubts:?}");
}

#[test]
fn a_pellet_is_worth_less_behind_a_rival_and_more_ahead_of_one() {
    let scene =
        Scene::new(&["#R.....r#"]).with(|weights| (weights.rival, weights.contest) = (0.5, 0.25));
    let values = scene.start().term(0, "rival", [2, 5], 0);
    assert!(values[0] > 0.2 && values[1] < -0.3, "{values:?}");
}

#[test]
fn danger_and_ambush_lie_where_the_pac_would_meet_the_enemy() {
    let term = |row, name| {
        let scene =
            Scene::new(&[row]).with(|weights| (weights.danger, weights.ambush) = (0.5, 0.5));
        let values = scene.start().term(0, name, [5, 10], 0);
        values.iter().map(|value| value.partial_cmp(&0.0).unwrap() as i8).collect::<Vec<_>>()
    };
    assert_eq!([term("#R.......p.#", "danger"), term("#R.......s.#", "danger")], [[-1, 0], [0, 0]]);
    assert_eq!([term("#R.......p.#", "ambush"), term("#R.......s.#", "ambush")], [[0, 0], [1, 0]]);
}

#[test]
fn a_dead_end_is_what_hangs_off_a_loop() {
    let played = Scene::new(&["#R....#", "#.#.###", "#...###"])
        .with(|weights| weights.dead_end = 0.5)
        .start();
    assert_eq!(played.values(0, 2..=5, 0), [1.0, 1.0, 0.5, 0.5]);
    assert_eq!(
        [3, 4, 5].map(|x| played.bot.memory.tables.dead_end_depth(played.cell(x, 0))),
        [0, 1, 2]
    );
}

#[test]
fn turf_is_what_a_team_mate_is_nearer_to() {
    let scene =
        Scene::new(&["#R...P.#"]).with(|weights| (weights.turf, weights.mate_penalty) = (0.5, 0.0));
    assert_eq!(scene.start().values(0, [2, 3, 4, 6], 0), [1.0, 1.0, 0.5, 0.5]);
}

#[test]
fn a_pellet_far_from_every_enemy_can_wait() {
    let played = Scene::new(&["#.R   .   r#"]).with(|weights| weights.can_wait = 0.5).start();
    assert_eq!(played.term(0, "can wait", [1, 6], 0), [-0.25, 0.0]);
}

#[test]
fn linear_weights_fall_evenly() {
    let played = Scene::new(&["#R.#"]).with(|weights| weights.linear_weights = true).start();
    assert_eq!(
        [1, 11, 21, 30].map(|step| played.pac(0).problem.step_weights[step]),
        [1.0, 0.5, 0.0, 0.0]
    );
}

#[test]
fn a_pellet_that_can_wait_is_left_for_one_that_a_detour_would_lose() {
    let route = |too_late| {
        let scene = Scene::new(&["#.R .  r#"])
            .with(|weights| (weights.too_late, weights.discount) = (too_late, 0.9));
        scene.start().route(0)
    };
    assert_eq!([route(0.0), route(0.9)], ["LRRR", "RRLLL"]);
}
