//! The edits that would make a pac choose another move, each with what it does to the whole bot.

use egui::{Button, ProgressBar, RichText, Ui};

use super::edit_card::EditCard;
use crate::analysis::fix::Fix;
use crate::analysis::words::count;
use crate::app::action::{Action, Outbox};
use crate::app::model::experiments::Experiments;
use crate::app::model::log::printable;
use crate::app::model::queries::FindFixes;
use crate::app::model::shown::Shown;
use crate::app::model::test_run::TestFixes;
use crate::app::tasks::cache::Answer;
use crate::app::ui_command::UiCommand;
use crate::app::views::gain;
use crate::app::views::theme::Palette;
use crate::app::views::widgets::{heading, right_aligned};
use crate::arena::experiments::tested_fixes::{ranking, Merit};
use crate::arena::experiments::variants::edit_name;
use crate::arena::stats::score::Estimate;

/// What is known of one edit's gain.
#[derive(Clone, Copy)]
enum Gain {
    Untested,
    SoFar(Estimate),
    Final(Estimate),
}

pub fn ui(ui: &mut Ui, shown: &Shown<'_>, experiments: &Experiments, out: &mut Outbox) {
    let Some(request) = &shown.open.view.fix_request else { return };
    if shown.decision().as_ref() != Some(&request.decision)
        || request.version.engine != *shown.what_if.engine()
    {
        return;
    }
    let search = shown.open.cache.ask(request.clone());
    ui.horizontal(|ui| {
        heading(ui, &format!("To make it {}", shown.deed(request.wanted)));
        if right_aligned(ui, |ui| ui.small_button("Close").clicked()) {
            out.send(Action::FindFixes(None));
        }
    });
    if let Some(fraction) = search.progress {
        ui.add(ProgressBar::new(fraction).text("Trying the weights"));
    } else if let Some(failure) = &search.failure {
        ui.colored_label(Palette::of(ui).bad, failure);
    } else if let Some(report) = search.value() {
        fixes_ui(ui, shown, experiments, request, &report.fixes, out);
        if let Some(obstacle) = &report.obstacle {
            ui.label(obstacle);
        }
        if report.ran_out_of_time {
            ui.label(RichText::new("Time ran out before every weight was tried.").small().weak());
        }
    }
    ui.add_space(6.0);
}

/// They keep their order until the test is over, so that none moves from under the pointer.
fn fixes_ui(
    ui: &mut Ui,
    shown: &Shown<'_>,
    experiments: &Experiments,
    request: &FindFixes,
    fixes: &[Fix],
    out: &mut Outbox,
) {
    let palette = Palette::of(ui);
    let mut test = Answer::default();
    if shown.preferences.analyses_unasked && !fixes.is_empty() {
        let decision = &request.decision;
        test = shown.open.cache.ask(TestFixes {
            title: format!("turn {}, pac {}: {}", decision.turn, decision.pac, request.wanted),
            version: request.version.clone(),
            fixes: fixes.to_vec(),
            venue: experiments.venue(shown.open.replay(), shown.preferences),
        });
    }
    if let Some(fraction) = test.progress {
        ui.add(ProgressBar::new(fraction).desired_height(5.0));
    }
    let findings = test.value().map_or(&[][..], |experiment| &experiment.findings);
    let warnings = findings.iter().flat_map(|finding| &finding.warnings);
    if let Some(warning) = test.failure.iter().chain(warnings).next() {
        ui.label(RichText::new(printable(warning)).small().color(palette.warning));
    }

    let gains: Vec<Estimate> = findings.iter().map(|finding| finding.gain).collect();
    let reach = gain::reach(gains.iter().copied());
    let order =
        if test.is_complete { ranking(fixes, &gains) } else { Vec::from_iter(0..fixes.len()) };
    for index in order {
        let gain = match gains.get(index) {
            Some(&gain) if test.is_complete => Gain::Final(gain),
            Some(&gain) if test.failure.is_none() => Gain::SoFar(gain),
            _ => Gain::Untested,
        };
        fix_ui(ui, shown, request, &fixes[index], gain, reach, out);
    }
}

fn fix_ui(
    ui: &mut Ui,
    shown: &Shown<'_>,
    request: &FindFixes,
    fix: &Fix,
    gain: Gain,
    reach: f64,
    out: &mut Outbox,
) {
    let values = request.version.values.overlaid(&fix.set);
    let is_applied = !shown.what_if.differs_from(&values);
    let (verdict, shown_gain) = match gain {
        Gain::Untested => ("not tested", None),
        Gain::SoFar(gain) => ("being tested", Some((gain, Palette::of(ui).faint))),
        Gain::Final(gain) => (Merit::of(fix, gain).label(), Some((gain, gain::colour(ui, gain)))),
    };
    let broken_pins: Vec<String> =
        fix.broken_pins.iter().map(|&index| request.pins[index].to_string()).collect();
    let card = EditCard {
        name: &edit_name(request.version.engine.table(), &request.version.values, &values),
        is_applied,
        gain: shown_gain,
        reach,
        broken_pins: &broken_pins,
    };
    card.ui(ui, |ui| {
        let text = format!("{verdict} · changes {}", count(fix.changes, "move"));
        ui.label(RichText::new(text).small().weak());
        if ui.add_enabled(!is_applied, Button::new("Apply").small()).clicked() {
            out.send(Action::SetWeights(values.clone()));
        }
        if matches!(gain, Gain::Untested) && ui.small_button("Test it").clicked() {
            out.send(Action::SetWeights(values.clone()));
            out.send(Action::Do(UiCommand::Test));
        }
    });
}
