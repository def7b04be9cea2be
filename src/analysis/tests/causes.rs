//! Each reason for not moving is named, and taking it away frees the pac.

use std::sync::Arc;

use super::{match_of, reply, study_of_log};
use crate::analysis::explain::cause::Cause;
use crate::analysis::explain::verdict::of_turn;
use crate::analysis::incidents::{self, Kind};
use crate::analysis::study::Study;
use crate::analysis::what_if::changes::rerun_turn;
use crate::analysis::what_if::position::{Contents, PositionEdit};
use crate::bot::geometry::maze_tables::MazeTables;
use crate::bot::tests::scene::Scene;
use crate::bot::weights::Weights;
use crate::bot::Bot;
use crate::game::command::Command;
use crate::game::generator::generate;
use crate::game::league::League;
use crate::game::pac::{PacId, PerPlayer, Player};
use crate::game::turn::Turn;
use crate::replay::match_file::Reply;

/// The log of a scene in which the enemy gives `answers`, one a turn.
fn logged(scene: Scene, answers: &[&str]) -> Study {
    let mut game = scene.game();
    let mut bot = Bot::new(Arc::new(MazeTables::new(scene.maze)), scene.weights);
    let mut log = String::new();
    for answer in answers {
        let ours = reply(&game, Player::Red, &mut bot);
        game.play_turn(PerPlayer([ours.answer.as_deref(), Some(answer)]));
        log += &ours.stderr;
    }
    study_of_log(&(log + &reply(&game, Player::Red, &mut bot).stderr))
}

#[track_caller]
fn check(study: &Study, turn: usize, pac: usize, cause: Cause, text: &str) {
    let turn = Turn::nearest(turn);
    let verdict = of_turn(study, turn, PacId::ALL[pac]).unwrap();
    assert_eq!((verdict.cause, verdict.sentence.text.as_str()), (cause, text));
}

fn moves_with(
    study: &Study,
    turn: usize,
    pac: usize,
    edit: impl FnOnce(&mut Weights),
    edits: &[PositionEdit],
) -> bool {
    let turn = Turn::nearest(turn);
    let mut weights = study.weights_at(turn).clone();
    edit(&mut weights);
    matches!(
        rerun_turn(study, turn, &weights, edits).unwrap().plan.orders()[PacId::ALL[pac]],
        Command::Move(_)
    )
}

#[test]
fn an_enemy_and_a_reservation_are_each_named() {
    let scene = Scene::new(&["#R.R#", "##.##"]);
    let study = logged(scene, &[]);
    check(&study, 1, 1, Cause::Reserved, "Pac 1 stayed: going left is reserved by pac 0 until step 5.");
    assert!(moves_with(&study, 1, 1, |weights| weights.reserve_steps = 0, &[]));

    let study = logged(Scene::new(&["#p.RR#"]), &[]);
    let both = of_turn(&study, Turn::FIRST, PacId::ALL[1]).unwrap().sentence.text;
    assert!(both.contains("reserved by pac 0 until step 5 and is spoilt by enemy 0"), "{both}");

    let study = logged(Scene::new(&["#p.R #"]), &[]);
    let text = "Pac 0 stayed: going left scores -11.4 because of enemy 0 (PAPER) at (1,0), and going right scores 0 \
                because of enemy 0 (PAPER) at (1,0).";
    check(&study, 1, 0, Cause::Repelled, text);
    assert!(moves_with(&study, 1, 0, |_| {}, &[PositionEdit::RemoveEnemy(PacId::ALL[0])]));
}

#[test]
fn of_two_enemies_the_one_that_matters_is_named() {
    let study = logged(Scene::new(&["#R.p    r#"]), &[]);
    check(
        &study,
        1,
        0,
        Cause::Repelled,
        "Pac 0 stayed: going right scores -11.4 because of enemy 0 (PAPER) at (3,0).",
    );
    assert!(!moves_with(&study, 1, 0, |_| {}, &[PositionEdit::RemoveEnemy(PacId::ALL[1])]));
}

#[test]
fn nothing_in_reach_ends_with_a_deeper_search_or_a_nearer_pellet() {
    let study = logged(Scene::new(&["#R                     .#"]), &[]);
    check(&study, 1, 0, Cause::NothingInReach, "Pac 0 stayed: nothing of value is within 20 steps.");
    assert!(moves_with(&study, 1, 0, |weights| weights.deep_depth = 22, &[]));
    let near = study.tables.maze.cells().nth(3).unwrap();
    assert!(moves_with(&study, 1, 0, |_| {}, &[PositionEdit::Contents(near, Contents::Pellet)]));
}

#[test]
fn an_ability_is_a_cause() {
    let study = logged(Scene::new(&["#R..#"]).mine(0, 0, 0), &[]);
    check(
        &study,
        1,
        0,
        Cause::Ability,
        "Pac 0 used SPEED: its ability is ready, and no other rule needs it.",
    );
    assert!(moves_with(&study, 1, 0, |weights| weights.use_speed = false, &[]));
}

