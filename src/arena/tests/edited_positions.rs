//! Playing on from an edited position, and from the turn in which a paste stops.

use std::sync::Arc;

use anyhow::Result;

use crate::analysis::study::{Reproduction, Study};
use crate::arena::branch::{play_branch, BranchPlan};
use crate::arena::match_runner::Conditions;
use crate::arena::players::player_spec::{play_match, PlayerSpec};
use crate::arena::players::seat::Occupant;
use crate::bot::weights::Weights;
use crate::game::pac::{Pac, PacType, PerPlayer, Player};
use crate::game::turn::Turn;
use crate::replay::position_edit::{Contents, PositionEdit};
use crate::replay::read::open::open_text;
use crate::replay::Replay;

const FORK: Turn = Turn::nearest(6);

fn player() -> PlayerSpec {
    PlayerSpec::engine("quick", Weights::classic_with(&[("deep_depth", 6.0), ("guesses", 4.0)]))
}

fn original() -> Replay {
    play_match(2005, PerPlayer([&player(); 2]), &Conditions::default())
        .unwrap()
        .record
        .rebuild()
        .unwrap()
}

/// The line, as it is read back from its file.
fn play_on(parent: &Replay, edits: Vec<PositionEdit>) -> Result<Replay> {
    let parent = Arc::new(parent.clone());
    let studies = Player::BOTH.map(|side| Study::new(parent.clone(), side));
    let ours = Occupant::Live(player());
    let opponent = Occupant::Live(player());
    let plan = BranchPlan { turn: FORK, player: Player::Red, ours, forced: None, edits, opponent };
    let record = play_branch(PerPlayer(studies.each_ref()), &plan, &Conditions::default())?;
    Ok(open_text(&record.to_json()?, None)?.remove(0))
}

#[test]
fn edits_change_the_true_board_and_the_edited_side_s_memory_and_the_line_reproduces() {
    let original = original();
    let board = original.true_turn(FORK).unwrap().game.board();
    let sight = original.observation(Player::Red, FORK).unwrap().sight(&original.maze);
    let hidden: Vec<_> = original
        .maze
        .cells()
        .filter(|&cell| board.points[cell] == 1 && !sight.contains(&cell))
        .collect();
    let PerPlayer([ours, theirs]) = &board.teams;
    let moved = Pac { cell: hidden[0], kind: PacType::Scissors, ..ours[0] };
    let emptied = hidden[hidden.len() - 1];
    let edits = vec![
        PositionEdit::Mine(moved),
        PositionEdit::RemoveEnemy(theirs[1].id),
        PositionEdit::Contents(emptied, Contents::Nothing),
    ];
    let line = play_on(&original, edits).unwrap();
    let edited = line.true_turn(FORK).unwrap().game.board();
    assert_eq!(
        (edited.teams[Player::Red][0], edited.teams[Player::Blue][1].kind),
        (moved, PacType::Dead)
    );
    assert_eq!((edited.points[emptied], &line.problems), (0, &vec![]));

    let revived = Pac { cell: hidden[hidden.len() / 2], ..theirs[1] };
    let further = Arc::new(play_on(&line, vec![PositionEdit::Enemy(revived)]).unwrap());
    let teams = &further.true_turn(FORK).unwrap().game.board().teams;
    assert_eq!((teams[Player::Red][0], teams[Player::Blue][1]), (moved, revived));
    let studies = Player::BOTH.map(|side| Study::new(further.clone(), side));
    assert_eq!(studies[0].rerun(FORK).unwrap().memory.pellets[emptied], 0.0);
    assert_eq!(studies.each_ref().map(Study::reproduction), [Reproduction::Matches; 2]);

    let crowded =
        play_on(&original, vec![PositionEdit::Mine(Pac { cell: theirs[0].cell, ..ours[0] })]);
    assert!(format!("{:#}", crowded.unwrap_err()).contains("would both stand on"));
}

#[test]
fn the_turn_in_which_a_paste_stops_can_be_played_on() {
    let original = original();
    let mut record = original.truth.as_ref().unwrap().record.up_to(FORK);
    record.unfinished = Some(PerPlayer::default());
    let line = play_on(&record.rebuild().unwrap(), Vec::new()).unwrap();
    assert_eq!((line.scores(), line.turn_count()), (original.scores(), original.turn_count()));
}
