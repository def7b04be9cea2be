//! A review finds what is there to find, says the same everywhere, and states nothing else.

use std::num::NonZeroUsize;

use super::account::Account;
use super::estimate::Estimate;
use super::moment::{Cost, MomentKind, Theme};
use super::options::Options;
use super::playout::{last_turn_of_move, Playouts};
use super::price::LEAST_COST;
use super::recurring::rank;
use super::win_chance::{pass_through, win_chances};
use super::{Effort, Review};
use crate::analysis::study::Study;
use crate::analysis::tests::{capture_of, classic_study, log_of, played, study_of, study_of_log};
use crate::bot::forced_move::Move;
use crate::game::cell::Direction;
use crate::game::pac::{PacId, Player};
use crate::game::turn::Turn;
use crate::support::progress::Progress;

const PAC: PacId = PacId::ALL[0];

fn review_on(study: &Study, threads: usize) -> Review {
    let threads = NonZeroUsize::new(threads).unwrap();
    Review::new(study, Effort::Full, threads, &Progress::default(), |_| {}).unwrap()
}

fn review(study: &Study) -> Review {
    review_on(study, 1)
}

fn texts(review: &Review) -> Vec<(usize, &str)> {
    review.moments.iter().map(|moment| (moment.turn.number(), moment.text.as_str())).collect()
}

/// Pac 0 walks into an enemy that beats it, with enough pellets to win on its other side.
fn suicide() -> Study {
    played(&["#............R p      .#"], &[["MOVE 0 14 0", "MOVE 0 14 0"]])
}

#[test]
fn walking_into_a_predator_in_plain_sight_is_a_mistake_that_costs_the_match() {
    let review = review(&suicide());
    let text = "Pac 0 went right; going left may have been better. \
                As played, it dies in 10 of 10 playouts, against 0 of 10.";
    assert_eq!(texts(&review), [(1, text)]);
    let moment = &review.moments[0];
    assert_eq!((moment.kind, moment.theme), (MomentKind::Mistake, Theme::Danger));
    assert_eq!((moment.priced_cost(), moment.cells.len()), (1.0, 12));
    let account = "Super pellets even, small pellets even, points awarded at the end −13";
    assert!(review.summary.starts_with(&format!("Lost by 13. {account}")));
    assert_eq!(review.win_chance, [Some(0.0)]);
    assert_eq!(rank([&review.moments[..], &review.moments])[0].total_cost, 2.0);
}

#[test]
fn only_a_bot_that_played_on_itself_is_told_that_a_move_was_better() {
    let hint = "these are hints. Diagnose plays the bot itself.";
    let of_stand_in = review(&suicide()).summary;
    assert!(of_stand_in.contains("moment may be a mistake") && of_stand_in.ends_with(hint));

    let of_itself = review_on(&study_of(["classic", "hunter"], 7001, Player::Red), 2);
    let priced = of_itself.moments.iter().find(|moment| moment.better().is_some()).unwrap();
    let is_sure = priced.price().unwrap().gain.low() >= LEAST_COST;
    let verdict = if is_sure { " was better" } else { " was probably better" };
    assert!(priced.text.contains(verdict) && !of_itself.summary.contains(hint));
}

#[test]
fn an_option_has_the_price_of_its_moment_and_its_playout_is_a_whole_match() {
    let study = suicide();
    let progress = Progress::default();
    let playouts = Playouts::new(&study, Effort::Full, NonZeroUsize::MIN, &progress);
    let options = Options::new(&playouts, Turn::FIRST, PAC, None).unwrap();
    let left = Move::Go(Direction::Left);
    let better = options.others.iter().find(|other| other.action == left).unwrap();
    assert_eq!(options.played, Some(Move::Go(Direction::Right)));
    assert_eq!(review(&study).moments[0].cost, Cost::Move(better.clone()));

    let line = better.price.example.record(&playouts).unwrap().rebuild().unwrap();
    assert!(line.problems.is_empty() && line.scores()[Player::Red] > line.scores()[Player::Blue]);
}

#[test]
fn a_lost_race_for_a_super_pellet_is_named() {
    let answers = [["MOVE 0 1 0", "MOVE 0 7 0"]; 3];
    let review = review(&played(&["#..  R O  r  #"], &answers));
    let text = "Pac 0 went left; going right may have been better. As played, the team gets the \
                super pellet at the top right (7,0) in 0 of 10 playouts, against 10 of 10.";
    assert_eq!(texts(&review), [(1, text)]);
}

#[test]
fn a_death_that_the_bot_could_not_foresee_is_bad_luck() {
    // An enemy is believed to start opposite its twin. This one waits round the corner.
    let picture = [
        "#####################",
        "#.......R..#        #",
        "#########p##        #",
        "######### ##        #",
        "#####################",
    ];
    let review = review(&played(&picture, &[["MOVE 0 10 1", "MOVE 0 9 1"]]));
    let moment = &review.moments[0];
    assert_eq!((moment.kind, moment.theme), (MomentKind::BadLuck, Theme::Danger));
}

#[test]
fn a_forfeit_is_said_first_and_is_the_only_moment_of_its_turn() {
    let review = review(&played(&["#......R#r..#"], &[["JUMP 0", ""]]));
    let text = "The bot was disqualified: `JUMP 0` is not a command";
    assert_eq!(texts(&review), [(1, format!("{text}.").as_str())]);
    assert_eq!(review.moments[0].priced_cost(), 1.0);
    assert!(review.summary.starts_with(&format!("{text}, on turn 1. Lost by 8.")));
}