#[test]
fn a_log_alone_tells_who_blocked() {
    let scene = || Scene::new(&["#R....#", "##r####"]);
    check(
        &logged(scene(), &["MOVE 0 2 0"]),
        1,
        0,
        Cause::BlockedByEnemy,
        "Pac 0 stayed: an unseen enemy blocked it at (2,0).",
    );
    assert_eq!(of_turn(&logged(scene(), &[""]), Turn::FIRST, PacId::ALL[0]).unwrap().cause, Cause::Moved);

    let scene = Scene::new(&["#R.P#r#", "##.####", "##.####"]).with(|weights| weights.reserve_steps = 0);
    let study = logged(scene, &["", ""]);
    check(&study, 1, 0, Cause::BlockedByMate, "Pac 0 stayed: pac 1 of its own team blocked it at (2,0).");
    assert_eq!(
        incidents::find(&study).iter().map(|run| (run.kind, run.length())).collect::<Vec<_>>(),
        [(Kind::MateBlock, 3); 2]
    );
}

#[test]
fn waiting_out_a_duel_is_a_cause() {
    let study = logged(Scene::new(&["#RrO....#"]).mine(0, 0, 1).theirs(0, 0, 1), &["", ""]);
    let text = "Pac 0 stayed: it is waiting out a duel with the enemy at (2,0), blocked for 1 turn, which can still switch.";
    check(&study, 2, 0, Cause::Duel, text);
    assert!(moves_with(&study, 2, 0, |weights| (weights.duel, weights.use_speed) = (false, false), &[]));
}

#[test]
fn a_foreign_bot_gets_the_causes_that_the_referee_knows() {
    let (maze, board) = generate(1, League::Silver);
    let own_cell = board.teams[Player::Red][0].cell;
    let [stay, go] = [own_cell, maze.neighbours(own_cell)[0]]
        .map(|cell| Command::Move(maze.pos(cell)).addressed_to(PacId::ALL[0]));
    let causes = |lines: &[Option<&str>]| {
        let turn = |line: &Option<&str>| {
            PerPlayer([Reply { answer: line.map(str::to_owned), ..Reply::default() }, Reply::saying("")])
        };
        let study = Study::new(Arc::new(match_of(1, lines.iter().map(turn).collect())), Player::Red);
        Turn::first(lines.len())
            .map(|turn| of_turn(&study, turn, PacId::ALL[0]).unwrap().cause)
            .collect::<Vec<_>>()
    };
    let lines = ["", "SWITCH 0 ROCK", &stay, "SPEED 0", "SPEED 0", &go, "JUMP 0"].map(Some);
    use Cause::{Ability, Cooldown, Moved, NoCommand, Out, OwnCell, OwnType};
    assert_eq!(causes(&lines), [NoCommand, OwnType, OwnCell, Ability, Cooldown, Moved, Out]);
    assert_eq!(causes(&[None]), [Out]);
}

#[test]
fn dithering_and_dawdling_are_incidents() {
    let (maze, board) = generate(1, League::Silver);
    let home = board.teams[Player::Red][0].cell;
    let there_and_back = [maze.neighbours(home)[0], home]
        .map(|cell| Command::Move(maze.pos(cell)).addressed_to(PacId::ALL[0]));
    let lines = ["SPEED 0"].into_iter().chain(there_and_back.iter().map(String::as_str).cycle().take(5));
    let turns =
        lines.map(|line| PerPlayer([Reply { ms: Some(45.0), ..Reply::saying(line) }, Reply::saying("")]));
    let study = Study::new(Arc::new(match_of(1, turns.collect())), Player::Red);
    let ours = incidents::find(&study).into_iter().filter(|run| run.pac.is_none_or(|id| id == PacId::ALL[0]));
    let runs: Vec<_> = ours.map(|run| (run.kind, run.turn.number(), run.last_turn.number())).collect();
    assert_eq!(runs, [(Kind::HalfSpeed, 2, 6), (Kind::SlowTurn, 2, 6), (Kind::BackAndForth, 3, 6)]);
}

/// Leaves predators to the look-ahead, with no ring around them.
fn look_ahead_alone(weights: &mut Weights) {
    (weights.look_ahead, weights.safety_first) = (true, true);
    (weights.predator_0, weights.predator_1, weights.predator_2, weights.predator_3) = (0.0, 0.0, 0.0, 0.0);
}

#[test]
fn a_pac_that_the_look_ahead_holds_back_names_the_enemy_and_the_odds() {
    let study = logged(Scene::new(&["#R.p..#"]).with(look_ahead_alone), &[]);
    let text =
        "Pac 0 stayed: against the replies of enemy 0 (PAPER) at (3,0), that is worth -1.65 (death 60%), \
                and MOVE 2 0 is worth -2.86 (death 89%).";
    check(&study, 1, 0, Cause::Held, text);
    assert!(moves_with(&study, 1, 0, |_| {}, &[PositionEdit::RemoveEnemy(PacId::ALL[0])]));
}

#[test]
fn a_better_harvest_that_can_be_killed_is_named_as_such() {
    let scene = Scene::new(&["#   ROp#", "# ## ###", "#    ###"]).with(look_ahead_alone);
    let study = logged(scene.with(|weights| weights.death_cost = 0.0), &[]);
    let text = "Pac 0 stayed: against the replies of enemy 0 (PAPER) at (6,0), that is worth 9.04, \
                and MOVE 5 0 is worth 10.6 (death 99%) but is ruled out as deadly.";
    check(&study, 1, 0, Cause::Held, text);
    assert!(moves_with(&study, 1, 0, |weights| weights.safety_first = false, &[]));
}
