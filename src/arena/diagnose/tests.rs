//! Bots that are weak on purpose in one part each, and the counts of a profile.

use std::num::NonZeroUsize;

use super::paired::PairedSample;
use super::profile::Measure;
use super::report::Report;
use super::run::Diagnosis;
use crate::arena::experiments::series::Rules;
use crate::arena::experiments::workers::Workers;
use crate::arena::players::assisted::Assistance;
use crate::arena::players::part::{Part, Phase};
use crate::arena::players::player_spec::PlayerSpec;
use crate::bot::weights::Weights;
use crate::replay::preset::{default_weights, load_preset};
use crate::support::progress::Progress;

fn diagnose(player: PlayerSpec, seeds: i64, jobs: usize) -> Report {
    let opponents = vec![PlayerSpec::engine("greedy", load_preset("greedy").unwrap())];
    let diagnosis = Diagnosis { player, opponents, rules: Rules::default(), seeds: 1..=seeds };
    let workers = Workers { jobs: NonZeroUsize::new(jobs).unwrap(), progress: Progress::default() };
    let mut report = diagnosis.begin(&workers.progress).unwrap();
    diagnosis.run(&mut report, &workers, |_| {}).unwrap();
    report
}

fn slow_classic() -> PlayerSpec {
    PlayerSpec::engine("slow", Weights { use_speed: false, ..Weights::CLASSIC })
}

/// The part that comes first for `classic`, when its `part` is played by these weights.
fn first_part(part: Part, weights: Weights) -> Option<Part> {
    let player = Box::new(PlayerSpec::engine("classic", Weights::CLASSIC));
    let assistance = Assistance { part, name: "a fool".to_owned(), weights: Box::new(weights) };
    diagnose(PlayerSpec::Assisted { player, assistance }, 5, 1).parts[0].part
}

#[test]
fn a_bot_that_stands_still_in_one_phase_is_told_to_work_on_that_phase() {
    let still = Weights { shallow_depth: 0, deep_depth: 0, ..Weights::CLASSIC };
    for part in Phase::ALL.map(Phase::part) {
        assert_eq!(first_part(part, still.clone()), Some(part));
    }
}

#[test]
fn a_bot_that_runs_into_predators_is_told_to_work_on_its_fights() {
    let reckless = Weights {
        predator_0: 100.0,
        predator_1: 50.0,
        equal_0: 30.0,
        switch_when_cornered: false,
        duel: false,
        ..Weights::CLASSIC
    };
    assert_eq!(first_part(Part::Fights, reckless), Some(Part::Fights));
}

#[test]
fn a_bot_that_never_uses_speed_is_told_to_work_on_its_abilities() {
    assert_eq!(diagnose(slow_classic(), 5, 1).parts[0].part, Some(Part::Abilities));
}

#[test]
fn champion_changes_nothing_in_any_part_of_itself() {
    let report = diagnose(PlayerSpec::engine("champion", default_weights()), 1, 1);
    for trial in report.trials() {
        assert!(trial.games.iter().all(|game| game.parts_on.is_none()), "{}", trial.name());
        assert_eq!(trial.gain().unwrap().value, 0.0);
    }
    assert_eq!(report.profiles.bot, report.profiles.champion);
    assert_eq!(report.conclusion(), "No part shows a clear gain in these games.");
}

#[test]
fn a_phase_is_first_taken_over_in_its_turn_and_its_games_can_be_played_again() {
    let report = diagnose(slow_classic(), 1, 2);
    let trial = |part| report.parts.iter().find(|trial| trial.part == Some(part)).unwrap();
    let parts_on = |part| trial(part).games[0].parts_on.unwrap().number();
    assert_eq!(parts_on(Part::Abilities), 1);
    assert!(parts_on(Part::Opening) < parts_on(Part::Harvest));
    assert!(parts_on(Part::Harvest) < parts_on(Part::Endgame));

    // Where to walk is champion's, but whether to use SPEED is still the bot's.
    let harvest = trial(Part::Harvest);
    let game = &harvest.games[0];
    let record = harvest.series.rebuild(game, &Progress::default()).unwrap();
    let mut answers = record.turns.iter().filter_map(|replies| replies[game.side].answer.as_ref());
    assert!(answers.all(|answer| !answer.contains("SPEED")));
    let replay = record.rebuild().unwrap();
    assert_eq!(replay.problems, []);
    let plans = &replay.view_turn(game.side, game.parts_on.unwrap()).unwrap().plans;
    assert!(plans.iter().any(|plan| plan.note.as_deref() == Some("champion decides the harvest")));

    let value = |measure| report.profiles.bot.value(measure, Phase::Harvest);
    assert!(value(Measure::SpeedUnused).unwrap() > 80.0);
    assert_eq!(value(Measure::FastTurnsWithOneStep), None);
    let supers = [&report.profiles.bot, &report.profiles.opponent]
        .map(|side| side.value(Measure::SuperPelletsWon, Phase::Opening).unwrap());
    assert!((supers[0] + supers[1] - 100.0).abs() < 1e-9);
    assert_eq!(report.profiles.bot, diagnose(slow_classic(), 1, 1).profiles.bot);
}

#[test]
fn a_seed_is_one_observation_and_equal_results_are_no_certainty() {
    let mut sample = PairedSample::default();
    sample.add_seed(&[]);
    assert!(sample.mean(100.0).is_none());
    for _ in 0..50 {
        sample.add_seed(&[100.0, -100.0]);
    }
    let mean = sample.mean(100.0).unwrap();
    assert_eq!((mean.value, format!("{:.2}", mean.high)), (0.0, "2.77".to_owned()));
}