#[test]
fn a_standstill_is_one_moment_at_its_start() {
    let waits = [["WAIT 0", "MOVE 0 1 0"]; 4];
    let walks = [["MOVE 0 12 0", "MOVE 0 1 0"]; 4];
    let study = played(&["#R .........  r#"], &[waits, walks].concat());
    assert_eq!(last_turn_of_move(&study, Turn::FIRST, PAC), Turn::nearest(4));
    let review = review(&study);
    let [moment] = &review.moments[..] else { panic!("{:?}", texts(&review)) };
    assert_eq!((moment.turn.number(), moment.last_turn.number()), (1, 4));
    assert!(moment.text.starts_with("Pac 0 stood for 4 turns; going right"), "{}", moment.text);
}

#[test]
fn a_team_that_never_moves_has_one_standstill_with_no_price() {
    let review = review(&played(&["#R..#R..#r..#r..#"], &[["", ""]; 20]));
    assert_eq!(texts(&review), [(1, "The whole team stood still for 20 turns.")]);
    assert_eq!(review.moments[0].cost, Cost::Steps(40));
}

#[test]
fn a_match_that_no_move_could_save_says_where_the_margin_went() {
    let review = review(&played(&["#R.#r.....#"], &[["MOVE 0 2 0", "MOVE 0 9 0"]; 4]));
    let cause = "No single move lost this match; it lost most ground from turn 1 to 3, 2 points.";
    assert!(review.moments.is_empty() && review.summary.ends_with(cause), "{}", review.summary);
}

/// Two pacs a side share out a ring, and ours set off the wrong way.
fn ring() -> Study {
    let picture =
        ["#############", "#   R.O..r  #", "#.###.#.###.#", "#..R.....r..#", "#############"];
    played(&picture, &[["MOVE 0 1 1|MOVE 1 1 3", "MOVE 0 6 1|MOVE 1 6 3"]; 3])
}

#[test]
fn a_review_is_the_same_on_any_number_of_threads_and_its_moments_stay_put() {
    let mut partial = Vec::new();
    let keep = |review: &Review| partial.push(review.moments.clone());
    let whole =
        Review::new(&ring(), Effort::Full, NonZeroUsize::MIN, &Progress::default(), keep).unwrap();
    assert!(partial.len() > 1 && partial.iter().all(|early| whole.moments.starts_with(early)));
    assert_eq!(whole, review_on(&ring(), 3));
}

#[test]
fn a_capture_is_reviewed_from_belief_and_says_so() {
    let review = review(&study_of_log(&capture_of(&ring())));
    assert!(review.summary.ends_with("this rests on what the bot could know."));
    assert!(review.moments.iter().all(|moment| moment.kind != MomentKind::BadLuck));
}

#[test]
fn a_log_with_a_gap_and_a_lone_position_get_no_account() {
    let whole = classic_study(2);
    let log = log_of(&whole);
    let lines: Vec<&str> = log.lines().filter(|line| !line.contains("\"turn\":9,")).collect();
    let with_gap = study_of_log(&lines.join("\n"));
    assert_eq!((Account::new(&with_gap), win_chances(&with_gap)[8]), (None, None));

    let maze = &whole.replay.maze;
    let input = whole.replay.observation(Player::Red, Turn::nearest(15)).unwrap();
    let review = review(&study_of_log(&(maze.to_input() + &input.to_input(maze))));
    assert!(review.account.is_none() && review.moments.is_empty());
    assert!(review.summary.contains("in this position. Nothing is known of the match before."));
}

#[test]
fn the_curve_bends_to_a_measured_chance_and_keeps_its_ends() {
    let mut curve = [Some(0.5), Some(0.5), Some(0.5), None, Some(0.5)];
    pass_through(&mut curve, &[(Turn::nearest(3), 0.9)]);
    let percents = curve.map(|chance| chance.map(|chance| (100.0 * chance).round()));
    assert_eq!(percents, [Some(50.0), Some(75.0), Some(90.0), None, Some(50.0)]);
}

#[test]
fn playouts_that_all_agree_still_leave_some_doubt() {
    let estimate = Estimate::of_paired_results(&[1.0; 100]);
    assert!(estimate.mean == 1.0 && (0.93..0.97).contains(&estimate.low()));
}

#[test]
fn the_two_sides_chances_add_up_to_one_and_end_near_the_result() {
    let [red, blue] = Player::BOTH.map(|side| {
        let chances = win_chances(&study_of(["classic"; 2], 2, side));
        chances.into_iter().flatten().collect::<Vec<f64>>()
    });
    assert!(red.iter().zip(&blue).all(|(red, blue)| (red + blue - 1.0).abs() < 1e-9));
    assert!((red[0] - 0.5).abs() < 1e-9 && red[red.len() - 1] > 0.9);
}

#[test]
fn the_account_agrees_with_the_referee_and_a_log_gives_the_same_one() {
    for study in [2, 42, 220].map(classic_study) {
        let account = Account::new(&study).unwrap();
        let [red, blue] = study.replay.scores().0.map(i32::from);
        let points: usize = account.pacs.iter().map(|pac| pac.points).sum();
        assert_eq!(points as i32 + account.remainder.max(0), red);
        assert_eq!(account.margin(), red - blue);
        let from_log = Account::new(&study_of_log(&log_of(&study))).unwrap();
        assert_eq!(from_log.super_pellets, account.super_pellets);
    }
}

#[test]
fn a_gain_that_depends_on_how_the_players_are_varied_has_a_wide_interval() {
    let by_kind = [1.0, 0.0, 0.0, 0.0].repeat(40);
    let by_chance = [[1.0; 4], [0.0; 4], [0.0; 4], [0.0; 4]].concat().repeat(10);
    let [by_kind, by_chance] = [by_kind, by_chance].map(|gains| Estimate::across_kinds(&gains, 4));
    assert_eq!((by_kind.mean, by_chance.mean), (0.25, 0.25));
    assert!(by_kind.low() < 0.0 && by_chance.low() > 0.15);
}
