//! The terms of the value map, and likely kills.

use super::scene::Scene;
use crate::bot::combat::chase::Manner;
use crate::bot::evaluation::encounter::Stance;
use crate::bot::geometry::timing::Tick;

#[test]
fn a_super_pellet_goes_to_the_pac_that_walks_least_in_all() {
    // Pac 0 is nearer to both, but after fetching the first it has walked too far for the second.
    let played = Scene::new(&["#O  R  O    P#r#"])
        .with(|weights| (weights.claim_strength, weights.mate_penalty) = (0.0, 0.0));
    let played = played.start();
    assert_eq!(played.values(0, [1, 7], 0), [10.0, 0.0]);
    assert_eq!(played.values(1, [1, 7], 0), [0.0, 10.0]);
}

#[test]
fn a_claimed_cell_keeps_its_step_over_the_depth() {
    let played = Scene::new(&["#R...      P#"]).with(|weights| weights.mate_penalty = 0.0).start();
    assert_eq!(played.route(0), "RRR");
    for (value, expected) in played.values(1, 2..=4, 0).into_iter().zip([0.1, 0.2, 0.3]) {
        assert!((value - expected).abs() < 1e-12, "{value}");
    }
}

#[test]
fn cells_near_a_team_mate_are_worth_less() {
    let played = Scene::new(&["#R.....P#"]).start();
    for (value, expected) in played.values(0, 3..=6, 0).into_iter().zip([1.0, 0.925, 0.85, 0.775]) {
        assert!((value - expected).abs() < 1e-12, "{value}");
    }
}

#[test]
fn each_kind_of_enemy_has_its_ring() {
    let ring = |row, cooldown| {
        Scene::new(&[row]).theirs(0, 0, cooldown).start().values(0, (2..=6).rev(), 0)
    };
    assert_eq!(ring("#R    p#", 9), [-30.0, -15.0, -15.0, -3.0, 0.0]);
    assert_eq!(ring("#R    r#", 9), [-1.0, -1.0, 0.0, 0.0, 0.0]);
    assert_eq!(ring("#R    s#", 9), [30.0, 15.0, 15.0, 3.0, 0.0]);
    assert_eq!(
        ring("#R    s#", 4),
        [-1.0, -1.0, 0.0, 0.0, 0.0],
        "it can switch before it is caught"
    );
}

#[test]
fn a_pac_beside_an_enemy_does_not_freeze() {
    let answer = |stops| {
        Scene::new(&["#....Rp#"])
            .with(|weights| weights.ring_stops_at_pac = stops)
            .start()
            .plan
            .answer()
    };
    assert_eq!(answer(true), "MOVE 0 4 0");
    assert_eq!(answer(false), "WAIT 0");
}

#[test]
fn cornering_is_a_race_to_the_junction_that_counts_speed() {
    let stance = |boost| {
        let scene = Scene::new(&["#R    s#", "### ####"]).theirs(0, boost, 9);
        scene.with(|weights| weights.kill_run_down = false).start().pac(0).encounters[0]
            .stance
            .clone()
    };
    let Stance::LikelyKill(chase) = stance(0) else { panic!("the slow enemy is cornered") };
    let Manner::Cornered(races) = chase.manner else { panic!("it is not run down") };
    assert_eq!((races[0].hunter, races[0].prey, chase.turns), (Tick(3), Tick(5), 5));

    let scene = Scene::new(&["#R     s#", "#### ####"]);
    assert_eq!(scene.theirs(0, 5, 9).start().pac(0).encounters[0].stance, Stance::Prey);
}

#[test]
fn a_fast_pac_runs_down_a_slow_enemy_while_its_boost_lasts() {
    let stance = |boost, enemy_boost| {
        let scene =
            Scene::new(&["#R  s  #", "#### ###"]).mine(0, boost, 9).theirs(0, enemy_boost, 9);
        scene.start().pac(0).encounters[0].stance.clone()
    };
    assert!(matches!(stance(3, 0), Stance::LikelyKill(chase) if chase.manner == Manner::RunDown));
    assert_eq!([stance(2, 0), stance(3, 1)], [Stance::Prey, Stance::Prey]);
}

#[test]
fn the_terms_of_a_cell_add_up_to_its_total() {
    let played = Scene::new(&["#R..O.P..s.p#"]).start();
    let values = &played.pac(1).problem.values;
    for (cell, &total) in values.total().entries() {
        assert_eq!(values.terms_at(cell).fold(0.0, |sum, (_, amount)| sum + amount), total);
    }
}
