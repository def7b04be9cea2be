//! Each reason for not moving is named, and taking it away frees the pac.

use std::sync::Arc;

use super::{match_of, reply, study_of, study_of_log};
use crate::analysis::explain::cause::Cause;
use crate::analysis::explain::explanation::{Question, TurnExplanation};
use crate::analysis::explain::verdict::of_turn;
use crate::analysis::incidents::{self, Kind};
use crate::analysis::study::Study;
use crate::analysis::what_if::position::{rerun_turn, Contents, PositionEdit};
use crate::bot::geometry::maze_tables::MazeTables;
use crate::bot::tests::scene::Scene;
use crate::bot::weights::Weights;
use crate::bot::Bot;
use crate::game::cell::Direction;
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
    assert_eq!((verdict.cause, verdict.text().as_str()), (cause, text));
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
fn an_enemy_and_a_team_mate_are_each_named() {
    let scene = Scene::new(&["#R.R#", "##.##"]);
    let study = logged(scene, &[]);
    check(&study, 1, 1, Cause::MateInWay, "Pac 1 would stay. Going left would bump into pac 0.");
    assert!(moves_with(&study, 1, 1, |weights| weights.reserve_steps = 0, &[]));

    let study = logged(Scene::new(&["#p.RR#"]), &[]);
    let blocked = of_turn(&study, Turn::FIRST, PacId::ALL[1]).unwrap().text();
    assert!(blocked.contains("would bump into pac 0"), "{blocked}");

    let study = logged(Scene::new(&["#p.R #"]), &[]);
    let text = "Pac 0 would stay. Going left is not worth it because of enemy 0, and going right \
                finds nothing of value.";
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
        "Pac 0 would stay. Going right is not worth it because of enemy 0.",
    );
    assert!(!moves_with(&study, 1, 0, |_| {}, &[PositionEdit::RemoveEnemy(PacId::ALL[1])]));
}

#[test]
fn nothing_in_reach_ends_with_a_deeper_search_or_a_nearer_pellet() {
    let study = logged(Scene::new(&["#R                     .#"]), &[]);
    check(
        &study,
        1,
        0,
        Cause::NothingInReach,
        "Pac 0 would stay. It knows of nothing of value within 20 steps.",
    );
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
        "Pac 0 would use SPEED. Its ability is ready, and it has no other use for it.",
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
        "Pac 0 was blocked going right. An unseen enemy was in the way.",
    );
    assert_eq!(
        of_turn(&logged(scene(), &[""]), Turn::FIRST, PacId::ALL[0]).unwrap().cause,
        Cause::Moved
    );

    let scene =
        Scene::new(&["#R.P#r#", "##.####", "##.####"]).with(|weights| weights.reserve_steps = 0);
    let study = logged(scene, &["", ""]);
    check(
        &study,
        1,
        0,
        Cause::BlockedByMate,
        "Pac 0 was blocked going right. Pac 1 of its own team was in the way.",
    );
    check(
        &study,
        3,
        0,
        Cause::BlockedByMate,
        "Pac 0 would be blocked going right. Pac 1 of its own team would be in the way.",
    );
    assert_eq!(
        incidents::find(&study).iter().map(|run| (run.kind, run.turn_count)).collect::<Vec<_>>(),
        [(Kind::MateBlock, 2); 2]
    );
}

#[test]
fn waiting_out_a_duel_is_a_cause() {
    let study = logged(Scene::new(&["#RrO....#"]).mine(0, 0, 1).theirs(0, 0, 1), &["", ""]);
    let text =
        "Pac 0 stayed. It is waiting out a duel that has lasted 1 turn, as the enemy can still SWITCH.";
    check(&study, 2, 0, Cause::Duel, text);
    assert!(moves_with(
        &study,
        2,
        0,
        |weights| (weights.duel, weights.use_speed) = (false, false),
        &[]
    ));
}

#[test]
fn a_foreign_bot_gets_the_causes_that_the_referee_knows() {
    let (maze, board) = generate(1, League::Silver);
    let own_cell = board.teams[Player::Red][0].cell;
    let [stay, go] = [own_cell, maze.neighbours(own_cell)[0]]
        .map(|cell| Command::Move(maze.pos(cell)).addressed_to(PacId::ALL[0]));
    let causes = |lines: &[Option<&str>]| {
        let turn = |line: &Option<&str>| {
            PerPlayer([
                Reply { answer: line.map(str::to_owned), ..Reply::default() },
                Reply::saying(""),
            ])
        };
        let study =
            Study::new(Arc::new(match_of(1, lines.iter().map(turn).collect())), Player::Red);
        Turn::first(lines.len())
            .map(|turn| of_turn(&study, turn, PacId::ALL[0]).unwrap().cause)
            .collect::<Vec<_>>()
    };
    let lines =
        ["", "wait 0", "SWITCH 0 ROCK", &stay, "SPEED 0", "SPEED 0", &go, "JUMP 0"].map(Some);
    use Cause::{Ability, Cooldown, Moved, NoCommand, Out, OwnCell, OwnType, Wait};
    assert_eq!(causes(&lines), [NoCommand, Wait, OwnType, OwnCell, Ability, Cooldown, Moved, Out]);
    assert_eq!(causes(&[None]), [Out]);
}

