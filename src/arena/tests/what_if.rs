//! Flips, fixes, re-runs and edited positions, on the linked engine.

use std::num::NonZeroUsize;
use std::time::Duration;

use crate::analysis::fix::{FixReport, FixSearch};
use crate::analysis::study::Study;
use crate::analysis::tests::classic_study;
use crate::analysis::what_if::changes::{rerun_side, Reference};
use crate::analysis::what_if::engine::{Engine, Values};
use crate::analysis::what_if::flips::Probe;
use crate::analysis::what_if::pins::{Demand, Pin};
use crate::analysis::what_if::position::rerun_turn;
use crate::analysis::what_if::position::{Contents, EditedTurn, PositionEdit};
use crate::bot::forced_move::Move;
use crate::bot::weights::Weights;
use crate::game::command::Command;
use crate::game::pac::{Pac, PacId, PacType};
use crate::game::turn::Turn;
use crate::support::progress::Progress;

const PAC: PacId = PacId::ALL[0];

fn probe<'a>(study: &'a Study, turn: usize, values: &'a Values) -> Probe<'a> {
    let position = EditedTurn { study, turn: Turn::nearest(turn), edits: &[] };
    Probe { engine: &Engine::Linked, position, pac: PAC, values }
}

fn command(study: &Study, turn: usize, values: &Values) -> Command {
    rerun_turn(study, Turn::nearest(turn), &values.to_weights(), &[]).unwrap().plan.orders()[PAC]
}

fn fix(probe: Probe<'_>, wanted: Move, pins: &[Pin]) -> FixReport {
    let search = FixSearch { probe, wanted, pins, budget: Duration::ZERO, jobs: NonZeroUsize::MIN };
    search.run(&Progress::default()).unwrap()
}

#[test]
fn each_stretch_of_a_flip_gives_its_command_and_the_smallest_flip_is_first() {
    let (study, values) = (classic_study(2), Values::from(&Weights::CLASSIC));
    let mut streamed = 0;
    let flips = probe(&study, 4, &values)
        .flips(NonZeroUsize::MIN, &Progress::default(), |_| streamed += 1)
        .unwrap();
    assert!(flips.len() > 2 && streamed == flips.len() && flips.is_sorted_by_key(|flip| flip.size));
    for flip in &flips {
        let at = |value| command(&study, 4, &values.with(&flip.weight, value));
        assert!(flip
            .stretches
            .iter()
            .all(|stretch| [at(stretch.low), at(stretch.high)] == [stretch.command; 2]));
        assert!(
            at(flip.nearest.0) == flip.nearest.1 && flip.nearest.1 != command(&study, 4, &values)
        );
    }
}

#[test]
fn a_fix_makes_the_move_and_counts_what_else_it_changes_and_breaks() {
    let (study, values) = (classic_study(2), Values::from(&Weights::CLASSIC));
    let pac = study.pac_turn(Turn::FIRST, PAC).unwrap().pac;
    let wanted = Move::of(&study.tables.maze, &pac, command(&study, 2, &values));
    let pin =
        Pin::new(&study, "m".into(), Turn::FIRST, PAC, Demand::Must(Command::Speed), String::new());
    let FixReport { fixes, obstacle, .. } = fix(probe(&study, 1, &values), wanted, pin.as_slice());
    assert!(fixes.iter().any(|fix| fix.set.0.get("use_speed") == Some(&0.0)) && obstacle.is_none());
    for fix in &fixes {
        let edited = values.overlaid(&fix.set);
        assert!(wanted.is_made_by(&study.tables.maze, &pac, command(&study, 1, &edited)));
        let changes = rerun_side(
            &study,
            &Engine::Linked,
            &edited,
            Reference::Unedited,
            &Progress::default(),
            |_| {},
        )
        .unwrap()
        .changes;
        assert_eq!((fix.changes, &fix.broken_pins[..]), (changes.len(), &[0][..]));
    }
}

#[test]
fn two_weights_are_edited_when_one_is_not_enough() {
    let (study, values) = (
        classic_study(2),
        Values::from(&Weights { shallow_depth: 0, deep_depth: 6, ..Weights::CLASSIC }),
    );
    let best = fix(probe(&study, 1, &values), Move::WAIT, &[]).fixes.remove(0);
    assert_eq!((best.set.0.len(), best.set.0["use_speed"]), (2, 0.0));
    assert_eq!(command(&study, 1, &values.overlaid(&best.set)), Command::Wait);
}

#[test]
fn a_move_that_no_weight_can_give_is_explained() {
    let (study, values) = (classic_study(2), Values::from(&Weights::CLASSIC));
    let obstacle = |turn| {
        fix(probe(&study, turn, &values), Move::Command(Command::Speed), &[]).obstacle.unwrap()
    };
    assert_eq!(obstacle(1), "No edit is needed: pac 0 is given SPEED already.");
    assert_eq!(obstacle(2), "No weight can help, since pac 0 cannot SPEED: its cooldown is 9.");
}

#[test]
fn a_re_run_of_the_linked_engine_is_exact_and_can_be_cancelled() {
    let (study, progress) = (classic_study(2), Progress::default());
    let weights = Weights { use_speed: false, ..Weights::CLASSIC };
    let values = Values::from(&weights);
    let rerun =
        rerun_side(&study, &Engine::Linked, &values, Reference::Recorded, &progress, |_| {})
            .unwrap();
    for (turn, answered) in &rerun.turns {
        let alone = rerun_turn(&study, *turn, &weights, &[]).unwrap();
        assert_eq!(answered.orders, Some(alone.plan.orders()), "turn {turn}");
    }
    assert_eq!(rerun.changes[0].from, Command::Speed);
    assert_eq!((rerun.caveats(), rerun.turns.len()), (vec![], study.view_turns().len()));
    assert!(rerun_side(&study, &Engine::Linked, &values, Reference::Recorded, &progress, |_| {
        progress.cancel()
    })
    .is_err());
}

#[test]
fn an_added_enemy_leaves_the_hidden_ones_their_ids() {
    let study = classic_study(2000);
    let memory = &study.rerun(Turn::FIRST).unwrap().memory;
    let cell = study.tables.maze.neighbours(memory.pacs[0].cell)[0];
    let hidden = PositionEdit::reveals(&study, memory, cell);
    assert_eq!(hidden.len(), 4);
    let added = PositionEdit::new_enemy(&study, memory, cell, PacType::Rock);
    let fifth = Pac { id: PacId::ALL[4], cell, kind: PacType::Rock, boost: 0, cooldown: 0 };
    assert_eq!(added, (memory.pacs.len() < 5).then_some(PositionEdit::Enemy(fifth)));
}

#[test]
fn a_program_is_given_the_edited_position_as_its_input() {
    let study = classic_study(2000);
    let memory = &study.rerun(Turn::FIRST).unwrap().memory;
    let cell = study.tables.maze.neighbours(memory.pacs[0].cell)[0];
    let (id, reveal) = PositionEdit::reveals(&study, memory, cell)[0];
    let edits = [PositionEdit::Contents(cell, Contents::SuperPellet), reveal];
    let input = |edits| EditedTurn { study: &study, turn: Turn::FIRST, edits }.input().unwrap();
    assert!(
        input(&edits[..1]).supers.contains(&cell) && !input(&edits[..1]).pellets.contains(&cell)
    );
    assert!(
        input(&edits).enemies().any(|pac| (pac.id, pac.cell) == (id, cell))
            && !input(&edits).supers.contains(&cell)
    );
}
