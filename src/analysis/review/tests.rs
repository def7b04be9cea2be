//! A review adds up, repeats itself, and finds what is there to find.

use std::num::NonZeroUsize;
use std::sync::Arc;

use super::account::Account;
use super::moment::{faces_same_choice, MomentKind, Theme};
use super::options::option_chances;
use super::price::lasting_share;
use super::recurring::rank;
use super::rollout::Rollouts;
use super::second_opinion::SecondOpinion;
use super::win_chance::{win_chances, Positions};
use super::Review;
use crate::analysis::study::Study;
use crate::analysis::tests::{classic_study, log_of, study_of, study_of_log};
use crate::bot::forced_move::Move;
use crate::bot::tests::scene::Scene;
use crate::game::cell::Direction;
use crate::game::league::League;
use crate::game::pac::{PacId, PerPlayer, Player};
use crate::game::turn::Turn;
use crate::replay::match_file::{Match, Reply, Start};
use crate::replay::position::Position;
use crate::support::progress::Progress;

fn review_on(study: &Study, threads: usize) -> Review {
    Review::new(study, NonZeroUsize::new(threads).unwrap(), &Progress::default(), |_| {}).unwrap()
}

/// Red's side of a scene in which the two players give these answers.
fn played(picture: &[&str], answers: &[[&str; 2]]) -> Study {
    let Scene { maze, board, .. } = Scene::new(picture);
    let turns = answers.iter().map(|lines| PerPlayer(lines.map(Reply::saying))).collect();
    let start =
        Match::new(Start::Position(Position { maze, board }), League::Silver, PerPlayer::default());
    Study::new(Arc::new(Match { turns, ..start }.rebuild().unwrap()), Player::Red)
}

/// Pac 0 walks into an enemy that beats it, with enough pellets to win on its other side.
fn suicide() -> Study {
    played(&["#........R p#"], &[["MOVE 0 10 0", "MOVE 0 10 0"]])
}

#[test]
fn walking_into_a_predator_in_plain_sight_is_a_mistake_with_a_better_move() {
    let review = review_on(&suicide(), 1);
    let moment = &review.moments[0];
    assert_eq!(
        (moment.turn, moment.theme, moment.better),
        (Turn::FIRST, Theme::Danger, Some(Move::Go(Direction::Left)))
    );
    assert_eq!(moment.text, "Pac 0 went right; going left cuts its risk of death from 100% to 0%.");
    assert!(moment.cost.mean > review.win_chance[0] / 2.0 && moment.cost.low < moment.cost.mean);
    assert_eq!(moment.cells.len(), 8);
    assert!(review.summary.starts_with(
        "Lost by 8. Super pellets even, small pellets even, −8 awarded at the end, 1 pac lost."
    ));
    assert_eq!(rank([&review, &review])[0].total_cost, 2.0 * moment.cost.mean);
}

#[test]
fn the_options_of_that_turn_have_their_chances() {
    let chances = option_chances(
        &suicide(),
        Turn::FIRST,
        PacId::ALL[0],
        None,
        NonZeroUsize::MIN,
        &Progress::default(),
    )
    .unwrap();
    let of = |name: &str| chances.iter().find(|option| option.action.to_string() == name).unwrap();
    let cost = review_on(&suicide(), 1).moments[0].cost.mean;
    assert_eq!(
        (of("right").is_played, of("left").win_chance.mean),
        (true, win_chances(&suicide())[0])
    );
    assert!((of("left").win_chance.mean - of("right").win_chance.mean - cost).abs() < 0.02);
}

#[test]
fn an_invalid_answer_is_a_mistake_that_costs_the_whole_chance() {
    let review = review_on(&played(&["#..R#r..#"], &[["JUMP 0", ""]]), 1);
    assert_eq!((review.moments[0].theme, review.moments[0].cost.mean), (Theme::Forfeit, 0.5));
    assert!(review.summary.ends_with("The bot was disqualified: `JUMP 0` is not a command."));
}

#[test]
fn a_detour_is_waste_and_is_shown_before_any_rollout() {
    let there_and_back =
        ["MOVE 0 1 0"; 3].into_iter().chain(["MOVE 0 12 0"; 9]).map(|line| [line, ""]);
    let study = played(&["#   R........#r........#"], &there_and_back.collect::<Vec<_>>());
    let (progress, mut first) = (Progress::default(), None);
    let stopped = Review::new(&study, NonZeroUsize::MIN, &progress, |review| {
        first = Some(review.clone());
        progress.cancel();
    });
    let first = first.unwrap();
    assert!(stopped.is_err() && first.is_provisional);
    let detour = &first.moments[0];
    assert_eq!(
        (detour.kind(), detour.text.as_str()),
        (MomentKind::Waste, "Pac 0 took 7 steps to its next pellet, which was 1 away.")
    );
}

/// Pac 0 gives these commands before it eats its corridor, which is as rich as that of an enemy who
/// never moves.
fn dawdling(first: &[&str]) -> Study {
    let answers: Vec<_> = first.iter().chain(&["MOVE 0 13 0"; 8]).map(|&line| [line, ""]).collect();
    played(&["#    R........#r........#"], &answers)
}

#[test]
fn three_turns_of_standing_beside_pellets_are_one_moment() {
    let review = review_on(&dawdling(&["WAIT 0"; 3]), 1);
    let moments: Vec<_> =
        review.moments.iter().map(|moment| (moment.turn, moment.text.as_str())).collect();
    assert_eq!(
        moments,
        [(Turn::FIRST, "Pac 0 stood for 3 turns; another way may have had 3 more pellets.")]
    );
}