#[test]
fn dithering_and_dawdling_are_incidents() {
    let (maze, board) = generate(1, League::Silver);
    let home = board.teams[Player::Red][0].cell;
    let there_and_back = [maze.neighbours(home)[0], home]
        .map(|cell| Command::Move(maze.pos(cell)).addressed_to(PacId::ALL[0]));
    let lines =
        ["SPEED 0"].into_iter().chain(there_and_back.iter().map(String::as_str).cycle().take(5));
    let turns = lines.map(|line| {
        PerPlayer([Reply { ms: Some(45.0), ..Reply::saying(line) }, Reply::saying("")])
    });
    let study = Study::new(Arc::new(match_of(1, turns.collect())), Player::Red);
    let ours = incidents::find(&study)
        .into_iter()
        .filter(|run| run.pac.is_none_or(|id| id == PacId::ALL[0]));
    let runs: Vec<_> =
        ours.map(|run| (run.kind, run.turn.number(), run.last_turn.number())).collect();
    assert_eq!(runs, [(Kind::HalfSpeed, 2, 6), (Kind::SlowTurn, 2, 6), (Kind::BackAndForth, 3, 6)]);
}

/// Leaves predators to the look-ahead, with no ring around them.
fn look_ahead_alone(weights: &mut Weights) {
    (weights.look_ahead, weights.safety_first) = (true, true);
    (weights.predator_0, weights.predator_1, weights.predator_2, weights.predator_3) =
        (0.0, 0.0, 0.0, 0.0);
}

#[test]
fn a_pac_that_the_look_ahead_holds_back_names_the_enemy_and_the_odds() {
    let study = logged(Scene::new(&["#R.p..#"]).with(look_ahead_alone), &[]);
    let text =
        "Pac 0 would stay. Going right has an 89% chance of death against enemy 0 (60% waiting).";
    check(&study, 1, 0, Cause::Held, text);
    assert!(moves_with(&study, 1, 0, |_| {}, &[PositionEdit::RemoveEnemy(PacId::ALL[0])]));
}

#[test]
fn a_better_harvest_that_can_be_killed_is_named_as_such() {
    let scene = Scene::new(&["#   ROp#", "# ## ###", "#    ###"]).with(look_ahead_alone);
    let study = logged(scene.with(|weights| weights.death_cost = 0.0), &[]);
    let text =
        "Pac 0 would stay. Enemy 0 could kill it this very turn after going right, but not after waiting.";
    check(&study, 1, 0, Cause::Held, text);
    assert!(moves_with(&study, 1, 0, |weights| weights.safety_first = false, &[]));
}

#[test]
fn of_two_risks_that_each_shut_a_way_the_larger_is_named() {
    let study = study_of(["champion-1"; 2], 23, Player::Red);
    let question = Question { turn: Turn::nearest(38), ..Question::default() };
    let explanation = TurnExplanation::new(&study, &question).unwrap();
    let ways = &explanation.pac(PacId::ALL[0]).unwrap().ways_out;
    let left = ways.iter().find(|way| way.direction == Direction::Left).unwrap();
    assert_eq!(left.causes.iter().map(|cause| cause.name()).collect::<Vec<_>>(), ["block"]);
}

#[test]
fn a_pac_that_pushes_on_in_a_duel_names_the_duel_for_the_ways_that_it_left() {
    let study = study_of_log(include_str!("../../../replays/reserved.log"));
    let question = Question { turn: Turn::nearest(27), ..Question::default() };
    let explanation = TurnExplanation::new(&study, &question).unwrap();
    let ways = &explanation.pac(PacId::ALL[0]).unwrap().blocked_ways;
    let left = ways.iter().find(|way| way.direction == Direction::Left).unwrap();
    assert_eq!(left.causes[0].detail, "It is in a duel, and pushes right whatever the scores.");
}

#[test]
fn a_killer_that_was_out_of_sight_is_called_unseen() {
    let picture = ["#####", "#R..#", "##p##", "#####"];
    let study = super::played(&picture, &[["MOVE 0 2 1", "MOVE 0 2 1"]]);
    let reason = of_turn(&study, Turn::FIRST, PacId::ALL[0]).unwrap().reason.text;
    assert!(reason.ends_with("Unseen enemy 0 killed it."), "{reason}");
}
