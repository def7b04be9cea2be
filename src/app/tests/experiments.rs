//! Tests, sweeps, the list of experiments, and Improve.

use egui::Key;
use egui_kittest::kittest::Queryable;

use super::Window;
use crate::app::action::{Action, ExperimentAction};
use crate::app::model::settings::MAX_SEEDS;
use crate::app::ui_command::UiCommand;
use crate::arena::list::experiment::Experiment;
use crate::arena::tuning::tuner::Budget;

fn with_seeds(seeds: u32) -> Window {
    let mut window = Window::new();
    window.prefer(|preferences| preferences.seeds = seeds);
    window
}

impl Window {
    pub(super) fn finish_games(&mut self) -> &mut Self {
        self.run_until(|window| window.state().library.experiments.running().is_none());
        self.settle()
    }

    pub(super) fn entries(&self) -> Vec<Experiment> {
        self.state().library.experiments.list.as_ref().unwrap().entries().experiments
    }
}

#[test]
fn a_test_ends_in_a_verdict_that_is_kept_is_extended_and_opens_as_games() {
    let mut window = with_seeds(8);
    // The seeds are fresh each time, so the edit has to lose on any of them.
    window.set_weight("shallow_depth", 0.0).set_weight("deep_depth", 0.0);
    window.set_weight("use_speed", 0.0).act(Action::Do(UiCommand::Test)).finish_games();
    assert!(window.shows("Weaker") && window.shows("The test found this version weaker"));
    assert!(!window.set_weight("use_speed", 1.0).shows("The test found this version weaker"));

    let mut window = window.restarted();
    let games = window.entries()[0].games();
    window.prefer(|preferences| preferences.seeds = 2).click("Extend").finish_games();
    assert!(window.entries().len() == 1 && window.entries()[0].games() > games);

    window.click("Games").key(Key::PageDown);
    let open = &window.state().open;
    assert!(!open.study().weights_at(open.cursor().turn).use_speed);
}

#[test]
fn a_diagnosis_is_one_press_is_kept_and_opens_an_example_where_the_versions_part() {
    let mut window = with_seeds(2);
    window.set_weight("use_speed", 0.0).set_weight("deep_depth", 0.0);
    window.click("Experiments").click("Diagnose").finish_games();
    let mut window = window.restarted();
    assert!(window.shows("abilities") && window.shows("SPEED ready and unused"));

    let summary = window.entries().remove(0).diagnosis.unwrap();
    let example = format!("#{}", summary.examples[0][0]);
    window.harness.get_all_by_label(&example).next().unwrap().click();
    window.settle();
    let branches = &window.state().open.tree().annotations.branches;
    assert_eq!(branches.len(), 1);
    assert_eq!(branches[0].name, "The bot alone");
}

#[test]
fn a_test_does_not_cut_a_diagnosis_short() {
    let mut window = with_seeds(MAX_SEEDS);
    window.set_weight("use_speed", 0.0);
    for action in [ExperimentAction::StartDiagnosis, ExperimentAction::StartTest] {
        window.send(Action::Experiment(action)).harness.step();
    }
    window.run_until(|window| window.notice().contains("diagnosis is running"));
    assert!(window.state().library.experiments.is_diagnosing());
}

#[test]
fn a_sweep_tests_each_value_and_any_two_versions_can_be_compared() {
    let mut window = with_seeds(1);
    window.click("Experiments").click("Sweep…").click("Start sweep").finish_games();
    let sweep = window.entries().remove(0);
    assert_eq!(sweep.findings.len(), 6);
    assert_eq!(sweep.findings[1].name, "shallow_depth 10 → 5");

    let [baseline, version] = ["1.1", "1.2"].map(|number| number.parse().unwrap());
    window.act(Action::Experiment(ExperimentAction::Compare { baseline, version })).finish_games();
    let comparison = window.entries().remove(0);
    assert!(comparison.versions[0].player.plays_like(&sweep.versions[1].player));
    assert!(comparison.seeds.unwrap().first != sweep.seeds.unwrap().first);
}

#[test]
fn improve_applies_its_proven_edits_and_undo_takes_them_back() {
    let mut window = Window::new();
    window.set_weight("shallow_depth", 0.0).set_weight("deep_depth", 0.0);
    let before = window.state().what_if().values().clone();
    let budget = Budget { games: 150, confirm_seeds: Some(6) };
    window.act(Action::Experiment(ExperimentAction::StartImproving(budget))).finish_games();
    assert!(window.shows("this match's rival") && window.shows("moves here"));

    let weights = window.open_submenu("proven edit").state().what_if().values().to_weights();
    assert!(weights.shallow_depth + weights.deep_depth > 0 && window.shows("Applied"));
    assert_eq!(*window.act(Action::Do(UiCommand::Undo)).state().what_if().values(), before);
}

#[test]
fn quitting_asks_before_it_drops_a_running_test() {
    let mut window = with_seeds(MAX_SEEDS);
    window.set_weight("reserve_steps", 4.0).act(Action::Do(UiCommand::Test));
    window.request_close();
    assert!(window.settle().shows("A test is still running"));
    assert!(window.click("Cancel").state().library.experiments.running().is_some());
}