#[test]
fn each_step_away_from_the_pellets_is_a_slip_that_loses_two() {
    let (study, progress) = (dawdling(&["MOVE 0 1 0"; 3]), Progress::default());
    let opinion = SecondOpinion::new(&Rollouts::new(&study, NonZeroUsize::MIN, &progress)).unwrap();
    let slips = opinion.slips_from(Turn::FIRST, PacId::ALL[0]);
    assert_eq!(slips.iter().map(|slip| slip.lost_steps.round()).collect::<Vec<_>>(), [2.0; 3]);
    assert!(opinion.slips_from(Turn::FIRST.offset(3), PacId::ALL[0]).is_empty());
}

#[test]
fn a_slip_is_not_charged_with_another_that_follows_a_change_of_course() {
    let (study, progress) = (dawdling(&["MOVE 0 4 0", "WAIT 0", "WAIT 0"]), Progress::default());
    let opinion = SecondOpinion::new(&Rollouts::new(&study, NonZeroUsize::MIN, &progress)).unwrap();
    assert_eq!(
        [0, 1].map(|later| opinion.slips_from(Turn::FIRST.offset(later), PacId::ALL[0]).len()),
        [1, 2]
    );
}

#[test]
fn a_pac_that_comes_back_with_nothing_gained_faces_the_same_choice() {
    let there_and_back = |there| dawdling(&[[there; 3], ["MOVE 0 5 0"; 3]].concat());
    let is_same_after = |study: &Study, turns| {
        faces_same_choice(study, PacId::ALL[0], Turn::FIRST, Turn::FIRST.offset(turns))
    };
    let (over_empty_cells, over_pellets) =
        (there_and_back("MOVE 0 2 0"), there_and_back("MOVE 0 8 0"));
    assert!(is_same_after(&over_empty_cells, 6));
    assert!(!is_same_after(&over_empty_cells, 3));
    assert!(!is_same_after(&over_pellets, 6));
}

#[test]
fn a_death_is_blamed_on_the_blunder_and_not_on_the_turns_before_it() {
    let answers = [["MOVE 0 1 0", ""], ["MOVE 0 12 0", ""], ["MOVE 0 12 0", "MOVE 0 1 0"]];
    let review = review_on(&played(&["#........R p#"], &answers), 1);
    let moments: Vec<_> =
        review.moments.iter().map(|moment| (moment.turn.number(), moment.theme)).collect();
    assert_eq!(moments, [(3, Theme::Danger)]);
}

#[test]
fn a_death_that_an_enemy_in_sight_could_deal_is_never_bad_luck() {
    // The enemy has pellets behind it, so its stand-in may well walk away.
    let study = played(&["#....R  p........#"], &[["MOVE 0 7 0", "MOVE 0 1 0"]; 2]);
    let moment = &review_on(&study, 1).moments[0];
    assert_eq!((moment.turn.number(), moment.theme), (2, Theme::Danger));
}

#[test]
fn one_slip_is_waste_for_as_long_as_it_keeps_the_pac_from_eating() {
    let review = review_on(&dawdling(&["MOVE 0 4 0", "WAIT 0"]), 1);
    let moments: Vec<_> =
        review.moments.iter().map(|moment| (moment.turn, moment.text.as_str())).collect();
    assert_eq!(
        moments,
        [(Turn::FIRST, "Pac 0 ate nothing for 3 turns; another way may have had 3 more pellets.")]
    );
}

#[test]
fn a_lost_harvest_counts_in_full_early_and_for_less_and_less_later() {
    let study = classic_study(2);
    let positions = Positions::new(&study);
    let shares: Vec<f64> =
        study.replay.turns().map(|turn| lasting_share(&positions, turn)).collect();
    assert_eq!(shares[0], 1.0);
    assert!(
        shares.is_sorted_by(|earlier, later| earlier >= later) && shares[shares.len() - 1] < 0.7
    );
}

/// The opening of a real match, which keeps the rollouts few.
fn opening(seed: i64, turns: usize) -> Study {
    let mut record = classic_study(seed).replay.truth.as_ref().unwrap().record.clone();
    record.turns.truncate(turns);
    Study::new(Arc::new(record.rebuild().unwrap()), Player::Red)
}

#[test]
fn a_review_is_the_same_on_any_number_of_threads() {
    let study = opening(12, 4);
    let review = review_on(&study, 1);
    assert_eq!((review.win_chance.len(), &review), (4, &review_on(&study, 3)));
}

#[test]
fn a_log_is_reviewed_on_its_belief_and_says_so() {
    let review = review_on(&study_of_log(&log_of(&opening(12, 4))), 1);
    assert!(
        !review.has_truth && review.summary.ends_with("this rests on what the bot could know.")
    );
    assert!(review.moments.iter().all(|moment| moment.kind() != MomentKind::BadLuck));
}

#[test]
fn the_two_sides_chances_add_up_to_one_and_end_near_the_result() {
    let [red, blue] = Player::BOTH.map(|side| win_chances(&study_of(["classic"; 2], 2, side)));
    assert!(red.iter().zip(&blue).all(|(red, blue)| (red + blue - 1.0).abs() < 1e-9));
    assert!((red[0] - 0.5).abs() < 1e-9 && red[red.len() - 1] > 0.9);
}

#[test]
fn the_account_agrees_with_the_referee_and_a_log_gives_the_same_one() {
    for study in [2, 42, 220].map(classic_study) {
        let (account, scores) = (Account::new(&study), study.replay.scores());
        let points: usize = account.pacs.iter().map(|pac| pac.points).sum();
        assert_eq!(
            account.margin(),
            i32::from(scores[Player::Red]) - i32::from(scores[Player::Blue])
        );
        assert_eq!(points as i32 + account.remainder.max(0), i32::from(scores[Player::Red]));
        assert_eq!(
            Account::new(&study_of_log(&log_of(&study))).super_pellets,
            account.super_pellets
        );
    }
}
