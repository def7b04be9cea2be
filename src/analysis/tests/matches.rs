//! Properties that hold on every turn of real matches.

use super::{classic_study, log_of, study_of_log};
use crate::analysis::explain::cause::Cause;
use crate::analysis::explain::ledger::{by_direction, by_search, through, Ledger};
use crate::analysis::explain::verdict::of_turn;
use crate::analysis::incidents::{self, Kind};
use crate::analysis::misbeliefs::Misbeliefs;
use crate::analysis::study::Reproduction;
use crate::analysis::what_if::changes::{changes_by_engine, rerun_side, Reference};
use crate::analysis::what_if::engine::{Engine, Values};
use crate::analysis::what_if::pins::{Demand, Pin, Pins};
use crate::analysis::what_if::position::rerun_turn;
use crate::bot::weights::presets::PRESETS;
use crate::bot::weights::Weights;
use crate::game::pac::{PacId, Player};
use crate::game::turn::Turn;
use crate::replay::json::JsonFile;
use crate::support::progress::Progress;

#[test]
fn every_ledger_adds_up_exactly_to_the_score_of_the_engine() {
    let study = classic_study(4);
    for (preset, turn) in PRESETS.iter().flat_map(|preset| {
        Turn::first(study.view_turns().len() - 1).step_by(3).map(move |turn| (preset, turn))
    }) {
        for decision in &rerun_turn(&study, turn, &preset.weights(), &[]).unwrap().plan.decisions {
            let far = *study.tables.within(decision.pac.cell, 7).last().unwrap();
            let mut others: Vec<_> =
                by_direction(&study.tables, decision).into_iter().map(|(_, route)| route).collect();
            others.extend(by_search(&study.tables, decision).into_iter().map(|(_, route)| route));
            others.push(through(&study.tables, decision, far));
            for route in others.iter().flatten().chain([&decision.route]) {
                let ledger = Ledger::new(&decision.problem, route);
                assert_eq!(ledger.score, route.score, "{}, turn {turn}", preset.name);
                assert!(ledger.steps.iter().all(|step| step
                    .terms
                    .iter()
                    .fold(0.0, |sum, term| sum + term.1)
                    == step.value));
            }
        }
    }
}

#[test]
fn a_pac_that_stayed_always_has_a_cause_and_a_log_finds_the_same_one() {
    for seed in 0..12 {
        let study = classic_study(seed);
        let log = study_of_log(&log_of(&study));
        assert_eq!([study.reproduction(), log.reproduction()], [Reproduction::Matches; 2]);
        for turn in Turn::first(study.view_turns().len() - 1) {
            for pac_turn in study.pac_turns(turn).iter().filter(|pac_turn| pac_turn.death.is_none())
            {
                let [cause, from_log] = [&study, &log]
                    .map(|study| of_turn(study, turn, pac_turn.pac.id).unwrap().cause);
                assert_eq!(cause == Cause::Moved, !pac_turn.walked.is_empty());
                assert!(cause <= Cause::NothingInReach, "{cause:?}");
                assert_eq!(cause, from_log, "seed {seed}, turn {turn}, pac {}", pac_turn.pac.id);
            }
        }
    }
}

#[test]
fn ordinary_play_raises_few_incidents_and_misses_no_death() {
    let (mut total, mut turns) = (0, 0);
    for study in (0..30).map(classic_study) {
        let incidents = incidents::find(&study);
        let end = study.replay.truth.as_ref().unwrap().end.board();
        for (kind, player) in [(Kind::Death, Player::Red), (Kind::Kill, Player::Blue)] {
            let dead = end.teams[player].iter().filter(|pac| !pac.is_alive()).count();
            assert_eq!(incidents.iter().filter(|incident| incident.kind == kind).count(), dead);
        }
        total += incidents.len();
        turns += study.view_turns().len();
    }
    assert!(total > 0 && total * 8 < turns, "{total} incidents in {turns} turns");
}

#[test]
fn changed_weights_and_a_changed_engine_are_told_apart() {
    let study = classic_study(2);
    let by_weights = |weights| {
        let values = Values::from(&weights);
        let rerun = rerun_side(
            &study,
            &Engine::Linked,
            &values,
            Reference::Unedited,
            &Progress::default(),
            |_| {},
        );
        rerun.unwrap().changes
    };
    assert!(by_weights(Weights::CLASSIC).is_empty() && changes_by_engine(&study).is_empty());
    assert_eq!(by_weights(Weights { use_speed: false, ..Weights::CLASSIC })[0].turn, Turn::FIRST);

    let tampered = study_of_log(&log_of(&study).replacen("\"SPEED\"", "\"WAIT\"", 1));
    assert_eq!(tampered.reproduction(), Reproduction::DiffersFrom(Turn::FIRST));
    assert_eq!(
        changes_by_engine(&tampered)
            .iter()
            .map(|change| (change.turn, change.pac))
            .collect::<Vec<_>>(),
        [(Turn::FIRST, PacId::ALL[0])]
    );
}

#[test]
fn the_re_search_is_approximate_after_a_gap() {
    let log = log_of(&classic_study(2));
    let study = study_of_log(
        &log.lines().filter(|line| !line.contains("\"turn\":9,")).collect::<Vec<_>>().join("\n"),
    );
    assert_eq!(
        (
            study.approximate_from(),
            study.rerun(Turn::nearest(9)).is_none(),
            study.rerun(Turn::nearest(10)).is_some()
        ),
        (Some(Turn::nearest(10)), true, true)
    );
}

#[test]
fn on_the_first_turn_the_only_phantoms_lie_under_unseen_enemies() {
    let wrong = Misbeliefs::on_turn(&classic_study(2000), Turn::FIRST).unwrap();
    let mut hidden: Vec<_> = wrong.unseen_enemies.iter().map(|enemy| enemy.cell).collect();
    hidden.sort();
    assert_eq!((hidden.len(), hidden), (4, wrong.phantom_pellets));
}

#[test]
fn a_pin_stands_on_its_own_and_breaks_with_the_weights() {
    let study = classic_study(2);
    let command = study.rerun(Turn::nearest(11)).unwrap().plan.orders()[PacId::ALL[0]];
    let pin = Pin::new(
        &study,
        "m.json".into(),
        Turn::nearest(11),
        PacId::ALL[0],
        Demand::Must(command),
        String::new(),
    )
    .unwrap();
    let pin = Pins::from_json(&Pins { pins: vec![pin] }.to_pretty_json().unwrap())
        .unwrap()
        .pins
        .remove(0);
    assert!(pin.belongs_to(&study) && !pin.belongs_to(&classic_study(3)));
    let command = |weights| {
        pin.command(&Engine::Linked, &Values::from(&weights), &Progress::default()).unwrap()
    };
    assert!(pin.demand.allows(command(Weights::CLASSIC)));
    assert!(!pin.demand.allows(command(Weights { use_speed: false, ..Weights::CLASSIC })));
}

#[test]
fn a_gap_is_not_blamed_on_the_engine() {
    let log = log_of(&classic_study(2));
    let is_kept = |line: &&str| !(3..12).any(|turn| line.contains(&format!("\"turn\":{turn},")));
    let study = study_of_log(&log.lines().filter(is_kept).collect::<Vec<_>>().join("\n"));
    assert_eq!(
        (study.reproduction(), changes_by_engine(&study)),
        (Reproduction::ApproximateFrom(Turn::nearest(12)), vec![])
    );
}
