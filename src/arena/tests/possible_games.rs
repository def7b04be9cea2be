//! Playing on from a log, which has no truth.

use std::sync::Arc;

use crate::analysis::review::win_chance::win_chances;
use crate::analysis::study::{Reproduction, Study};
use crate::arena::branch::{play_branch, BranchPlan};
use crate::arena::match_runner::Conditions;
use crate::arena::players::seat::Occupant;
use crate::game::pac::PerPlayer;
use crate::game::turn::Turn;
use crate::replay::position_edit::{Contents, PositionEdit};
use crate::replay::read::open::ReplayFile;
use crate::replay::tree_file::TreeFile;
use crate::replay::Replay;
use crate::support::progress::Progress;

const LOG: &str = include_str!("../../../replays/reserved.log");

fn read(text: String) -> Replay {
    let progress = Progress::default();
    ReplayFile::from_text(text, None, &progress).unwrap().read(0, &progress).unwrap()
}

fn study(replay: Replay) -> Study {
    let side = replay.home_side();
    Study::new(Arc::new(replay), side)
}

fn play_on(log: &Study, turn: Turn, edits: Vec<PositionEdit>) -> Replay {
    let (ours, opponent) = (Occupant::Recorded, Occupant::Recorded);
    let plan = BranchPlan { turn, player: log.side, ours, forced: None, edits, opponent };
    let branch = play_branch(PerPlayer([log; 2]), &plan, &Conditions::default()).unwrap();
    read(branch.to_json().unwrap())
}

#[test]
fn a_log_is_played_on_from_what_its_bot_saw_and_the_line_reproduces() {
    let log = study(read(LOG.to_owned()));
    for fork in [1, 18, 29].map(Turn::nearest) {
        let line = study(play_on(&log, fork, Vec::new()));
        assert_eq!(line.side, log.side);
        for turn in Turn::FIRST.through(fork) {
            let [logged, kept] = [&log, &line].map(|study| study.view_turn(turn).unwrap());
            assert_eq!((&kept.observation, kept.orders), (&logged.observation, logged.orders));
            assert_eq!(line.replay.true_turn(turn).is_some(), turn == fork);
        }
        assert!(line.replay.truth.as_ref().unwrap().end.is_over());
        assert_eq!(line.reproduction(), Reproduction::Matches);
    }
}

#[test]
fn a_line_from_a_log_has_the_log_s_win_chances_before_its_fork() {
    let (log, fork) = (study(read(LOG.to_owned())), Turn::nearest(18));
    let line = study(play_on(&log, fork, Vec::new()));
    assert_eq!(win_chances(&line)[..fork.index()], win_chances(&log)[..fork.index()]);
}

#[test]
fn an_edited_turn_of_a_log_is_played_on_and_kept_in_a_tree() {
    let (log, turn) = (study(read(LOG.to_owned())), Turn::nearest(18));
    let cell = log.replay.observation(log.side, turn).unwrap().pellets[0];
    let line = play_on(&log, turn, vec![PositionEdit::Contents(cell, Contents::SuperPellet)]);
    assert!(line.observation(log.side, turn).unwrap().supers.contains(&cell));

    let record = line.truth.unwrap().record;
    let mut tree = TreeFile::new(&log.replay).unwrap();
    tree.add_line("edited".to_owned(), 0, &record, Default::default()).unwrap();
    let opened = TreeFile::read(&tree.to_file_text().unwrap()).unwrap();
    assert_eq!(opened.replay(1).unwrap().truth.unwrap().record, record);
    assert_eq!(opened.replay(0).unwrap().turn_count(), log.replay.turn_count());
}

#[test]
fn a_lone_position_is_played_on_to_the_end() {
    let log = read(LOG.to_owned());
    let seen = log.observation(log.home_side(), Turn::nearest(30)).unwrap();
    let position = study(read(log.maze.to_input() + &seen.to_input(&log.maze)));
    let line = play_on(&position, Turn::FIRST, Vec::new());
    assert_eq!(line.observation(position.side, Turn::FIRST).unwrap().pellets, seen.pellets);
    assert!(line.truth.unwrap().end.is_over());
}
